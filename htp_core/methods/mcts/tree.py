"""A search tree, in which each node adds one step to the plan, and the descent through it by UCT."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Self, TypeVar

from htp_core.methods.mcts.events import Score

ROOT = 0


@dataclass(eq=False, kw_only=True)
class Node:
    id: int = ROOT
    step: str = ""
    parent: Self | None = None
    children: list[Self] = field(default_factory=list)
    expanded: bool = False
    finished: bool = False
    """Whether the model holds that the plan is complete here."""
    visits: int = 0

    @property
    def path(self) -> list[Self]:
        """From the root down to this node."""
        return [*self.parent.path, self] if self.parent else [self]

    @property
    def steps(self) -> list[str]:
        return [node.step for node in self.path[1:]]

    @property
    def depth(self) -> int:
        return len(self.path) - 1


N = TypeVar("N", bound=Node)


def descend(root: N, candidates: Callable[[N], Sequence[N]], score: Callable[[N], Score]) -> tuple[N, list[Score]]:
    """Follow the largest value plus bonus to a node with no candidates. Of equals, the first is taken.

    Returns that node, and the score of every candidate on the way.
    """
    node, weighed = root, list[Score]()
    while among := candidates(node):
        scores = [score(each) for each in among]
        node = among[scores.index(max(scores, key=lambda each: each.value + each.bonus))]
        weighed += scores
    return node, weighed

"""The agent's hypertree: what was written, how much of it is done, and which alternatives are ruled out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, takewhile

from htp_core.commitment.world import Action
from htp_core.runs.events.episodes import Fact
from htp_core.runs.events.guesses import RuledOut

MOST_WAYS = 3
"""For one node, in one reply."""
MOST_WAYS_IN_A_REPLY = 16
MOST_PARTS = 8
MOST_LEVELS = 6


@dataclass(eq=False)
class Node:
    """A task. With actions it is a leaf."""

    label: str
    actions: Sequence[Action] = ()
    ways: list["Alternative"] = field(default_factory=list)
    latest: Sequence["Alternative"] = ()
    """The ways that it was given last."""
    id: int = 0
    parent: "Alternative | None" = None
    needs: Sequence[Fact | None] = ()
    """For each action, the unseen fact that it needs wherever the agent comes from."""
    done: int = 0
    """How many of its actions have been carried out."""

    @property
    def way(self) -> "Alternative | None":
        """The first that is not ruled out."""
        return next((way for way in self.ways if not way.ruled_out), None)

    @property
    def is_done(self) -> bool:
        if self.actions:
            return self.done == len(self.actions)
        return self.way is not None and all(part.is_done for part in self.way.parts)

    @property
    def levels_left(self) -> int:
        """How deep a reply for this node may nest its ways."""
        return self.parent.node.levels_left - 1 if self.parent else MOST_LEVELS

    def hyperchain(self) -> Iterator["Node"]:
        """This node and those below it, in the order of acting, taking the first way that is left at each."""
        yield self
        for part in self.way.parts if self.way else ():
            yield from part.hyperchain()

    def open_ways(self) -> Iterator["Alternative"]:
        """All that may still be taken, a parent's before its children's. One may be ruled out on the way."""
        for way in () if self.is_done else self.ways:
            if not way.ruled_out:
                yield way
            for part in () if way.ruled_out else way.parts:
                yield from part.open_ways()


@dataclass(eq=False)
class Alternative:
    """A hyperedge: one way to do a task, as parts that are all done in order."""

    guess: str
    parts: list[Node]
    edge: int = 0
    node: Node = field(init=False, repr=False)
    ruled_out: RuledOut | None = None


class Hypertree:
    def __init__(self, goal: str) -> None:
        self.root = Node(goal)
        self._nodes, self._edges = count(1), count()

    def attach(self, node: Node, ways: Sequence[Alternative]) -> list[Alternative]:
        """Number a reply's ways and add them to the node's. The result has those below them too."""
        node.ways = [*(way for way in node.ways if way not in ways), *ways]
        node.latest, attached = ways, []
        for way in ways:
            way.node, way.edge = node, next(self._edges)
            attached.append(way)
            for part in way.parts:
                part.parent, part.id = way, next(self._nodes)
            for part in way.parts:
                attached += self.attach(part, part.ways)
        return attached

    def to_do(self) -> list[Node]:
        """The hyperchain's leaves that are not done, and its nodes that have no way."""
        return [node for node in self.root.hyperchain() if not node.way and not node.is_done]

    def ready(self) -> list[Node]:
        """The leaves that come before the first node that has no way."""
        return list(takewhile(lambda node: node.actions, self.to_do()))


def moves_of(leaves: Sequence[Node]) -> list[tuple[Node, Action]]:
    """The actions that are still to be carried out, each with its leaf."""
    return [(leaf, action) for leaf in leaves for action in leaf.actions[leaf.done :]]

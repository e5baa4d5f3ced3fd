"""An episode's hypertree of sub-tasks: how it grows, which node is worked on, and how each turns out."""

from htp_core.runs import Run
from htp_core.runs.events.episodes import Tried
from htp_core.runs.events.planning import Expanded, Rooted
from htp_core.views.episodes.scene import Outcome, SubtaskTree
from htp_core.views.hypertree.growth import Growth


class Subtasks:
    """It is told each `Expanded` and each `Tried` of the run in turn, with its step."""

    def __init__(self, run: Run, rooted: Rooted) -> None:
        self._growth = Growth(rooted.root)
        self._outcomes: list[Outcome] = []
        self._done: dict[int, bool | None] = {}
        self._below: dict[int, list[list[int]]] = {}
        self._ahead = [event for event in reversed(run.events) if isinstance(event, Expanded | Tried)]
        self._ahead = [event for event in self._ahead if not event.scope]

    @property
    def in_hand(self) -> int | None:
        """The node that actions are for. The log names it only after them."""
        return self._ahead[-1].node if self._ahead else None

    def label(self, node: int) -> str:
        return self._growth.nodes[node].label

    def divide(self, event: Expanded, step: int) -> list[int]:
        """Gives the new hyperedges. A node that has failed is open again once it is divided."""
        self._ahead.pop()
        edges = [self._growth.branch(step, event.chain, event.node, branch) for branch in event.branches]
        self._below.setdefault(event.node, []).extend(self._growth.edges[edge].children for edge in edges)
        self._settle(event.node, None if edges else False, step)
        return edges

    def tried(self, event: Tried, step: int) -> None:
        self._ahead.pop()
        self._settle(event.node, event.success, step)

    def drawn(self) -> SubtaskTree | None:
        """A task that was never divided is no tree."""
        nodes, edges = list(self._growth.nodes.values()), self._growth.edges
        return {"nodes": nodes, "edges": edges, "outcomes": self._outcomes} if edges else None

    def _settle(self, node: int, done: bool | None, step: int) -> None:
        """A parent is done when one of its hyperedges is, and has failed when each holds a child that is given up."""
        self._done[node] = done
        self._outcomes.append({"step": step, "node": node, "done": done})
        parent = self._growth.nodes[node].parent
        if parent is None or done is None or (not done and self.in_hand == node):
            return
        ways = [[self._done.get(child) for child in children] for children in self._below[parent]]
        if any(map(all, ways)) if done else all(False in way for way in ways):
            self._settle(parent, done, step)

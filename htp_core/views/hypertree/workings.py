"""What each node of the drawn tree was worked out to."""

from typing import NamedTuple

from htp_core.views.hypertree.growth import Growth


class Worked(NamedTuple):
    result: str
    edges: list[int]
    """The hyperedges that hold its steps."""


class Workings:
    """The latest work on each node. What a repair replaces stays in the picture, faded."""

    def __init__(self, growth: Growth) -> None:
        self.latest: dict[int, Worked] = {}
        self._growth = growth
        self._before: dict[int, Worked] = {}

    def add(self, step: int, node: int, worked: Worked) -> None:
        """Where the new steps of a part only repeat its earlier ones, they take their place."""
        new = list(map(self._content, worked.edges))
        for edge in self.latest[node].edges if node in self.latest else ():
            self._growth.unfade(step, edge)
            self._growth.fade(step, edge, "repeated" if self._content(edge) in new else "reopened")
        self.latest[node] = worked

    def reopen(self, step: int, nodes: tuple[int, ...]) -> None:
        """Fade the steps at and under the nodes."""
        self._before, growth = dict(self.latest), self._growth
        edges = (edge for worked in self.latest.values() for edge in worked.edges if not growth.is_faded(edge))
        for edge in edges:
            if not growth.line_of(growth.edges[edge].parent).isdisjoint(nodes):
                growth.fade(step, edge, "reopened")

    def restore(self, step: int) -> None:
        """Go back to the work as it stood before the last `reopen`."""
        for node, worked in list(self.latest.items()):
            earlier = self._before.get(node, Worked("", []))
            if worked is not earlier:
                self.add(step, node, earlier)
            for edge in earlier.edges:
                self._growth.unfade(step, edge)

    def _content(self, index: int) -> tuple[int, list[str]]:
        edge = self._growth.edges[index]
        return edge.parent, [self._growth.nodes[child].label for child in edge.children]

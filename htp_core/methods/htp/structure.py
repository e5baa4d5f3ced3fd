"""Hypertrees and hyperchains (the paper's section 3.2)."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count

from htp_core import limits
from htp_core.errors import RunStopped
from htp_core.methods.htp.patterns import label_key
from htp_core.runs.events.planning import Node
from htp_core.runs.pacing import checkpoint

ROOT = 0


class Hypertree:
    """Every node and hyperedge made so far. It only grows; which parts belong together is up to the hyperchains."""

    def __init__(self, root: str) -> None:
        self.nodes = [Node(id=ROOT, label=root, divisible=True)]
        self.parents: list[int | None] = [None]
        self.edges: list[tuple[int, ...]] = []
        self.fixed: set[int] = set()
        """The hyperedges that a rule made with no choice."""
        self.with_choice: set[int] = set()
        """The leaves that are known to have no such rule. A large tree has thousands, to pass over in each round."""
        self.last_ending = ""
        """Why the latest hyperchain ended, if that was for want of a readable reply."""
        self._edge_of: dict[tuple[int, tuple[tuple[str, bool], ...]], int] = {}
        self._chain_ids = count(1)

    def first_chain(self) -> "Hyperchain":
        return Hyperchain(self, 0, {}, (ROOT,), 1.0)

    def attach(self, parent: int, labels: Sequence[str], divisible: Sequence[bool]) -> int:
        """The hyperedge from a node to children with these labels. Equal branches merge."""
        key = (parent, tuple(zip(map(label_key, labels), divisible, strict=True)))
        if key not in self._edge_of:
            self._edge_of[key] = len(self.edges)
            self.edges.append(tuple(self.add(parent, *child).id for child in zip(labels, divisible, strict=True)))
        return self._edge_of[key]

    def add(self, parent: int, label: str, divisible: bool = False) -> Node:
        if len(self.nodes) >= limits.NODES:
            raise RunStopped(f"The hypertree has reached the limit of {limits.NODES:,} nodes. Use a lower --depth.")
        self.nodes.append(Node(id=len(self.nodes), label=label, divisible=divisible))
        self.parents.append(parent)
        return self.nodes[-1]

    def ancestors(self, node: int) -> Iterator[int]:
        """From the node's parent up to the root."""
        parent = self.parents[node]
        while parent is not None:
            yield parent
            parent = self.parents[parent]

    def next_chain_id(self) -> int:
        return next(self._chain_ids)


@dataclass(frozen=True, eq=False)
class Hyperchain:
    """A hypertree with no alternatives: one hyperedge at each expanded node. The chosen one is the outline."""

    tree: Hypertree
    id: int
    edges: Mapping[int, int]
    """The hyperedge taken at each expanded node."""
    open: tuple[int, ...]
    """The divisible leaves, from left to right."""
    score: float

    def taking(self, leaf: int, edge: int, confidence: float) -> "Hyperchain":
        checkpoint()
        at = self.open.index(leaf)
        opened = [child for child in self.tree.edges[edge] if self.tree.nodes[child].divisible]
        still_open = (*self.open[:at], *opened, *self.open[at + 1 :])
        edges = {**self.edges, leaf: edge}
        return Hyperchain(self.tree, self.tree.next_chain_id(), edges, still_open, self.score * confidence)

    def anew(self) -> "Hyperchain":
        """The same under a new id, for one that comes back after it has ended."""
        return replace(self, id=self.tree.next_chain_id())

    def undividing(self, nodes: Sequence[int]) -> "Hyperchain":
        """A new one without all that stands under these nodes, and with them alone left to divide."""
        gone = {below for node in nodes for below, _ in self.walk(node)}
        edges = {node: edge for node, edge in self.edges.items() if node not in gone}
        return Hyperchain(self.tree, self.tree.next_chain_id(), edges, tuple(nodes), 1.0)

    def label(self, node: int) -> str:
        return self.tree.nodes[node].label

    def parent(self, node: int) -> int | None:
        return self.tree.parents[node]

    def children(self, node: int) -> tuple[int, ...]:
        return self.tree.edges[self.edges[node]] if node in self.edges else ()

    def is_leaf(self, node: int) -> bool:
        return node not in self.edges

    def walk(self, top: int = ROOT) -> Iterator[tuple[int, int]]:
        """Each node from `top` down in reading order, with its depth below `top`."""
        checkpoint()
        waiting = [(top, 0)]
        while waiting:
            node, depth = waiting.pop()
            yield node, depth
            if node in self.edges:
                waiting += [(child, depth + 1) for child in reversed(self.children(node))]

    def leaves(self, top: int = ROOT) -> list[int]:
        return [node for node, _ in self.walk(top) if self.is_leaf(node)]

    def lines(self, top: int = ROOT) -> list[str]:
        """The indented outline, as in the paper's Appendix E.2."""
        return [f"{'  ' * depth}[{self.label(node)}]" for node, depth in self.walk(top)]

    def branch_text(self, node: int) -> str:
        return bracketed([self.label(child) for child in self.children(node)])


def bracketed(labels: Sequence[str]) -> str:
    return "".join(f"[{label}]" for label in labels)

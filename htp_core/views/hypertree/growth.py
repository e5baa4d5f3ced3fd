"""The hypertree as its events built it, with the step at which each part came and went."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from htp_core import limits
from htp_core.errors import InputError
from htp_core.runs.events.planning import Branch, Node

Fate = Literal["expanded", "pruned", "dead end", "not chosen", "reopened", "repeated"]
Kind = Literal["divisible", "leaf", "step"]


@dataclass(slots=True)
class DrawnNode:
    id: int
    label: str
    kind: Kind
    depth: int
    parent: int | None
    edge: int | None
    """The hyperedge that leads here, as an index into `Growth.edges`."""
    born: int


@dataclass(slots=True)
class Fade:
    """A stretch of steps in which no live hyperchain holds a hyperedge."""

    since: int
    fate: Fate
    why: str
    until: int | None = None


@dataclass(slots=True)
class DrawnEdge:
    parent: int
    children: list[int]
    born: int
    rule: str | None = None
    grown: bool = False
    """It holds the steps of self-guided planning, and is no alternative."""
    fades: list[Fade] = field(default_factory=list)


@dataclass(slots=True)
class DrawnChain:
    id: int
    name: str
    parent: int | None
    edge: int | None
    """What it adds to its parent."""
    score: float
    born: int
    ended: int | None = None
    fate: Fate | None = None
    why: str = ""


class Growth:
    """Nothing here enumerates hyperchains: each is its parent and one hyperedge."""

    def __init__(self, root: Node) -> None:
        self.root = root.id
        self.nodes = {root.id: DrawnNode(root.id, root.label, "divisible", 0, None, None, 0)}
        self.edges: list[DrawnEdge] = []
        self.chains = {0: DrawnChain(0, _letters(0), None, None, 1.0, 0)}
        self.live = {0}
        self._edge_index: dict[int, int] = {}
        self._names = 1
        self._heirs: Counter[int] = Counter()  # for each hyperchain, its children that lead to a live one
        self._holders: Counter[int] = Counter()  # for each hyperedge, the hyperchains that add it and lead to one

    def branch(self, step: int, chain: int, node: int, branch: Branch) -> int:
        """Add a hyperchain, and its hyperedge if that is new. The first branch keeps its parent's name."""
        if branch.chain in self.chains:
            raise KeyError(branch.chain)
        if branch.edge not in self._edge_index:
            self._edge_index[branch.edge] = self._add_edge(step, node, branch.children, branch.rule, grown=False)
        edge = self._edge_index[branch.edge]
        name = self.chains[chain].name
        if self._heirs[chain]:
            name, self._names = _letters(self._names), self._names + 1
        self._link(DrawnChain(branch.chain, name, chain, edge, branch.score, step))
        self.live.add(branch.chain)
        return edge

    def bring_back(self, step: int, old: int, id: int, undivided: Collection[int] = ()) -> list[int]:
        """Add a hyperchain with the hyperedges of an earlier one, except those at and under some nodes. Gives them.

        It is reached by a line of hyperchains that never live, with ids below 0.
        """
        if id in self.chains:
            raise KeyError(id)
        kept = [edge for edge in self.edges_of(old) if self.line_of(self.edges[edge].parent).isdisjoint(undivided)]
        last = replace(self.chains[old], id=0, born=step, ended=step, fate="expanded", why="")
        for edge in reversed(kept):
            self._link(
                last := replace(last, id=id if edge == kept[0] else -len(self.chains), parent=last.id, edge=edge)
            )
        self.chains[id] = replace(last if kept else replace(last, parent=None, edge=None), id=id, ended=None, fate=None)
        self.live.add(id)
        return kept

    def line_of(self, id: int) -> set[int]:
        """A node and its ancestors."""
        parent = self.nodes[id].parent
        return {id} if parent is None else {id, *self.line_of(parent)}

    def fade(self, step: int, edge: int, fate: Fate, why: str = "") -> None:
        self.edges[edge].fades.append(Fade(step, fate, why))

    def unfade(self, step: int, edge: int) -> None:
        if self.is_faded(edge):
            self.edges[edge].fades[-1].until = step

    def is_faded(self, edge: int) -> bool:
        fades = self.edges[edge].fades
        return bool(fades) and fades[-1].until is None

    def grow(self, step: int, node: int, steps: tuple[Node, ...]) -> int:
        return self._add_edge(step, node, steps, None, grown=True)

    def end(self, step: int, id: int, fate: Fate, why: str = "") -> list[int]:
        """End a hyperchain. Gives the hyperedges that fade with it."""
        self.live.remove(id)
        chain = self.chains[id]
        chain.ended, chain.fate, chain.why = step, fate, why
        faded = []
        while not self._heirs[chain.id] and chain.parent is not None and chain.edge is not None:
            self._holders[chain.edge] -= 1
            if not self._holders[chain.edge]:
                self.fade(step, chain.edge, fate, why)
                faded.append(chain.edge)
            self._heirs[chain.parent] -= 1
            chain = self.chains[chain.parent]
        return faded

    def edges_of(self, id: int) -> Iterator[int]:
        chain = self.chains[id]
        while chain.parent is not None and chain.edge is not None:
            yield chain.edge
            chain = self.chains[chain.parent]

    def _link(self, chain: DrawnChain) -> None:
        assert chain.parent is not None and chain.edge is not None
        self.chains[chain.id] = chain
        self.unfade(chain.born, chain.edge)
        self._heirs[chain.parent] += 1
        self._holders[chain.edge] += 1

    def _add_edge(self, step: int, parent: int, children: tuple[Node, ...], rule: str | None, grown: bool) -> int:
        edge, depth = len(self.edges), self.nodes[parent].depth + 1
        if depth > limits.NESTING + 1 or len(self.nodes) + len(children) > limits.NODES:
            raise InputError(f"it is past the limit of {limits.NODES:,} nodes or {limits.NESTING} levels")
        for child in children:
            if child.id in self.nodes:
                raise KeyError(child.id)
            kind: Kind = "step" if grown else "divisible" if child.divisible else "leaf"
            self.nodes[child.id] = DrawnNode(child.id, child.label, kind, depth, parent, edge, step)
        self.edges.append(DrawnEdge(parent, [child.id for child in children], step, rule, grown))
        return edge


def _letters(number: int) -> str:
    """A, B, … Z, AA, AB, …"""
    return (_letters(number // 26 - 1) if number >= 26 else "") + chr(ord("A") + number % 26)

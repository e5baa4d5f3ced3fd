"""Blocks, a table and one hand. Facts and actions have their PDDL names; a `Vocabulary` puts them into words."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

ARITY = {"pick-up": 1, "put-down": 1, "stack": 2, "unstack": 2}


class Fact(NamedTuple):
    kind: str
    """`on`, `ontable`, `clear`, `holding` or `handempty`."""
    blocks: tuple[str, ...] = ()


class Action(NamedTuple):
    kind: str
    blocks: tuple[str, ...]


HAND_EMPTY = Fact("handempty")


def placed(block: str, support: str | None) -> Fact:
    """A support of None is the table."""
    return Fact("ontable", (block,)) if support is None else Fact("on", (block, support))


def clear(block: str) -> Fact:
    return Fact("clear", (block,))


def supports(facts: Iterable[Fact]) -> dict[str, str | None]:
    """What each block stands on, according to these facts."""
    return {f.blocks[0]: f.blocks[1] if f.kind == "on" else None for f in facts if f.kind in ("on", "ontable")}


def preconditions(action: Action) -> list[Fact]:
    block, other = action.blocks[0], action.blocks[-1]
    return {
        "pick-up": [HAND_EMPTY, placed(block, None), clear(block)],
        "unstack": [HAND_EMPTY, placed(block, other), clear(block)],
        "put-down": [Fact("holding", (block,))],
        "stack": [Fact("holding", (block,)), clear(other)],
    }[action.kind]


@dataclass(frozen=True)
class State:
    towers: tuple[tuple[str, ...], ...]
    """Each from the bottom up. An emptied tower keeps its place, so that a picture does not jump."""
    held: str | None = None

    def facts(self) -> Iterator[Fact]:
        for tower in filter(None, self.towers):
            yield from map(placed, tower, (None, *tower))
            yield clear(tower[-1])
        yield Fact("holding", (self.held,)) if self.held else HAND_EMPTY

    def missing(self, facts: Iterable[Fact]) -> list[Fact]:
        return [fact for fact in facts if not self.holds(fact)]

    def holds(self, fact: Fact) -> bool:
        """Whether it is among `facts`, which would be slow to list after each action on many blocks."""
        if fact.kind in ("holding", "handempty"):
            return fact.blocks == ((self.held,) if self.held else ())
        block = fact.blocks[0]
        for tower in self.towers:
            if block in tower:
                at = tower.index(block)
                return block == tower[-1] if fact.kind == "clear" else fact.blocks[1:] == tower[:at][-1:]
        return False

    def above(self, block: str) -> tuple[str, ...]:
        """The blocks on top of one, from the top down."""
        return next((tower[: tower.index(block) : -1] for tower in self.towers if block in tower), ())

    def lift(self, block: str) -> Action:
        tower = next(tower for tower in self.towers if block in tower)
        support = tower[: tower.index(block)][-1:]
        return Action("unstack" if support else "pick-up", (block, *support))

    def possible(self) -> list[Action]:
        tops = [tower[-1] for tower in self.towers if tower]
        if self.held is None:
            return [self.lift(top) for top in tops]
        return [lower(self.held, support) for support in (None, *tops)]

    def after(self, *actions: Action) -> "State":
        """An impossible action changes nothing."""
        state = self
        for action in actions:
            if not state.missing(preconditions(action)):
                state = state._moved(action)
        return state

    def _moved(self, action: Action) -> "State":
        block = action.blocks[0]
        if self.held is None:
            return State(tuple(tower[:-1] if block in tower else tower for tower in self.towers), block)
        towers = list(self.towers) if action.kind == "stack" or () in self.towers else [*self.towers, ()]
        at = [tower[-1:] for tower in towers].index(action.blocks[1:])
        towers[at] += (block,)
        return State(tuple(towers))


def lower(block: str, support: str | None) -> Action:
    return Action("put-down", (block,)) if support is None else Action("stack", (block, support))


@dataclass(frozen=True)
class Problem:
    start: State
    goal: tuple[Fact, ...]

    @property
    def blocks(self) -> list[str]:
        return [block for tower in self.start.towers for block in tower]


def stacked(pairs: dict[str, str | None]) -> tuple[tuple[str, ...], ...]:
    """The towers that these supports make. Blocks in a ring, or that share a support, are left out."""
    on_top = {support: block for block, support in pairs.items()}
    bases = [block for block in dict.fromkeys([*pairs, *pairs.values()]) if block and pairs.get(block) is None]
    towers = []
    for base in bases:
        tower = [base]
        while tower[-1] in on_top:
            tower.append(on_top[tower[-1]])
        towers.append(tuple(tower))
    return tuple(towers)

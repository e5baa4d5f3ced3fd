"""The map as the agent came to know it. Each thing on it has the step from which it was known.

Cells count from the room where the agent starts, and follow from the directions that it saw, so they tell nothing of
the rest. A household has no directions, and so no cells.
"""

from collections.abc import Iterable, Mapping
from itertools import pairwise

from htp_core.commitment import OPPOSITE, Knowledge, turned
from htp_core.runs.events.episodes import Acted, Assumption, Began, Direction, Fact, Planned, Prior, Seen
from htp_core.views.episodes.scene import Claim, DrawnPlan, Furniture, HiddenWorld, Known, Leg, Link, Place, SeenWall
from htp_core.worlds.grid import Cell, beside


class Atlas:
    def __init__(self, began: Began, complete: bool) -> None:
        self.began = began
        self.knowledge = Knowledge.at_start(began, complete)
        self.priors = _claims(began.priors)
        self._assumed: list[tuple[Fact, Claim]] = []
        self._cells: dict[str, Cell] = {began.start: (0, 0)}
        self._seen = {began.start: 0}
        self._visited: dict[str, int] = {}
        self._links: dict[frozenset[str], Link] = {}
        self._walls: list[SeenWall] = []
        self._furniture: dict[str, Furniture] = {}
        self._plans: list[DrawnPlan] = []
        self._note(began.seen, 0)

    @property
    def latest_plan(self) -> int:
        return len(self._plans) - 1

    def act(self, acted: Acted, step: int) -> None:
        left, self.knowledge = self.knowledge.room, self.knowledge.after(acted)
        self._note(acted.seen, step)
        if left != acted.room:
            link = self._links[frozenset((left, acted.room))]
            link.walked = link.walked or step

    def plan(self, planned: Planned, step: int) -> None:
        """Rooms that the agent has not located get the cells where the plan assumes them."""
        self._assumed, facts = _claims(planned.assumes), [each.fact for each in planned.assumes]
        self._settle(self._assumed, step)
        cells = _extended(self._cells, facts)
        legs = [self._leg(start, end, facts) for start, end in pairwise(planned.path)]
        ghosts = [Place(name=room, cell=cell) for room, cell in cells.items() if room not in self._cells]
        assumes = [claim for _, claim in self._assumed]
        self._plans.append(DrawnPlan(actions=planned.actions, legs=legs, ghosts=ghosts, assumes=assumes))

    def drawn(self) -> Known:
        names = [room.name for room in self.began.rooms]
        return {
            "rooms": [
                {"name": n, "cell": self._cells.get(n), "seen": self._seen.get(n), "visited": self._visited.get(n)}
                for n in names
            ],
            "links": list(self._links.values()),
            "walls": self._walls,
            "furniture": list(self._furniture.values()),
            "priors": [claim for _, claim in self.priors],
            "plans": self._plans,
        }

    def _note(self, seen: Seen, step: int) -> None:
        if seen.visited:
            self._visited[seen.visited] = step
        self._cells = _extended(self._cells, seen.facts)
        self._walls += [SeenWall(room=wall.room, direction=wall.direction, seen=step) for wall in seen.walls]
        for fact in seen.facts:
            if fact.kind == "connection":
                self._links[frozenset((fact.place, fact.subject))] = Link(
                    fact.place, fact.subject, fact.direction, step
                )
                self._seen = {fact.place: step, fact.subject: step} | self._seen
            elif fact.kind == "receptacle":
                self._furniture[fact.subject] = Furniture(fact.subject, fact.place, fact.subject in seen.closed, step)
        for piece in self._furniture.values():
            items = [item for item, place in self.knowledge.place_of.items() if place == piece.name]
            if self.knowledge.has_seen(piece.name) and (not piece.contents or piece.contents[-1][1] != items):
                piece.contents.append((step, items))
        self._settle(self.priors + self._assumed, step)

    def _settle(self, claims: Iterable[tuple[Fact, Claim]], step: int) -> None:
        for fact, claim in claims:
            if claim.settled is None and (holds := self.knowledge.holds(fact)) is not None:
                claim.settled, claim.holds = step, holds

    def _leg(self, start: str, end: str, assumed: list[Fact]) -> Leg:
        for number, stated in enumerate(assumed):
            for fact in (stated, turned(stated)) if stated.kind == "connection" else ():
                if (fact.place, fact.subject) == (start, end):
                    return {"start": start, "end": end, "direction": fact.direction, "claim": number}
        return {"start": start, "end": end, "direction": self.knowledge.exits.get(start, {}).get(end), "claim": None}


def hidden_world(began: Began) -> HiddenWorld:
    """The truth, in the atlas's terms."""
    origin = {room.name: room for room in began.rooms}[began.start]
    return {
        "cells": [{"name": room.name, "cell": (room.x - origin.x, room.y - origin.y)} for room in began.rooms],
        "links": [Link(fact.place, fact.subject, fact.direction) for fact in began.connections],
        "furniture": began.receptacles,
        "shortest": began.path_length,
    }


def _claims(stated: Iterable[Prior | Assumption]) -> list[tuple[Fact, Claim]]:
    return [(each.fact, Claim(**vars(each.fact), text=each.fact.text, chance=each.chance)) for each in stated]


def _extended(cells: Mapping[str, Cell], facts: Iterable[Fact]) -> dict[str, Cell]:
    """The cells, and those of all the rooms that the facts join on to them. A room keeps the first that it gets."""
    ways: dict[str, list[tuple[str, Direction]]] = {}
    for fact in facts:
        if fact.direction:
            ways.setdefault(fact.place, []).append((fact.subject, fact.direction))
            ways.setdefault(fact.subject, []).append((fact.place, OPPOSITE[fact.direction]))
    found = dict(cells)

    # Depth first, so that a plan's rooms are laid out in the order that it passes them.
    stack = [room for room in reversed(ways) if room in found]
    while stack:
        room = stack.pop()
        for other, direction in ways[room]:
            if other not in found:
                found[other] = beside(found[room], direction)
                stack.append(other)
    return found

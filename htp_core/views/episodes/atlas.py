"""The map as the agent came to know it. Each thing on it has the step from which it was known.

Cells count from the room where the agent starts, and follow from the directions that it saw, so they tell nothing of
the rest. A household has no directions, and so no cells.
"""

from collections.abc import Iterable, Mapping
from itertools import count, pairwise

from htp_core.commitment import OPPOSITE, Knowledge, turned
from htp_core.runs.events.episodes import (
    Acted,
    Assumption,
    Began,
    Direction,
    Fact,
    Planned,
    Prior,
    Restarted,
    Seen,
    Wall,
)
from htp_core.views.episodes.route import Route
from htp_core.views.episodes.scene import (
    Claim,
    DrawnPlan,
    Floor,
    Furniture,
    HiddenWorld,
    Known,
    Leg,
    Link,
    Place,
    SeenDoor,
    SeenWall,
)
from htp_core.worlds.grid import Cell, beside


class Atlas:
    def __init__(self, began: Began, complete: bool) -> None:
        self.began = began
        self.floor = _floor_of(began)
        self.observed = self.floor == "room" or not _is_told_of_rooms(began)
        self.knowledge = Knowledge.at_start(began, complete)
        self.priors = _claims(began.priors)
        self._assumed: list[tuple[Fact, Claim]] = []
        self._cells: dict[str, Cell] = {began.start: (0, 0)}
        self._seen = {began.start: 0} if began.start else {}
        self._visited: dict[str, int] = {}
        self._links: dict[frozenset[str], Link] = {}
        self._walls: dict[Wall, SeenWall] = {}
        self._doors: dict[str, SeenDoor] = {}
        self._goal: tuple[str, int | None] = ("", None) if self.observed else (began.target or began.item_room, 0)
        self._furniture: dict[str, Furniture] = {}
        self._lying: dict[str, list[str]] = {}
        self._route: Route | None = None
        self._plans: list[DrawnPlan] = []
        self._note(began.seen, 0)

    @property
    def latest_plan(self) -> int:
        return len(self._plans) - 1

    def act(self, acted: Acted | Restarted, step: int) -> None:
        """A log that is cut or contradicts itself may move the agent where no way was seen."""
        left, held, self.knowledge = self.knowledge.room, self.knowledge.holding, self.knowledge.after(acted)
        if isinstance(acted, Restarted):
            self._take_away({acted.holding, *(fact.subject for fact in acted.seen.facts)})
        elif acted.holding != held:
            self._take_away({acted.holding})
            if held and acted.at and not acted.holding:
                self._lying.setdefault(acted.at, []).append(held)
        self._note(acted.seen, step, left)
        way = frozenset((left, acted.room))
        if left != acted.room and isinstance(acted, Acted) and (way in self._links or not self.observed):
            link = self._links[way]
            link.walked = link.walked or step

    def plan(self, planned: Planned, step: int, leaves: tuple[int, ...] = ()) -> None:
        self._plans.append(plan := self._drawn_plan(planned, step))
        if leaves:
            plan["leaves"] = leaves

    def _drawn_plan(self, planned: Planned, step: int) -> DrawnPlan:
        """Rooms that the agent has not located get the cells where the plan assumes them."""
        self._assumed, facts = _claims(planned.assumes), [each.fact for each in planned.assumes]
        if self.observed and self.floor == "grid":
            return self._along_its_route(planned, step)
        self._settle(self._assumed, step)
        cells = _extended(self._cells, facts)
        legs = [self._leg(start, end, facts) for start, end in pairwise(planned.path)]
        ghosts = [Place(name=room, cell=cell) for room, cell in cells.items() if room not in self._cells]
        assumes = [claim for _, claim in self._assumed]
        return DrawnPlan(actions=planned.actions, legs=legs, ghosts=ghosts, assumes=assumes)

    def _along_its_route(self, planned: Planned, step: int) -> DrawnPlan:
        self._route = route = Route(self.knowledge, self._cells, planned.actions)
        self._settle(self._assumed, step)
        assumes = [claim for _, claim in self._assumed]
        plan = DrawnPlan(actions=planned.actions, legs=[], ghosts=[], assumes=assumes, moves=route.moves)
        for claim in assumes:
            if claim.kind == "item" and claim.place in route.cells:
                plan["guess"] = route.cells[claim.place]
        return plan

    def drawn(self) -> Known:
        names = list(self._seen) if self.observed else [room.name for room in self.began.rooms]
        return {
            "rooms": [
                {"name": n, "cell": self._cells.get(n), "seen": self._seen.get(n), "visited": self._visited.get(n)}
                for n in names
            ],
            "links": list(self._links.values()),
            "walls": list(self._walls.values()),
            "doors": list(self._doors.values()),
            "furniture": list(self._furniture.values()),
            "goal": self._goal[0],
            "goalSeen": self._goal[1],
            "priors": [claim for _, claim in self.priors],
            "plans": self._plans,
        }

    def _note(self, seen: Seen, step: int, left: str = "") -> None:
        if seen.visited:
            self._visited.setdefault(seen.visited, step)
        if self.observed:
            self._locate(seen, step, left)
        else:
            self._cells = _extended(self._cells, seen.facts)
        for door in seen.doors:
            self._doors.setdefault(
                door.side, SeenDoor(room=door.room, direction=door.direction, name=door.name, seen=step)
            )
        for wall in seen.walls:
            self._walls.setdefault(wall, SeenWall(room=wall.room, direction=wall.direction, seen=step))
        for fact in seen.facts:
            if fact.kind == "connection":
                link = Link(fact.place, fact.subject, fact.direction, step)
                self._links.setdefault(frozenset((fact.place, fact.subject)), link)
                self._seen.setdefault(fact.place, step)
                self._seen.setdefault(fact.subject, step)
            elif fact.kind == "receptacle":
                self._furniture.setdefault(fact.subject, Furniture(fact.subject, fact.place, step))
            elif self.floor == "grid" and fact.subject == self.began.item and self._goal[1] is None:
                self._goal = fact.place, step
            elif fact.subject not in (lying := self._lying.setdefault(fact.place, [])):
                lying.append(fact.subject)
        self._note_furniture(seen, step)
        self._settle(self.priors + self._assumed, step)

    def _locate(self, seen: Seen, step: int, left: str) -> None:
        """Every room gets a cell of its own, even if what was seen fits no grid."""
        room = self.knowledge.room
        self._cells = _extended(self._cells, seen.facts, apart=True)
        if room and room not in self._cells:
            self._cells[room] = _free_cell(self._cells, self._cells.get(left, (0, 0)))
            self._cells = _extended(self._cells, seen.facts, apart=True)
        if room:
            self._seen.setdefault(room, step)

    def _take_away(self, items: set[str | None]) -> None:
        """ALFWorld shows some objects in two receptacles at once."""
        self._lying = {place: [item for item in there if item not in items] for place, there in self._lying.items()}

    def _note_furniture(self, seen: Seen, step: int) -> None:
        state = self.knowledge
        for name, piece in self._furniture.items():
            items = self._lying.get(name, [])
            if name in seen.closed and piece.opens is None:
                piece.opens = step
            if name == state.at and piece.visited is None:
                piece.visited = step
            if piece.contents[-1][1] != items if piece.contents else items or state.has_seen(name):
                piece.contents.append((step, list(items)))

    def _settle(self, claims: Iterable[tuple[Fact, Claim]], step: int) -> None:
        for fact, claim in claims:
            if claim.settled is None and (holds := self._holds(fact)) is not None:
                claim.settled, claim.holds = step, holds

    def _holds(self, fact: Fact) -> bool | None:
        return self._route.holds(fact, self.knowledge, self._cells) if self._route else self.knowledge.holds(fact)

    def _leg(self, start: str, end: str, assumed: list[Fact]) -> Leg:
        for number, stated in enumerate(assumed):
            for fact in (stated, turned(stated)) if stated.kind == "connection" else ():
                if (fact.place, fact.subject) == (start, end):
                    return {"start": start, "end": end, "direction": fact.direction, "claim": number}
        return {"start": start, "end": end, "direction": self.knowledge.exits.get(start, {}).get(end), "claim": None}


def _floor_of(began: Began) -> Floor:
    if len(began.rooms) <= 1 and any(fact.kind == "receptacle" for fact in began.seen.facts):
        return "room"
    return "grid" if began.target is None else "house"


def _is_told_of_rooms(began: Began) -> bool:
    """A world that keeps its rooms' names back cannot name one in its goal."""
    return bool(began.rooms) and (began.target is not None or (bool(began.item_room) and began.item_room in began.goal))


def hidden_world(began: Began) -> HiddenWorld | None:
    """The truth, in the atlas's terms. A log has none."""
    if not began.rooms:
        return None
    origin = {room.name: room for room in began.rooms}[began.start]
    return {
        "cells": [{"name": room.name, "cell": (room.x - origin.x, room.y - origin.y)} for room in began.rooms],
        "links": [Link(fact.place, fact.subject, fact.direction) for fact in began.connections],
        "furniture": began.receptacles,
        "goal": began.item_room,
        "shortest": began.path_length,
    }


def _claims(stated: Iterable[Prior | Assumption]) -> list[tuple[Fact, Claim]]:
    return [(each.fact, Claim(**vars(each.fact), text=each.fact.text, chance=each.chance)) for each in stated]


def _extended(cells: Mapping[str, Cell], facts: Iterable[Fact], apart: bool = False) -> dict[str, Cell]:
    """The cells, and those of all the rooms that the facts join on to them. A room keeps the first that it gets.

    With `apart`, a room whose cell is taken gets the nearest free one.
    """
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
                cell = beside(found[room], direction)
                found[other] = _free_cell(found, cell) if apart else cell
                stack.append(other)
    return found


def _free_cell(cells: Mapping[str, Cell], near: Cell) -> Cell:
    taken, (x, y) = set(cells.values()), near
    rings = (
        (x + across, y + sign * (far - abs(across)))
        for far in count()
        for across in range(far, -far - 1, -1)
        for sign in (1, -1)
    )
    return next(cell for cell in rings if cell not in taken)

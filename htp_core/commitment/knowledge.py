"""What an agent has been told or has seen. It is built from observations alone."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from htp_core.runs.events.episodes import Acted, Began, Direction, Door, Fact, Restarted, Seen, Spot

OPPOSITE: dict[Direction, Direction] = {"north": "south", "east": "west", "south": "north", "west": "east"}

Exits = dict[str, dict[str, Direction | None]]
"""For each room, its neighbours and the way to each."""


@dataclass(frozen=True)
class Knowledge:
    room: str
    complete: bool
    """The agent was told everything."""
    at: str | None = None
    holding: str | None = None
    open: tuple[str, ...] = ()
    visited: tuple[str, ...] = ()
    inspected: tuple[str, ...] = ()
    openable: tuple[str, ...] = ()
    facts: tuple[Fact, ...] = ()
    doors: tuple[Door, ...] = ()
    spots: tuple[Spot, ...] = ()
    states: Mapping[str, tuple[str, ...]] = field(default_factory=dict, hash=False)
    observations: tuple[str, ...] = field(default=(), compare=False)
    """As the world worded them. With no map, they are all that is known."""

    @classmethod
    def at_start(cls, began: Began, complete: bool) -> Self:
        return cls(began.start, complete, observations=(began.observation,))._with(began.seen)

    def after(self, acted: Acted | Restarted) -> Self:
        facts = self.facts
        if acted.holding and not self.holding:
            facts = tuple(fact for fact in facts if fact.subject != acted.holding)
        elif self.holding and acted.at and not acted.holding and isinstance(acted, Acted):
            facts += (Fact(kind="item", subject=self.holding, place=acted.at),)
        moved = replace(self, room=acted.room, at=acted.at, holding=acted.holding, open=acted.open, facts=facts)
        told = (*self.observations, acted.observation) if isinstance(acted, Acted) else self.observations
        return replace(moved, observations=told, states=acted.states or {})._with(acted.seen)

    def _with(self, seen: Seen) -> Self:
        return replace(
            self,
            visited=(*self.visited, seen.visited) if seen.visited else self.visited,
            inspected=(*self.inspected, seen.inspected) if seen.inspected else self.inspected,
            openable=self.openable + seen.closed,
            facts=self.facts + seen.facts,
            doors=self.doors + seen.doors,
            spots=self.spots + seen.spots,
        )

    @cached_property
    def exits(self) -> Exits:
        return exits_of(self.facts)

    @cached_property
    def place_of(self) -> dict[str, str]:
        """The room of each receptacle, and the receptacle of each object, as far as they are known."""
        return {fact.subject: fact.place for fact in self.facts if fact.kind != "connection"}

    def has_seen(self, place: str) -> bool:
        """Whether all is known about a room's exits and receptacles, or about a receptacle's contents."""
        return self.complete or place in self.visited or place in self.inspected

    def holds(self, fact: Fact) -> bool | None:
        """True or False if the agent can tell, and None if it could only guess."""
        if fact.kind != "connection":
            if fact.subject in self.place_of:
                return self.place_of[fact.subject] == fact.place
            return False if self.has_seen(fact.place) or fact.subject == self.holding else None
        here, there = self.exits.get(fact.place, {}), self.exits.get(fact.subject, {})
        if fact.subject in here:
            return here[fact.subject] == fact.direction
        side_taken = fact.direction and (fact.direction in here.values() or OPPOSITE[fact.direction] in there.values())
        return False if side_taken or self.has_seen(fact.place) or self.has_seen(fact.subject) else None


def connection(start: str, end: str, direction: Direction | None = None) -> Fact:
    return Fact(kind="connection", subject=end, place=start, direction=direction)


def turned(fact: Fact) -> Fact:
    """The same connection, stated from its other end."""
    return connection(fact.subject, fact.place, OPPOSITE[fact.direction] if fact.direction else None)


def exits_of(facts: tuple[Fact, ...]) -> Exits:
    exits: Exits = {}
    for fact in facts:
        if fact.kind == "connection":
            exits.setdefault(fact.place, {})[fact.subject] = fact.direction
            exits.setdefault(fact.subject, {})[fact.place] = OPPOSITE[fact.direction] if fact.direction else None
    return exits


def walks_from(start: str, exits: Exits) -> dict[str, list[str]]:
    """Breadth-first search: a shortest walk to each room in reach, nearest first. A walk includes both its ends."""
    walks, queue = {start: [start]}, [start]
    for room in queue:
        for neighbour in exits.get(room, {}):
            if neighbour not in walks:
                walks[neighbour] = [*walks[room], neighbour]
                queue.append(neighbour)
    return walks

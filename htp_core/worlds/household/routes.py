"""The rule-based way to the goal: fetch the object from its likeliest place, and carry it to the target."""

import re
from collections.abc import Callable, Sequence

from htp_core.commitment import Knowledge, Route, connection, exits_of, walks_from, words_of
from htp_core.worlds.household.furnishings import FURNISHINGS
from htp_core.worlds.household.problem import Told, command

UNUSUAL = 0.02
"""The weight of a place where common sense does not expect a thing, against 1 for one where it does."""
NEVER_CERTAIN = 0.99
_SOUNDS_CLOSED = re.compile("box|cabinet|chest|closet|cupboard|drawer|fridge|locker|oven|safe|wardrobe", re.IGNORECASE)


def likeliest_route(told: Told, knowledge: Knowledge, common_sense: bool) -> Route:
    plan = _Planning(told, knowledge, common_sense)
    if knowledge.holding != told.item:
        if knowledge.holding:
            plan.put_down(knowledge.holding)
        plan.fetch()
    plan.reach_into(told.target)
    return [*plan.route, (command("move", told.item, told.target), 1.0)]


def _seems_to_open(name: str) -> bool:
    return FURNISHINGS[name].opens if name in FURNISHINGS else bool(_SOUNDS_CLOSED.search(name))


class _Planning:
    """A route under construction, and the state that it would lead to."""

    def __init__(self, told: Told, knowledge: Knowledge, common_sense: bool) -> None:
        self._told, self._known, self._common_sense = told, knowledge, common_sense
        self._room, self._at = knowledge.room, knowledge.at
        self._open = set(knowledge.open)
        self._facts = knowledge.facts
        self.route: Route = []

    def put_down(self, item: str) -> None:
        name = self._nearest_first([name for name in self._told.receptacles if name in self._known.place_of])[0]
        self.reach_into(name)
        self.route.append((command("move", item, name), 1.0))

    def fetch(self) -> None:
        item, place_of = self._told.item, self._known.place_of
        source, chance = place_of.get(item), 1.0
        if source is None:
            possible = [name for name in self._told.receptacles if name != self._told.target]
            unsearched = self._nearest_first([name for name in possible if not self._known.has_seen(name)])
            source, chance = self._likeliest(unsearched, lambda name: _usually_holds(name, item))
            if not self._common_sense and source in place_of:
                # With no reason to prefer one, look into all of the room's receptacles in the same plan.
                for other in unsearched[1:]:
                    if place_of.get(other) == place_of[source]:
                        self.reach_into(other)
        self.reach_into(source)
        self.route.append((command("take", item, source), chance))

    def reach_into(self, name: str) -> None:
        room, chance = self._known.place_of.get(name), 1.0
        opens = name in self._known.openable if room else _seems_to_open(name)
        if room is None:
            unvisited = self._nearest_first([room for room in self._told.rooms if not self._known.has_seen(room)])
            room, chance = self._likeliest(unvisited, lambda room: _usually_stands_in(name, room))
        self._walk_to(room)
        if self._at != name:
            self.route.append((command("approach", name), chance))
            self._at = name
        if opens and name not in self._open:
            self.route.append((command("open", name), 1.0))
            self._open.add(name)

    def _walk_to(self, end: str) -> None:
        walks = walks_from(self._room, exits_of(self._facts))
        if end in walks:
            legs = [(room, 1.0) for room in walks[end][1:]]
        else:
            frontier = [room for room in walks if not self._known.has_seen(room)]
            if not frontier:
                raise ValueError(f"No way can lead to {end}.")
            others = sum(not self._known.has_seen(room) for room in self._told.rooms) - 1
            legs = [*((room, 1.0) for room in walks[frontier[0]][1:]), (end, min(1 / others, NEVER_CERTAIN))]
            self._facts += (connection(frontier[0], end),)
        for room, chance in legs:
            self.route.append((command("enter", room), chance))
            self._room, self._at = room, None

    def _nearest_first(self, places: list[str]) -> list[str]:
        """Rooms or receptacles. Those that no known way leads to come last."""
        rank = {room: index for index, room in enumerate(walks_from(self._room, exits_of(self._facts)))}
        return sorted(places, key=lambda place: rank.get(self._known.place_of.get(place) or place, len(rank)))

    def _likeliest(self, places: Sequence[str], is_usual: Callable[[str], bool]) -> tuple[str, float]:
        weights = [1.0 if self._common_sense and is_usual(place) else UNUSUAL for place in places]
        return places[weights.index(max(weights))], min(max(weights) / sum(weights), NEVER_CERTAIN)


def _usually_holds(name: str, item: str) -> bool:
    return item in FURNISHINGS[name].objects if name in FURNISHINGS else _share_a_word(name, item)


def _usually_stands_in(name: str, room: str) -> bool:
    return room in FURNISHINGS[name].rooms if name in FURNISHINGS else _share_a_word(name, room)


def _share_a_word(first: str, second: str) -> bool:
    return not set(words_of(first)).isdisjoint(words_of(second))

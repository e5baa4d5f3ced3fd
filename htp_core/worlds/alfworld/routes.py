"""The rule-based way to the goal: find each object, treat it, and carry it to its place. It reads only observations."""

import re
from itertools import count, islice, permutations
from math import prod

from htp_core.commitment import Knowledge, Route
from htp_core.worlds.alfworld.commands import APPLIANCES, Told, command, kind_of
from htp_core.worlds.alfworld.common_sense import seems_to_open, weight
from htp_core.worlds.alfworld.room import Goal, Room, knows_spot, stands_apart

APART = 0.9
"""That two receptacles do not share a spot."""
AS_IT_SEEMS = 0.9
"""That an unseen receptacle opens, or does not, as its kind suggests."""
NUMBER_RIGHT = 0.5
"""That an unseen object has the lowest number that is left."""

_MOST_OBJECTS = 6


def likeliest_route(told: Told, goal: Goal, known: Knowledge, common_sense: bool) -> Route:
    """Of the ways with each destination and each known object, the likeliest, and then the shortest."""
    room = Room(known)
    targets = [name for name in _receptacles(known) if kind_of(name) == goal.target]
    most = max((len(room.delivered(goal, name)) for name in targets), default=0)
    routes = []
    for target in [name for name in targets if len(room.delivered(goal, name)) == most] or [""]:
        free = dict.fromkeys(item for item, _ in room.lying if kind_of(item) == goal.item)
        items = list(islice((item for item in free if item not in room.delivered(goal, target)), _MOST_OBJECTS))
        for order in permutations(items, min(goal.count, len(items))):
            routes.append(_Planning(told, goal, known, common_sense).to_goal(target, list(order)))
    return max(routes, key=lambda route: (prod(chance for _, chance in route), -len(route))) or [(command("look"), 1.0)]


def _receptacles(known: Knowledge) -> list[str]:
    names = [fact.subject for fact in known.facts if fact.kind == "receptacle"]
    return sorted(names, key=lambda name: (kind_of(name), len(name), name))


class _NotThere(Exception):
    """The room lacks what the goal needs."""


class _Planning:
    """A route under construction, and the state that it would lead to."""

    def __init__(self, told: Told, goal: Goal, known: Knowledge, common_sense: bool) -> None:
        self._told, self._goal, self._known, self._common_sense = told, goal, known, common_sense
        self._room, self._receptacles = Room(known), _receptacles(known)
        self._shown: set[str] = set()
        """The unseen receptacles that the route will have shown."""
        self._looked: set[str] = set()
        self._route: Route = []

    def to_goal(self, target: str, items: list[str]) -> Route:
        goal, room = self._goal, self._room
        try:
            if room.holding and kind_of(room.holding) != goal.item:
                self._put(room.holding, self._origin(room.holding))
            if goal.lamp:
                self._hold(items)
                self._light(goal.lamp)
            while not goal.lamp and not room.meets(goal):
                item = self._hold(items)
                if goal.treatment and not room.is_ready(goal, item):
                    appliance = self._nearest(APPLIANCES[goal.treatment])
                    self._reach(appliance)
                    self._do(goal.treatment, item, appliance)
                self._put(item, target)
        except _NotThere:
            return []
        return self._without_last_look()

    def _hold(self, items: list[str]) -> str:
        if not self._room.holding:
            item, source, chance = self._find(self._goal.item, items.pop(0) if items else None)
            self._do("take", item, source, chance=chance * self._reach_into(source))
        assert self._room.holding
        return self._room.holding

    def _light(self, kind: str) -> None:
        lamp, place, chance = self._find(
            kind, next((item for item, _ in self._room.lying if kind_of(item) == kind), None)
        )
        chance *= self._reach_into(place)
        if not self._room.meets(self._goal):
            self._do("use", lamp, chance=chance)

    def _put(self, item: str, name: str) -> None:
        if not name:
            raise _NotThere
        self._do("move", item, name, chance=self._reach_into(name))

    def _origin(self, item: str) -> str:
        """Not every receptacle takes every object, but the one that it came from does."""
        taken = re.findall(rf"You pick up the {re.escape(item)} from the ([^.]+)", " ".join(self._known.observations))
        return str(taken[-1]) if taken else ""

    def _find(self, kind: str, item: str | None) -> tuple[str, str, float]:
        """An object, its receptacle, and the chance that it is there. With no known object, they are a guess."""
        room = self._room
        if item:
            places = [place for other, place in room.lying if other == item]
            return item, min(places, key=lambda place: (place not in room.in_reach, room.is_shut(place))), 1.0
        unsearched = [name for name in self._receptacles if not self._known.has_seen(name)]
        if not unsearched:
            raise _NotThere
        weights = {name: weight(kind, kind_of(name)) if self._common_sense else 1.0 for name in unsearched}
        if self._common_sense:
            place = max(unsearched, key=lambda name: (weights[name], name in room.in_reach, room.has_met(name)))
        else:
            place = self._search_here(unsearched)
        item = next(name for number in count(1) if (name := f"{kind} {number}") not in room.objects)
        return item, place, NUMBER_RIGHT * weights[place] / sum(weights.values())

    def _search_here(self, unsearched: list[str]) -> str:
        """With no reason to prefer one, look into all that is in reach. The result is the place to try after that."""
        here = [name for name in unsearched if name in self._room.in_reach]
        for name in here:
            self._reach(name)
            if self._room.is_shut(name):
                self._do("open", name)
        may_be_closed = [name for name in here if not self._room.has_met(name)]
        return (may_be_closed or [name for name in unsearched if name not in here] or here)[0]

    def _nearest(self, kind: str) -> str:
        names = [name for name in self._receptacles if kind_of(name) == kind]
        if not names:
            raise _NotThere
        return min(names, key=lambda name: name not in self._room.in_reach)

    def _reach_into(self, name: str) -> float:
        """The chance that the receptacle is then ready to be taken from or put into."""
        self._reach(name)
        room = self._room
        if room.is_shut(name):
            self._do("open", name)
        elif not room.has_met(name) and name not in room.open:
            if not seems_to_open(kind_of(name)):
                return AS_IT_SEEMS
            self._do("open", name, chance=AS_IT_SEEMS)
        return 1.0

    def _reach(self, name: str) -> None:
        """Going within a spot is refused, so it looks at each new spot to learn what else is there."""
        room, known = self._room, self._known
        if name not in room.in_reach:
            is_sure = stands_apart(known, room.at, name)
            if not is_sure:
                self._look()
            self._do("go", name, chance=1.0 if is_sure else APART)
            self._look()
        elif not room.has_met(name) and name not in self._shown:
            self._do("examine", name)
        self._shown.add(name)

    def _look(self) -> None:
        if (at := self._room.at) and at not in self._looked and not knows_spot(self._known, at):
            self._looked.add(at)
            self._do("look")

    def _without_last_look(self) -> Route:
        """A look is of no use once all that follows it is sure."""
        unsure = [index for index, (_, chance) in enumerate(self._route) if chance < 1]
        return [leg for index, leg in enumerate(self._route) if leg[0].verb != "look" or index < max(unsure, default=0)]

    def _do(self, verb: str, *names: str, chance: float = 1.0) -> None:
        action = command(verb, *names, placing=self._told.placing)
        self._room.apply(action)
        self._route.append((action, chance))

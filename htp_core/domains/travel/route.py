"""The note on [Plan]: which cities, for how many nights, and whether by the party's own car.

The outline is built without the knowledge base, so this is where City 1 and City 2 get their names.
"""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, reduce
from itertools import accumulate, combinations, pairwise, permutations

from htp_core.domains.travel.knowledge import Knowledge
from htp_core.domains.travel.offers import wanted
from htp_core.domains.travel.request import counted
from htp_core.domains.travel.sandbox import Problem
from htp_core.files import plain_punctuation
from htp_core.methods.htp import OUTLINE_CHARACTERS, Refinement, latest
from htp_core.runs import Menu, Unreadable, render

_UNSEEN_FARE = 200
"""What rules expect a seat to cost, where the question shows only that there are flights."""
_CITY_LINE = re.compile(r"\W*(?:city|stop)\s*\d", re.I)
_NIGHTS = re.compile(r"\b(\d{1,2})[\s-]*nights?|nights?\s*[:=]\s*(\d{1,2})", re.I)
_DRIVING = re.compile(r"self[- ]driv|\bdriv|\bcar\b", re.I)
_CARRIED = re.compile(r"flight|\bfly|taxi|\b(?:no|not|without) (?:self|driv)", re.I)


@dataclass(frozen=True)
class Route:
    home: str
    cities: tuple[str, ...]
    nights: tuple[int, ...]
    drives: bool | None
    """None where the legs are left to choose."""

    @property
    def legs(self) -> list[tuple[str, str, int]]:
        """The two ends of each, and its day."""
        days = accumulate(self.nights, initial=1)
        return [(*ends, day) for ends, day in zip(pairwise([self.home, *self.cities, self.home]), days, strict=True)]

    @property
    def note(self) -> str:
        stops = enumerate(zip(self.cities, self.nights, strict=True), 1)
        lines = [f"City {number}: {city}, {counted(nights, 'night')}" for number, (city, nights) in stops]
        way = [] if self.drives is None else [f"Travel by: {'self-driving' if self.drives else 'flight or taxi'}"]
        return "\n".join([*lines, *way])

    def place(self, day: int) -> str:
        start, end, leaves = next(leg for leg in reversed(self.legs) if leg[2] <= day)
        return f"from {start} to {end}" if leaves == day else end


def route_refinement(knowledge: Knowledge, parts: Sequence[str]) -> Refinement | None:
    """`parts` are the labels of the outline's legs and cities. With one city, only the aids ask how to travel."""
    problem, choices = knowledge.problem, knowledge.cities
    if len(choices) < 2 and not knowledge.aids:
        return None
    named = [f"[{label}]" for label in parts if len(choices) > 1 and not re.search(r"(?i)city ?\d", label)]
    instruction = render(
        __package__,
        "htp/route",
        cities=_city_count(problem),
        choices=len(choices),
        only=choices[0] if len(choices) == 1 else "",
        nights=problem.request.days - 1,
        named=latest(named, OUTLINE_CHARACTERS),
        aids=knowledge.aids,
    )
    rows = [knowledge.rules("Plan"), knowledge.rules("Transportation"), *knowledge.leg_lines(), knowledge.visit_table()]
    if _sees_stays(knowledge):
        rows += [knowledge.rules("Accommodation"), *map(knowledge.stay_table, choices)]
    known = "\n".join(filter(None, rows))
    return Refinement(instruction, known, lambda note: read_route(problem, note), _route_menu(knowledge))


def _route_menu(knowledge: Knowledge) -> Menu[str] | None:
    """Each city and then its nights, which the last city takes from what is left; with the aids, the way to travel."""
    count, splits = _city_count(knowledge.problem), _splits(knowledge.problem)
    if not splits:
        return None
    ways = {"Travel by flight or taxi": False, "Travel by self-driving": True} if knowledge.aids else {}

    def offers(route: Route) -> dict[str, Route]:
        """By label, the route as it is after each possible next pick."""
        cities, nights = route.cities, route.nights
        if len(nights) < len(cities) < count:
            fitting = sorted({split[len(nights)] for split in splits if split[: len(nights)] == nights})
            return {f"{counted(n, 'night')} in {cities[-1]}": replace(route, nights=(*nights, n)) for n in fitting}
        if len(cities) < count:
            left = (city for city in knowledge.cities if city not in cities)
            return {f"City {len(cities) + 1}: {city}": replace(route, cities=(*cities, city)) for city in left}
        return {label: replace(route, drives=drives) for label, drives in ways.items() if route.drives is None}

    def picked(picks: Sequence[str]) -> Route:
        return reduce(lambda route, pick: offers(route)[pick], picks, Route(knowledge.request.org, (), (), None))

    def note(picks: Sequence[str]) -> str:
        route = picked(picks)
        return replace(route, nights=(*route.nights, knowledge.request.days - 1 - sum(route.nights))).note

    return Menu(
        hint=f"Pick the route city by city, with {counted(knowledge.request.days - 1, 'night')} in all.",
        options=lambda picks: list(offers(picked(picks))),
        reply=note,
        least=2 * count - 1 + bool(ways),
    )


def read_route(problem: Problem, note: str) -> Route:
    request, count = problem.request, _city_count(problem)
    choices = problem.sandbox.destinations(request)
    lines = plain_punctuation(note).splitlines()
    stops = _stops(choices, [line for line in lines if _CITY_LINE.match(line)]) or _stops(choices, lines)
    if len(choices) == 1:
        stops = {choices[0]: None}
    if len(stops) != count:
        raise Unreadable(
            f'Write {count} lines like "City 1: <name>, 2 nights", with different names from {", ".join(choices)}.'
        )
    nights = tuple(number for number in stops.values() if number is not None)
    if count == 1 or not nights:
        nights = min(_splits(problem), key=max, default=())
    elif nights not in _splits(problem):
        raise Unreadable(f"Give each city at least one night, and {request.days - 1} nights in all.")
    return Route(request.org, tuple(stops), nights, _drives(lines))


def _city_count(problem: Problem) -> int:
    return min(problem.request.visiting_city_number, len(problem.sandbox.destinations(problem.request)))


def _stops(choices: Sequence[str], lines: Sequence[str]) -> dict[str, int | None]:
    """The cities that the lines name, in order, each with the number of nights that follows it."""
    names = {plain_punctuation(city).lower(): city for city in sorted(choices, key=len, reverse=True)}
    pattern = "|".join(map(re.escape, names)) or "(?!)"
    stops: dict[str, int | None] = {}
    for line in lines:
        _, *parts = re.split(rf"(?<!\w)({pattern})(?!\w)", line.lower())
        for name, after in zip(parts[::2], parts[1::2], strict=True):
            nights = _NIGHTS.search(after)
            stops.setdefault(names[name], int(nights[1] or nights[2]) if nights else None)
    return stops


def _drives(lines: Sequence[str]) -> bool | None:
    stated = [line for line in lines if re.match(r"\W*travel", line, re.I)]
    for line in [*stated, *reversed(lines)]:
        driving, carried = _DRIVING.search(line), _CARRIED.search(line)
        if driving and not (carried and carried.start() < driving.start()):
            return True
        if carried:
            return False
    return None


def _splits(problem: Problem) -> list[tuple[int, ...]]:
    """Every way to share the nights among the cities."""
    nights, count = problem.request.days - 1, _city_count(problem)
    cuts = combinations(range(1, nights), count - 1) if count else []
    return [tuple(later - earlier for earlier, later in pairwise([0, *cut, nights])) for cut in cuts]


def _sees_stays(knowledge: Knowledge) -> bool:
    """Where some cities must be passed over, their stays bear on the route. The aids sum them up instead."""
    return not knowledge.aids and len(knowledge.cities) > _city_count(knowledge.problem)


def cheapest_route(knowledge: Knowledge, left_off: Callable[[tuple[str, ...]], int]) -> Route:
    """By what the question shows, with an even split of the nights if the budget allows.

    It keeps to the outline first: `left_off` counts the parts that an order of cities leaves off the route.
    """
    problem, request = knowledge.problem, knowledge.request

    @cache
    def fare(start: str, end: str, day: int, drives: bool) -> float:
        usable = (j for j in knowledge.journeys(start, end, day) if (j.mode == "Self-driving") == drives)
        guess = _UNSEEN_FARE * request.people_number
        costs = (guess if j.flight and not knowledge.aids else j.cost for j in usable if wanted(request, j.mode))
        return min(costs, default=math.inf)

    @cache
    def visit(city: str, nights: int) -> float:
        if knowledge.aids:
            return knowledge.visit_cost(city, nights)
        return knowledge.stay_cost(city, nights) if _sees_stays(knowledge) else 0

    def rank(route: Route) -> tuple[int, int, float, float]:
        costs = [fare(*leg, bool(route.drives)) for leg in route.legs] + list(map(visit, route.cities, route.nights))
        total = sum(cost for cost in costs if cost < math.inf)
        longest = max(route.nights) if total <= request.budget or not knowledge.aids else math.inf
        return left_off(route.cities), costs.count(math.inf), longest, total

    routes = (
        Route(request.org, cities, nights, drives)
        for cities in permutations(knowledge.cities, _city_count(problem))
        for nights in _splits(problem)
        for drives in (False, True)
    )
    return min(routes, key=rank)

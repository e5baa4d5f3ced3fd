"""The note on [Plan]: which cities, for how many nights, and whether by the party's own car.

The outline is built without the knowledge base, so this is where City 1 and City 2 get their names.
"""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, combinations, pairwise, permutations

from htp_core.domains.travel.itinerary import MEALS
from htp_core.domains.travel.offers import journeys, legs, table, wanted
from htp_core.domains.travel.request import counted, dollars
from htp_core.domains.travel.sandbox import Problem, bookable
from htp_core.files import plain_punctuation
from htp_core.methods.htp import Refinement
from htp_core.runs import Unreadable, render

_CITY_LINE = re.compile(r"\W*(?:city|stop)\s*\d", re.I)
_NIGHTS = re.compile(r"\b(\d{1,2})[\s-]*nights?|nights?\s*[:=]\s*(\d{1,2})", re.I)
_DRIVING = re.compile(r"self[- ]driv|\bdriv|\bcar\b", re.I)
_CARRIED = re.compile(r"flight|\bfly|taxi|\b(?:no|not|without) (?:self|driv)", re.I)


@dataclass(frozen=True)
class Route:
    home: str
    cities: tuple[str, ...]
    nights: tuple[int, ...]
    drives: bool

    @property
    def legs(self) -> list[tuple[str, str, int]]:
        """The two ends of each, and its day."""
        days = accumulate(self.nights, initial=1)
        return [(*ends, day) for ends, day in zip(pairwise([self.home, *self.cities, self.home]), days, strict=True)]

    @property
    def way(self) -> str:
        return "self-driving" if self.drives else "flight or taxi"

    @property
    def note(self) -> str:
        stops = enumerate(zip(self.cities, self.nights, strict=True), 1)
        lines = [f"City {number}: {city}, {counted(nights, 'night')}" for number, (city, nights) in stops]
        return "\n".join([*lines, f"Travel by: {self.way}"])

    def place(self, day: int) -> str:
        start, end, leaves = next(leg for leg in reversed(self.legs) if leg[2] <= day)
        return f"from {start} to {end}" if leaves == day else end


def route_refinement(problem: Problem) -> Refinement:
    choices = problem.sandbox.destinations(problem.request)
    instruction = render(
        __package__,
        "htp/route",
        cities=_city_count(problem),
        choices=len(choices),
        only=choices[0] if len(choices) == 1 else "",
        nights=problem.request.days - 1,
    )
    return Refinement(instruction, _knowledge(problem), lambda note: read_route(problem, note))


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


def _drives(lines: Sequence[str]) -> bool:
    stated = [line for line in lines if re.match(r"\W*travel", line, re.I)]
    for line in [*stated, *reversed(lines)]:
        driving, carried = _DRIVING.search(line), _CARRIED.search(line)
        if driving and not (carried and carried.start() < driving.start()):
            return True
        if carried:
            return False
    raise Unreadable('End with the line "Travel by: self-driving" or "Travel by: flight or taxi".')


def _splits(problem: Problem) -> list[tuple[int, ...]]:
    """Every way to share the nights among the cities."""
    nights, count = problem.request.days - 1, _city_count(problem)
    cuts = combinations(range(1, nights), count - 1) if count else []
    return [tuple(later - earlier for earlier, later in pairwise([0, *cut, nights])) for cut in cuts]


def _visit_cost(problem: Problem, city: str, nights: int) -> float:
    """The cheapest stay that suits the party, and the cheapest meals for the days without travel."""
    request, town, meals = problem.request, problem.sandbox.town(city), len(MEALS) * (nights - 1)
    nightly = [stay.nightly(request.people_number) for stay in bookable(town.stays) if stay.suits(request, nights)]
    prices = sorted(row.price for row in bookable(town.restaurants))
    if not nightly or len(prices) < meals:
        return math.inf
    return min(nightly) * nights + sum(prices[:meals]) * request.people_number


def _knowledge(problem: Problem) -> str:
    request = problem.request
    columns = ["leg", "self-driving", "taxi", "cheapest flight"]
    tables = [table("Journeys, priced for the party; those not listed do not exist", columns, _leg_rows(problem))]
    cities = problem.sandbox.destinations(request)
    if len(cities) > 1:
        lengths = sorted({nights for split in _splits(problem) for nights in split})
        costs = {city: [_visit_cost(problem, city, nights) for nights in lengths] for city in cities}
        rows = ([city, *(dollars(cost) if cost < math.inf else "-" for cost in costs[city])] for city in cities)
        columns = ["city", *(counted(nights, "night") for nights in lengths)]
        tables.append(
            table("The least that a suitable stay and meals of any cuisine can cost; - is impossible", columns, rows)
        )
    return "\n".join(tables)


def _leg_rows(problem: Problem) -> Iterator[list[str]]:
    request = problem.request
    for start, end in legs(problem):
        days = [1] if start == request.org else [request.days] if end == request.org else range(2, request.days)
        prices: dict[str, dict[int, float]] = {"Self-driving": {}, "Taxi": {}, "Flight": {}}
        for day in days:
            for journey in journeys(problem, start, end, day):
                prices[journey.mode].setdefault(day, journey.cost)
        by_road = [dollars(min(prices[mode].values())) if prices[mode] else "-" for mode in ("Self-driving", "Taxi")]
        by_air = ", ".join(f"{dollars(cost)} on day {day}" for day, cost in prices["Flight"].items())
        if any(prices.values()):
            yield [f"{start} to {end}", *by_road, by_air or "-"]


def cheapest_route(problem: Problem) -> Route:
    """By the two tables alone, with an even split of the nights if the budget allows. The sub-tasks do the rest."""
    request = problem.request

    @cache
    def fare(start: str, end: str, day: int, drives: bool) -> float:
        usable = (j for j in journeys(problem, start, end, day) if (j.mode == "Self-driving") == drives)
        return min((journey.cost for journey in usable if wanted(request, journey.mode)), default=math.inf)

    @cache
    def visit(city: str, nights: int) -> float:
        return _visit_cost(problem, city, nights)

    def rank(route: Route) -> tuple[int, float, float]:
        costs = [fare(*leg, route.drives) for leg in route.legs] + list(map(visit, route.cities, route.nights))
        total = sum(cost for cost in costs if cost < math.inf)
        longest = max(route.nights) if total <= request.budget else math.inf
        return costs.count(math.inf), longest, total

    routes = (
        Route(request.org, cities, nights, drives)
        for cities in permutations(problem.sandbox.destinations(request), _city_count(problem))
        for nights in _splits(problem)
        for drives in (False, True)
    )
    return min(routes, key=rank)

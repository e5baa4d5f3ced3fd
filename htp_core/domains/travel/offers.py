"""The journeys on offer, and the knowledge base as compact tables. Every price is for the whole party."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import permutations

from htp_core.domains.travel.request import Request, dollars
from htp_core.domains.travel.sandbox import Mode, Problem, Restaurant, Stay, bookable

_FLIGHTS_SHOWN = 3


@dataclass(frozen=True)
class Journey:
    mode: Mode
    text: str
    """As a plan words it."""
    cost: float


def journeys(problem: Problem, start: str, end: str, day: int) -> list[Journey]:
    """By road, then the day's cheapest flights."""
    people, date, leg = problem.request.people_number, problem.request.date_of(day), f"from {start} to {end}"
    by_road: tuple[Mode, ...] = ("Self-driving", "Taxi")
    road = problem.sandbox.road(start, end)
    found = [
        Journey(mode, f"{mode}, {leg}, duration: {road.duration}", road.cost(mode, people)) for mode in by_road if road
    ]
    flights = [flight for flight in problem.sandbox.flights_between(start, end) if date in (None, flight.date)]
    for flight in sorted(flights, key=lambda flight: flight.price)[:_FLIGHTS_SHOWN]:
        text = f"Flight Number: {flight.number}, {leg}, Departure Time: {flight.leaves}, Arrival Time: {flight.lands}"
        found.append(Journey("Flight", text, flight.price * people))
    return found


def wanted(request: Request, mode: Mode) -> bool:
    return request.transportation != f"no {mode.lower()}"


def legs(problem: Problem) -> list[tuple[str, str]]:
    return list(permutations([problem.request.org, *problem.sandbox.destinations(problem.request)], 2))


def table(title: str, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [" | ".join(row) for row in rows]
    return "\n".join([f"{title} ({' | '.join(columns)}):", *lines]) if lines else f"{title}: none."


def stay_table(request: Request, city: str, stays: Sequence[Stay]) -> str:
    """A column that no constraint is about is left out."""
    shown = [True, True, True, bool(request.room_type), bool(request.house_rule)]

    def cells(*every: str) -> list[str]:
        return [cell for cell, show in zip(every, shown, strict=True) if show]

    rows = (
        cells(s.name, dollars(s.nightly(request.people_number)), f"{s.minimum_nights:g}", s.room_type, s.house_rules)
        for s in stays
    )
    columns = cells("name", "a night for the party", "minimum nights", "room type", "house rules")
    return table(f"Stays in {city}", columns, rows)


def restaurant_table(request: Request, city: str, restaurants: Sequence[Restaurant]) -> str:
    width = 3 if request.cuisine else 2
    rows = (
        [r.name, dollars(r.price * request.people_number), ", ".join(r.serves(request.cuisine)) or "-"][:width]
        for r in restaurants
    )
    return table(f"Restaurants in {city}", ["name", "a meal for the party", "requested cuisines"][:width], rows)


def everything(problem: Problem) -> str:
    """The whole knowledge base, for the methods that do not take it in parts."""
    request, sandbox, offers = problem.request, problem.sandbox, dict[Journey, str]()
    for start, end in legs(problem):
        for day in range(1, request.days + 1):
            for journey in journeys(problem, start, end, day):
                offers.setdefault(journey, f"day {day}" if journey.mode == "Flight" and request.date else "any day")
    rows = ([journey.text, when, dollars(journey.cost)] for journey, when in offers.items())
    tables = [table("Journeys", ["journey", "when", "for the party"], rows)]
    for city in sandbox.destinations(request):
        town = sandbox.town(city)
        tables += [
            stay_table(request, city, bookable(town.stays)),
            restaurant_table(request, city, bookable(town.restaurants)),
            f"Attractions in {city}: {'; '.join(place.name for place in bookable(town.attractions)) or 'none'}",
        ]
    return "\n\n".join(tables)

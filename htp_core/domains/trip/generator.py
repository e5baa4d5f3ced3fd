"""Seeded trips. Each is built around one route, with more flights that lead astray but open no second route."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, islice, pairwise
from random import Random

from htp_core.domains.trip.problem import Trip
from htp_core.errors import InputError
from htp_core.runs import Task, render

SIZES = range(3, 13)
_CITIES = (
    *("Athens", "Berlin", "Dublin", "Geneva", "Helsinki", "Krakow", "Lisbon", "London", "Madrid", "Milan"),
    *("Munich", "Oslo", "Paris", "Porto", "Prague", "Riga", "Rome", "Seville", "Tallinn", "Vienna"),
)
_EVENTS = ("a wedding", "a festival", "a conference", "a reunion", "a chess tournament", "a course")


def generate(seed: int, number: int, size: int | None) -> Task:
    if size is not None and size not in SIZES:
        raise InputError(f"A generated trip has {SIZES[0]} to {SIZES[-1]} cities, not {size}.")
    random = Random(f"trip {seed} {number}")
    size = size or random.choice((4, 5))
    trip = _around_a_route(random, size)
    while not _has_one_route(trip):
        trip = _around_a_route(random, size)

    pairs = list(combinations(trip.lengths, 2))
    for one, other in random.sample(pairs, len(pairs)):
        wider = replace(trip, flights=trip.flights | {(one, other), (other, one)})
        if len(wider.flights) <= 4 * size and _has_one_route(wider):
            trip = wider

    query = render(
        __package__,
        "query",
        trip=trip,
        events=dict(zip(trip.windows, random.sample(_EVENTS, len(trip.windows)), strict=True)),
        flights=[f"{one} and {other}" for one, other in pairs if (one, other) in trip.flights],
    )
    return Task(domain="trip", id=str(number), query=query, difficulty=f"{size} cities", source=f"seed {seed}")


def _around_a_route(random: Random, size: int) -> Trip:
    route = random.sample(_CITIES, size)
    pinned = random.sample(route, max(1, size // 3))
    day, lengths, windows = 1, {}, {}
    for city in route:
        lengths[city] = random.randint(2, 5)
        if city in pinned:
            windows[city] = (day, day + lengths[city] - 1)
        day += lengths[city] - 1
    flights = frozenset([*pairwise(route), *pairwise(route[::-1])])
    return Trip(day, dict(sorted(lengths.items())), windows, flights)  # sorted, so that the text hides the route


def _has_one_route(trip: Trip) -> bool:
    return len(list(islice(_routes(trip, (), 1), 2))) == 1


def _routes(trip: Trip, begun: tuple[str, ...], day: int) -> Iterator[tuple[str, ...]]:
    if len(begun) == len(trip.lengths):
        yield begun
    for city in trip.lengths:
        if city not in begun and (not begun or (begun[-1], city) in trip.flights):
            stay = trip.stay(city, day)
            if trip.keeps_appointment(stay):
                yield from _routes(trip, (*begun, city), stay.last)

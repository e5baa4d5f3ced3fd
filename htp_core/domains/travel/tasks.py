"""Tasks from a file. Each keeps the rows that it needs, so that its run file stands alone."""

import math
from collections.abc import Callable
from itertools import permutations
from pathlib import Path

from htp_core.domains.travel.database import load_database, load_flights
from htp_core.domains.travel.entries import Entry, read_entries
from htp_core.domains.travel.sandbox import Problem, Sandbox
from htp_core.errors import InputError
from htp_core.files import Unusable, attempt, required, some_usable, usable
from htp_core.runs import Task

_SPARE_CITIES = 4
"""How many more of a state's cities a task keeps than it visits."""


def load_tasks(path: Path, database: Path | None) -> list[Task | Unusable]:
    entries = read_entries(path, database)
    sandbox = _from_database(usable(entries), database) if database else own_sandbox

    def task(entry: Entry) -> Task:
        return Problem(request=entry.request, sandbox=sandbox(entry)).as_task(entry.id, entry.query, path.name)

    return some_usable([each if isinstance(each, Unusable) else attempt(each.id, task, each) for each in entries])


def own_sandbox(entry: Entry) -> Sandbox:
    if entry.reference is None:
        raise InputError(
            f"{entry.place}: this task has no reference information. Give TravelPlanner's database folder "
            "(--database), or a task file with a reference_information column."
        )
    return entry.reference


def _from_database(entries: list[Entry], folder: Path) -> Callable[[Entry], Sandbox]:
    """A task's reference information still fixes its cities and journeys, as in the benchmark's sole-planning mode."""
    whole = load_database(folder)
    cities = {entry.id: attempt(entry.id, _cities, entry, whole) for entry in entries}
    legs = {
        entry.id: list(permutations([entry.request.org, *found], 2))
        for entry in entries
        if entry.reference is None and not isinstance(found := cities[entry.id], Unusable)
    }
    flights = load_flights(folder, {leg for pairs in legs.values() for leg in pairs}) if legs else None
    air = Sandbox(states={}, flights=tuple(flights or ()))

    def sandbox(entry: Entry) -> Sandbox:
        rows = whole.around(entry.request.org, required(cities[entry.id]))
        if entry.reference:
            return rows.model_copy(update={"roads": entry.reference.roads, "flights": entry.reference.flights})
        between = (flight for leg in legs[entry.id] for flight in air.flights_between(*leg))
        return rows.with_flights(tuple(flight for flight in between if flight.date in entry.request.date))

    return sandbox


def _cities(entry: Entry, whole: Sandbox) -> list[str]:
    """With no reference: the nearest cities that have meals and sights, those with a suitable stay first."""
    request = entry.request
    cities = (entry.reference or whole).destinations(request)
    if unknown := [city for city in (request.org, *cities) if city not in whole.states]:
        raise InputError(f"{entry.place}: the database has no city called {unknown[0]}.")
    if entry.reference:
        return cities
    if not cities:
        raise InputError(f"{entry.place}: the database has no city to visit in a state called {request.dest}.")
    towns = {city: whole.town(city) for city in cities}
    cities = [city for city, town in towns.items() if town.restaurants and town.attractions] or cities
    hosts = {city for city in cities if any(stay.suits(request, nights=2) for stay in towns[city].stays)}
    km = {city: road.km if (road := whole.road(request.org, city)) else math.inf for city in cities}
    return sorted(cities, key=lambda city: (city not in hosts, km[city]))[
        : request.visiting_city_number + _SPARE_CITIES
    ]

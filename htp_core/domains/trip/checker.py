"""Judging a trip plan: against the task's constraints, and against the answer key where there is one."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest

from htp_core.domains import declining
from htp_core.domains.trip.official import can_read, official_stays
from htp_core.domains.trip.plans import Itinerary, read_itinerary
from htp_core.domains.trip.problem import Stay, Trip, read_trip
from htp_core.phrases import counted
from htp_core.runs import Task
from htp_core.runs.events.pictures import TripPicture, TripStay
from htp_core.runs.events.planning import Check, Checked, Verdict

CONSTRAINTS, ANSWER_KEY = "Constraints", "Answer key"
RULES = ("Each city once", "Length of each stay", "Appointments", "Days join up", "Direct flights")
_ONCE, _LENGTH, _APPOINTMENTS, _JOINED, _FLIGHTS = RULES
OTHER_ANSWER = "the benchmark counts only its own answer, which differs."

Fault = tuple[str, Stay | None, str]
"""The constraint, the stay that breaks it, and how."""
Key = Sequence[tuple[str, object]]
"""Each city of the answer with its days, in order."""


def check(task: Task, plan: str) -> Checked:
    trip = read_trip(task.query, f"Task {task.id}")
    itinerary = read_itinerary(trip, plan)
    stays, faults = itinerary.stays, list(_faults(trip, itinerary))
    lacks_a_city = bool(trip.lengths.keys() - {stay.city for stay in stays})
    if lacks_a_city and declining.declines(plan) and not official_stays(plan):  # its days only quote the task
        stays, faults = [], [(_ONCE, None, declining.SUMMARY)]
    places = {stay: at for at, stay in reversed(list(enumerate(stays)))}
    faults.sort(key=lambda fault: places[fault[1]] if fault[1] else len(stays))
    checks = []
    for rule in RULES:
        found = [detail for broken, _, detail in faults if broken == rule]
        passed = not found if stays or found else None
        checks.append(Check(name=rule, passed=passed, detail=" ".join(found[:3]), group=CONSTRAINTS))

    told = [*faults[:1], *[fault for fault in faults[1:] if not fault[1]][:1]]  # a missing city explains much
    summary = " ".join(detail for _, _, detail in told) or "The plan meets every constraint."
    exact = None
    if isinstance(answer := task.hidden.get("stays"), list):
        key = [(str(stay[0]), stay[1]) for stay in answer if isinstance(stay, list)]
        official = official_stays(plan)
        difference = _difference(key, official)
        exact = not difference
        warning = (
            f"The official scorer reads only the flights, and misses this: {summary}" if exact and faults else None
        )
        checks.append(Check(name="Exact match", passed=exact, detail=difference, warning=warning, group=ANSWER_KEY))
        if exact:
            summary = "The plan matches the answer key" + ("." if faults else " and meets every constraint.")
        elif not faults:
            summary = f"The plan meets every constraint, but {_why_it_loses(trip, itinerary, key, official)}"

    verdict = Verdict(
        success=not faults if exact is None else exact,
        summary=summary,
        checks=tuple(checks),
        figures={"meets_constraints": not faults, "exact_match": exact},
    )
    return Checked(verdict=verdict, picture=_picture(trip, stays, faults))


def _faults(trip: Trip, itinerary: Itinerary) -> Iterator[Fault]:
    stays = itinerary.stays
    if not stays:
        yield _ONCE, None, "The plan has no stay that can be read."
        return
    seen = set()
    for stay in stays:
        city = stay.city
        if city not in trip.lengths:
            yield _ONCE, stay, f"{city} is not a city of this trip."
        elif city in seen:
            yield _ONCE, stay, f"{city} is visited twice."
        elif stay.length != trip.lengths[city]:
            yield _LENGTH, stay, f"{city} needs {trip.lengths[city]} days and gets {stay.length}."
        if city in trip.windows and not trip.keeps_appointment(stay):
            first, last = trip.windows[city]
            yield _APPOINTMENTS, stay, f"The stay in {city} misses the appointment on days {first}-{last}."
        seen.add(city)
    yield from ((_ONCE, None, f"{city} is never visited.") for city in trip.lengths if city not in seen)

    if stays[0].first != 1:
        yield _JOINED, stays[0], f"The trip starts in {stays[0].city} on day {stays[0].first}, not on day 1."
    for before, stay in pairwise(stays):
        if before.last != stay.first:
            yield _JOINED, stay, f"{before.city} ends on day {before.last}, but {stay.city} starts on day {stay.first}."
        if (before.city, stay.city) not in trip.flights:
            yield _FLIGHTS, stay, f"There is no direct flight from {before.city} to {stay.city}."
    if stays[-1].last != trip.days:
        yield _JOINED, stays[-1], f"The trip ends in {stays[-1].city} on day {stays[-1].last}, not on day {trip.days}."
    days, arrivals = defaultdict(set), defaultdict(set)
    for flight in itinerary.flights:
        days[flight.origin].add(flight.first)
        arrivals[flight.origin].add(flight.city)
    for stay, following in pairwise(stays):
        if days[stay.city] and stay.last not in days[stay.city]:
            yield _FLIGHTS, stay, f"The flights do not leave {stay.city} when its stay ends, on day {stay.last}."
        elif arrivals[stay.city] and following.city not in arrivals[stay.city]:
            yield _FLIGHTS, stay, f"The plan's flight from {stay.city} does not go to {following.city}, its next stay."


def _difference(key: Key, official: Sequence[Stay]) -> str:
    """Where the plan first leaves the answer. Like the official scorer, it ignores stays after the answer's last."""
    for number, (wanted, stay) in enumerate(zip_longest(key, official[: len(key)]), 1):
        if stay is None or (stay.city, stay.length) != wanted:
            found = f"{counted(stay.length, 'day')} in {stay.city[:60]}" if stay else "no such stay"
            return f"Stay {number} of the answer is {wanted[1]} days in {wanted[0]}; the official scorer reads {found}."
    return ""


def _why_it_loses(trip: Trip, itinerary: Itinerary, key: Key, official: Sequence[Stay]) -> str:
    """Why the official scorer fails a valid plan."""
    stays = itinerary.stays
    if [(trip.cities_in(city), days) for city, days in key] != [([stay.city], stay.length) for stay in stays]:
        return OTHER_ANSWER
    right = "the official scorer fails it, though its stays are the answer's:"
    if long := next((city for city, _ in key if not can_read(city)), None):
        return f"{right} that scorer reads a city's name as one word, so no plan can match '{long}'."
    arrivals = {flight.city for flight in itinerary.flights}
    if unflown := [(before, stay) for before, stay in pairwise(stays) if stay.city not in arrivals]:
        before, stay = unflown[0]
        return f"{right} flight lines are missing, such as 'Day {stay.first}: Fly from {before.city} to {stay.city}'."
    for (city, _), stay in zip(key, official, strict=False):
        if stay.city != city and trip.cities_in(stay.city) == trip.cities_in(city):
            return f"{right} that scorer needs the spelling '{city}', and the plan has '{stay.city}'."
    return (
        f"{right} only the wording is at fault. That scorer needs each flight once, as 'Day 3: Fly from A to B' with "
        f"plain names, and the last range of days to be the last stay's, as '3-5'. {_difference(key, official)}"
    )


def _picture(trip: Trip, stays: Sequence[Stay], faults: Sequence[Fault]) -> TripPicture:
    first_fault = {stay: detail for _, stay, detail in reversed(faults)}
    drawn = (
        TripStay(city=s.city, first=s.first, last=s.last, window=trip.windows.get(s.city), fault=first_fault.get(s))
        for s in stays
    )
    return TripPicture(days=trip.days, stays=tuple(drawn))

"""The benchmark's eight commonsense checks. They keep its quirks, so that scores compare with published ones."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import groupby, pairwise

from htp_core.domains.travel.booking import Booking, Finding, Item
from htp_core.domains.travel.itinerary import MEALS, SLOTS, Day, cities_of, filled, mode_of, name_and_city
from htp_core.domains.travel.request import counted
from htp_core.domains.travel.sandbox import Flight, Stay

_UNUSED_DAY = "You don't need to fill in"


def route(plan: Booking) -> Finding:
    request, by_day = plan.request, [cities_of(day) for day in plan.days]
    overlooked = [
        f"Day {number} starts in {today[0]}, but day {number - 1} ended in {yesterday[-1]}."
        for number, (yesterday, today) in enumerate(pairwise(by_day), 2)
        if today[0] != yesterday[-1]
    ]
    if by_day[0][0] != request.org:
        overlooked.append(f"The trip starts in {by_day[0][0]}, not in {request.org}.")
    if not request.tours_a_state and not any(request.dest in cities for cities in by_day):
        overlooked.append(f"The trip never reaches {request.dest}.")
    return Finding(f"The trip is one round from {request.org} and back.", list(_route_faults(plan))[:1], overlooked)


def _route_faults(plan: Booking) -> Iterator[str]:
    request, states = plan.request, plan.sandbox.states
    cities = [city for day in plan.days for city in cities_of(day)]
    if _leaves_from_elsewhere(plan):
        yield f"The trip starts in {cities[0]}, not in {request.org}."
    if cities[0] != cities[-1]:
        yield f"The trip ends in {cities[-1] or 'no city'}, so it does not return to {cities[0]}."
    if len(cities) < 3:
        yield "The trip goes nowhere."
    position, visited = 0, set()
    for city, run in groupby(cities):
        length, inner = len(list(run)), 0 < position < len(cities) - 1
        if inner and city in visited:
            yield f"The trip comes to {city} a second time."
        if inner and length == 1:
            yield f"The trip does not both arrive in {city} and leave from it."
        visited.add(city)
        position += length
    for position, city in enumerate(cities):
        if city not in states:
            yield f"{city or 'An empty name'} is not a known city."
        elif request.tours_a_state and 0 < position < len(cities) - 1 and states[city] != request.dest:
            yield f"{city} is not in {request.dest}."


def _leaves_from_elsewhere(plan: Booking) -> bool:
    first = cities_of(plan.days[0])
    return len(first) == 2 and first[0] != plan.request.org


def restaurants(plan: Booking) -> Finding:
    return _variety("No restaurant is visited twice.", plan.of(*MEALS))


def attractions(plan: Booking) -> Finding:
    return _variety("No attraction is visited twice.", plan.of("attraction"))


def _variety(fine: str, items: Sequence[Item]) -> Finding:
    """The official check compares the text, so one place written in two ways gets past it."""

    def repeats(items: Sequence[Item], identity: Callable[[Item], Hashable]) -> list[str]:
        first = {identity(item): item for item in reversed(items)}
        earlier = ((item, first[identity(item)]) for item in items)
        return [
            item.fault(f"was visited on day {before.day} already") for item, before in earlier if before is not item
        ]

    official = repeats([item for item in items if item.seen], lambda item: item.text)
    return Finding(fine, official, repeats(items, lambda item: item.rows[0] if item.rows else item.text.strip()))


def minimum_nights(plan: Booking) -> Finding:
    faults = [
        f"Day {n}, accommodation: the cell is missing."
        for n, day in enumerate(plan.days, 1)
        if "accommodation" not in day
    ]
    overlooked, booked = list[str](), {item.day: item for item in plan.of("accommodation")}
    for text, run in groupby(enumerate(plan.days, 1), key=lambda night: filled(night[1], "accommodation")):
        nights = [number for number, _ in run]
        item = booked.get(nights[0])
        stays = [row for row in item.rows if isinstance(row, Stay)] if item else []
        if item and stays:
            stay = next((row for row in stays if row.name == name_and_city(text)[0]), stays[0])
            if len(nights) < stay.minimum_nights:
                fault = item.fault(
                    f"is booked for {counted(len(nights), 'night')}, and its minimum is {stay.minimum_nights:g}"
                )
                (faults if len(stays) == 1 else overlooked).append(fault)
    return Finding("Every stay lasts at least its minimum nights.", faults, overlooked)


def transport(plan: Booking) -> Finding:
    faults = [] if filled(plan.days[0], "transportation") else ["Day 1, transportation: there is none."]
    journeys = plan.of("transportation")
    if driven := next((item for item in journeys if mode_of(item.text) == "Self-driving"), None):
        others = [item for item in journeys if mode_of(item.text) in ("Flight", "Taxi")]
        faults += [item.fault(f"cannot be combined with self-driving on day {driven.day}") for item in others]
    return Finding("Self-driving is never mixed with a flight or a taxi.", faults)


def current_city(plan: Booking) -> Finding:
    faults, overlooked = [], []
    for item in plan.items:
        cities = cities_of(plan.days[item.day - 1])
        # On a day without travel, the official check looks for the city's letters, not for its name.
        sought: Sequence[str] = cities if len(cities) == 2 else cities[0]
        if item.slot == "transportation":
            if not all(part in item.text for part in sought):
                faults.append(item.fault(f"does not name {' and '.join(cities)}"))
            continue
        if item.slot == "accommodation":
            cities, sought = cities[-1:], sought[-1:]
        fault = item.fault(f"is not in {' or '.join(cities)}")
        if item.seen and not any(part in item.text for part in sought):
            faults.append(fault)
        elif item.city not in cities:
            overlooked.append(fault)
    return Finding("Everything is in the city of its day.", faults, overlooked)


def in_sandbox(plan: Booking) -> Finding:
    faults, overlooked = list[str](), list[str]()
    for item in plan.items:
        date = plan.request.date_of(item.day)
        if item.exists is None:
            overlooked.append(item.fault("cannot be verified without the flight table, so it counts as valid and free"))
        elif not item.exists:
            (faults if item.seen else overlooked).append(item.fault("is not in the sandbox"))
        elif date and item.rows and isinstance(flight := item.rows[0], Flight) and flight.date != date:
            overlooked.append(item.fault(f"flies on {flight.date}, not on {date}"))
    return Finding("Everything that was looked up is in the sandbox.", faults, overlooked)


def complete(plan: Booking) -> Finding:
    request, faults = plan.request, []
    written = sum(bool(day) and not day.get("current_city", "").startswith(_UNUSED_DAY) for day in plan.days)
    visited = {city for day in plan.days for city in cities_of(day)} - {request.org}
    if written != request.days:
        faults.append(f"The plan has {counted(written, 'day')}, not {request.days}.")
    if _leaves_from_elsewhere(plan):
        faults.append(f"The trip does not leave from {request.org}.")
    elif len(visited) != request.visiting_city_number:
        faults.append(f"The number of cities visited is {len(visited)}, not {request.visiting_city_number}.")
    for number, day in enumerate(plan.days, 1):
        needed = _needed(day, is_last=number == request.days)
        absent = [slot for slot in SLOTS if slot not in day or (slot in needed and not filled(day, slot))]
        faults += [f"Day {number}, {slot}: there is none." for slot in absent]
    if sum(bool(filled(day, key)) for day in plan.days for key in day) < len(SLOTS) * request.days / 2:
        faults.append("More than half of the plan is empty.")
    return Finding("Every day has the journey, meals, attraction and stay that it needs.", faults)


def _needed(day: Day, is_last: bool) -> list[str]:
    place = day.get("current_city", "")
    travels = "from " in place or "to " in place
    needed = ["transportation"] if travels else []
    if "from " not in place:
        needed += [*MEALS] if " to " in place else [*MEALS, "attraction"]
    return needed if is_last else [*needed, "accommodation"]

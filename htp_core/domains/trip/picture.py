"""A trip as a flight network, with the calendar that each hyperchain has filled."""

from contextlib import suppress
from functools import cache

from htp_core.domains.task_pictures import Division, Outlines, TripCalendar, TripCity, TripObstacle, TripTask
from htp_core.domains.trip.calendar import Calendar
from htp_core.domains.trip.outline import dates, reworded_dates
from htp_core.domains.trip.problem import Stay, read_trip
from htp_core.runs import Task, Unreadable

MOST_CITIES = 20
"""A larger network cannot be read, so the task stays text."""


def draw_task(task: Task, outlines: Outlines) -> TripTask | None:
    trip = read_trip(task.query, f"Task {task.id}")
    if len(trip.lengths) > MOST_CITIES:
        return None
    named: dict[str, str | None] = {}

    def city_of(label: str) -> str | None:
        if label not in named:
            cities = set(trip.cities_in(label))
            named[label] = cities.pop() if len(cities) == 1 else None
        return named[label]

    @cache
    def stay_of(division: Division) -> Stay | None:
        for label in division.children:
            city_of(label)
        if division.depth and division.children and (city := city_of(division.parent)):
            with suppress(Unreadable):
                return Stay(*dates(reworded_dates(division.children)[0]), city)
        return None

    calendars = {}
    for outline in outlines:
        calendar = Calendar(trip, tuple(sorted(filter(None, map(stay_of, outline.divisions)))))
        clashes = tuple(calendar.clashes())
        stuck = city_of(outline.stuck_at) if outline.stuck_at else None
        obstacle = _obstacle(calendar, stuck) if outline.dropped and not clashes else None
        calendars[outline.id] = TripCalendar(calendar.stays, clashes, obstacle)
    cities = [
        TripCity(city, length, trip.windows.get(city), [label for label in named if named[label] == city])
        for city, length in trip.lengths.items()
    ]
    flights = sorted(pair for pair in trip.flights if len(set(pair) & set(trip.lengths)) == 2)
    return TripTask(trip.days, cities, flights, calendars)


def _obstacle(calendar: Calendar, stuck: str | None) -> TripObstacle | None:
    """The city that has no place left, and by preference the one that the hyperchain got stuck at."""
    for city in sorted(calendar.waiting, key=lambda city: city != stuck):
        if not calendar.options[city]:
            placings = list(calendar.placings(city))
            needs = [[(other, city) for other in before] for _, before, _ in placings]
            needs += [[(city, other) for other in after] for _, _, after in placings]
            missing = {flight for any_of in needs if calendar.trip.flights.isdisjoint(any_of) for flight in any_of}
            tries = tuple((stay.first, stay.last) for stay, _, _ in placings)
            return TripObstacle(calendar.why_not(city), city, tries, tuple(sorted(missing)))
    if loose_end := calendar.loose_end():
        return TripObstacle(loose_end, next(iter(calendar.trip.cities_in(loose_end)), None))
    if stuck and stuck in calendar.waiting:
        stay = calendar.options[stuck][0]
        return TripObstacle(f"{stuck} still fits days {stay.first} to {stay.last}.", stuck, blocks=False)
    return None

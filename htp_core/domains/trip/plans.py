"""Trip plans as text: written in the standard wording, and read from whatever a model or a person wrote."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from htp_core.domains.trip.problem import Stay, Trip
from htp_core.files import plain_punctuation

TITLE = "Trip Plan:"

_RANGE = re.compile(
    r"(?:\bdays?:? ?|^[ |(]*)(\d{1,4}) ?(?:-+|to|through|until) ?(?:day ?)?(\d{1,4})\b(?! days)", re.IGNORECASE
)
_DAY = re.compile(r"\bday ?(\d{1,4})\b", re.IGNORECASE)
_FROM_TO = re.compile(r"\bfrom (.{1,60}?) to (.{1,60})", re.IGNORECASE)
_LONGEST_LINE = 2_000


def write_plan(stays: Sequence[Stay]) -> str:
    lines = [TITLE]
    for before, stay in zip([None, *stays], stays, strict=False):
        visit = f"Visit {stay.city}"
        if before is None:
            visit = f"Arriving in {stay.city} and visit {stay.city}"
        else:
            lines.append(f"**Day {before.last}:** Fly from {before.city} to {stay.city}.")
        lines.append(f"**Day {stay.first}-{stay.last}:** {visit} for {stay.length} day{'s' * (stay.length != 1)}.")
    return "\n".join(lines)


def stated_stays(trip: Trip, text: str) -> list[Stay]:
    """The lines that give a city a range of days. Of several drafts, it is the last of the fullest."""
    lists: list[list[Stay]] = [[]]
    for line in _lines(text):
        days, cities = _RANGE.search(line), trip.cities_in(line)
        if line.lower().endswith("plan:"):
            lists.append([])
        elif days and cities:
            route = _route(trip, line)
            stay = Stay(int(days[1]), int(days[2]), route[1] if route else cities[0])
            stays = lists[-1]
            if stays and stays[-1].city == stay.city and stays[-1].first <= stay.first <= stay.last <= stays[-1].last:
                continue  # a remark on the stay above, such as its appointment
            if stay.first == 1 and any(earlier.first == 1 for earlier in stays) and stays[-1].first > 1:
                lists.append([])
            lists[-1].append(stay)
    return max(reversed(lists), key=lambda stays: len({stay.city for stay in stays}))


def flown_stays(trip: Trip, text: str) -> list[Stay]:
    """The stays as Natural Plan's scorer sees them: from the flight lines, and the end of the last range of days."""
    flights, end = [], None
    for line in _lines(text):
        if days := _RANGE.search(line):
            end = int(days[2])
            if end == trip.days:
                break
        route = _route(trip, line)
        if route and (dates := _DAY.findall(line[: route[2]]) or _DAY.findall(line)):
            flights.append((int(dates[-1]), route[0], route[1]))
    if not flights or end is None:
        return []
    cities = [flights[0][1], *(arrival for _, _, arrival in flights)]
    changes = [1, *(day for day, _, _ in flights), end]
    return [Stay(first, last, city) for (first, last), city in zip(pairwise(changes), cities, strict=True)]


def _lines(text: str) -> Iterator[str]:
    for line in plain_punctuation(text).replace("*", "").splitlines():
        yield " ".join(line[:_LONGEST_LINE].split())


def _route(trip: Trip, line: str) -> tuple[str, str, int] | None:
    """The ends of the flight in a line, and where it is written. A city that is not the trip's keeps its name."""
    found = _FROM_TO.search(line)
    if found is None or _DAY.match(found[1]):
        return None
    start, end = trip.cities_in(found[1]), trip.cities_in(found[2])
    if not start and not end:
        return None
    return (start or [found[1]])[0], (end or [found[2].split()[0].strip(".,")])[0], found.start()

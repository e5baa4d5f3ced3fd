"""A plan as Natural Plan's scorer reads it. Each quirk is kept, so that scores compare with the published ones."""

import re
from itertools import pairwise

from htp_core.domains.trip.problem import Stay

_TRIP_LENGTH = re.compile(r"European cities for (\d+) days")
_RANGE_END = re.compile(r"\d-(\d+)")
_ROUTE = re.compile(r"(?=from (\w+) to (\w+))")
_DAY = re.compile(r"Day (\d+)")


def official_stays(text: str) -> list[Stay]:
    """The flights part the stays. The first starts on day 1, and the last ends with the last range of days."""
    announced = end = None
    flights = []
    for line in text.split("\n"):
        if found := _TRIP_LENGTH.search(line):
            announced = _number(found[1])
        if found := _RANGE_END.search(line):
            end = _number(found[1])
            if end == announced:
                break
        routes = list(_ROUTE.finditer(line))
        if routes and (days := _DAY.findall(line, 0, routes[-1].start())):
            flights.append((_number(days[-1]), routes[-1][1], routes[-1][2]))
    if not flights or end is None:
        return []
    cities = [flights[0][1], *(arrival for _, _, arrival in flights)]
    changes = [1, *(day for day, _, _ in flights), end]
    return [Stay(first, last, city) for (first, last), city in zip(pairwise(changes), cities, strict=True)]


def can_read(city: str) -> bool:
    return bool(re.fullmatch(r"\w+", city))


def _number(digits: str) -> int:
    """Python refuses thousands of digits. Cut to twelve, they still match no day."""
    return int(digits.lstrip("0")[:12] or 0)

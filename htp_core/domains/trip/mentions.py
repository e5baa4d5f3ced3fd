"""What a reply says of days and cities, line by line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from htp_core.domains.trip.layouts import plain_lines
from htp_core.domains.trip.problem import Trip

_DAYS = re.compile(
    r"(?:(?<!\d )\bdays?\W{0,5}|\bdays?\W{0,5}(?=\d{1,4}-)|^[ |(-]*(?=\d{1,4} ?(?:-|to ))"
    r"|\((?=\d{1,4}-\d{1,4}\))|: (?=\d{1,4}-\d{1,4}\W*$))(\d{1,4})"
    r"(?:(?: ?(?:-+>?|→|to|through|until|till|and|&) ?(?:day ?)?|(?:, ?\d{1,4})*, ?(?:and )?)(\d{1,4}))?\b(?! days?\b)",
    re.IGNORECASE,
)
_FROM_TO = re.compile(r"\bfrom (?!day ?\d)(.{1,60}?) to (?=(.{1,60}))", re.IGNORECASE)
_FLYING = re.compile(r"\b(?:fly|flies|flight|flying|travel|depart\w*|leave|head)\b", re.IGNORECASE)
_STATED_LENGTH = re.compile(r"\bfor \d+ days?\b", re.IGNORECASE)
_DOUBT = re.compile(r"\b(?:not|no|cannot|impossible|\w+n't|would|could|if|must|needs?)\b", re.IGNORECASE)
_PLAN_HEADING = re.compile(r"\b(?:plan|itinerary|schedule|answer|solution|summary|option|attempt)\b", re.IGNORECASE)
_REVIEW_HEADING = re.compile(r"\b(?:check|verif|valid|constraint|requirement|note|expla)", re.IGNORECASE)
_LABELS = re.compile(
    r"\b(?:city|place|location|stop|stay|visit|in|day_range|dates?|\d+ days?)\b|[\W\d_]", re.IGNORECASE
)
_ASIDE = re.compile(r"\([^()]*\)")


class Mention(NamedTuple):
    first: int
    last: int
    city: str
    """It is empty where a line has days alone."""
    origin: str = ""
    """For a flight to `city`. It is "?" if the line does not say."""
    exact: bool = False
    """The line states the stay's length too, so no flight adds a day to it."""
    listed: bool = True
    """The line starts with its days or its city, as prose does not."""
    flown: bool = False
    """The line speaks of a flight. Two cities on one day may stand in either order."""


class Passage(NamedTuple):
    mentions: list[Mention]
    is_review: bool = False
    """Its heading says that it checks or explains a plan."""


def passages(trip: Trip, text: str) -> list[Passage]:
    """The mentions under each heading. A line with only a city, or only days, lends it to the lines below."""
    found = [Passage([])]
    city_above = days_above = ""
    for line in plain_lines(trip, text):
        days, cities = _DAYS.search(line), trip.cities_in(line)
        if not days and not cities:
            is_plan, is_review = _PLAN_HEADING.search(line), _REVIEW_HEADING.search(line)
            if (line.endswith(":") or line.startswith("#")) and (is_plan or is_review):
                found.append(Passage([], not is_plan))
                city_above = days_above = ""
            continue
        if days and not cities and city_above:
            line = f"{city_above}: {line}"
        elif days and not cities and not _LABELS.sub("", _DAYS.sub("", line)):
            days_above = f"Day {days[1]}-{days[2]}" if days[2] else f"Day {days[1]}"
        elif days:
            days_above = ""
        elif days_above:
            if found[-1].mentions and not found[-1].mentions[-1].city:
                found[-1].mentions.pop()
            line, days_above = f"{days_above}: {line}", "" if "-" in days_above else days_above
        elif len(cities) == 1 and len(_LABELS.sub("", line)) <= len(cities[0]):
            city_above = cities[0]
        found[-1].mentions.extend(_line_mentions(trip, line))
    return found


def _line_mentions(trip: Trip, line: str) -> Iterator[Mention]:
    if _DAYS.search(outside := _ASIDE.sub("", line)) and trip.cities_in(outside):
        line = outside
    marks = list(_DAYS.finditer(line))
    if not marks:
        return
    lead, cities = line[: marks[0].start()], trip.cities_in(line)
    city_leads = bool(trip.cities_in(lead))
    listed = len(_LABELS.sub("", lead)) <= (len(cities[0]) if city_leads else 0)
    if not listed and not any(mark[2] for mark in marks) and _DOUBT.search(line):
        return
    if len(set(cities)) == 1 and len(marks) == 2 and not marks[0][2] and not marks[1][2]:
        yield Mention(int(marks[0][1]), int(marks[1][1]), cities[0], listed=listed)  # arrive on day 3, leave on day 5
        return
    cuts = [mark.end() for mark in marks[:-1]] if city_leads else [mark.start() for mark in marks[1:]]
    for mark, start, end in zip(marks, [0, *cuts], [*cuts, None], strict=True):
        part, first = line[start:end], int(mark[1])
        origin, arrival = _route(trip, part)
        named = trip.cities_in(part)
        if mark[2]:
            # In "Day 2-4: fly from A to B and stay", the days are B's.
            before = trip.cities_in(_FLYING.split(_FROM_TO.split(part)[0])[0])
            city = next(filter(None, [*before, arrival, *named]), "")
            if city or (listed and not start):
                yield Mention(first, int(mark[2]), city, "", bool(_STATED_LENGTH.search(part)), listed)
        elif origin:
            flown = bool(_FLYING.search(part) or _FROM_TO.search(part))
            yield Mention(first, first, arrival, origin, listed=listed, flown=flown)
        elif listed and not (start and marks[0][2]) and (named or not start):
            yield Mention(first, first, next(iter(named), ""))


def _route(trip: Trip, text: str) -> tuple[str, str]:
    """The ends of the flight in a text, if it has one. A city that is not the trip's keeps its name."""
    for found in _FROM_TO.finditer(text):
        start, end = trip.cities_in(found[1]), trip.cities_in(found[2])
        stranger = re.findall(r"^[A-Z]\w+", found[2]) if start else []
        if end or stranger:
            return (start or ["?"])[0], (end or stranger)[0]
    cities = list(dict.fromkeys(trip.cities_in(text)))
    came_from = trip.cities_in(" ".join(re.split(r"\bfrom\b", text, maxsplit=1)[1:]))
    if len(cities) > 1:
        return (cities[1], cities[0]) if came_from[:1] == [cities[1]] else (cities[0], cities[1])
    if cities and _FLYING.search(text) and trip.cities_in(" ".join(re.split(r"\bto\b", text, maxsplit=1)[1:])):
        return "?", cities[0]
    return "", ""

"""A trip to plan, and reading it from a task's text. The day of a flight counts for both of its cities."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from htp_core import limits
from htp_core.errors import InputError
from htp_core.files import check_length, folded, plain_punctuation

_FLIGHTS = re.compile(r"direct flights ?:", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<!\b[SFM]t)[.!](?: |$)", re.IGNORECASE)  # not in St. Louis or Ft. Worth
_WINDOW = re.compile(r"\bdays? (\d{1,9}) ?(?:and|to|until|-) ?(?:day )?(\d{1,9})\b|\bon day (\d{1,9})\b", re.IGNORECASE)
_LENGTH = re.compile(r"\b(\d{1,9}) days?\b", re.IGNORECASE)


class Stay(NamedTuple):
    first: int
    last: int
    city: str

    @property
    def length(self) -> int:
        return self.last - self.first + 1


@dataclass(frozen=True)
class Trip:
    days: int
    lengths: Mapping[str, int]
    """The days to spend in each city."""
    windows: Mapping[str, tuple[int, int]]
    """The first and last day of the appointment, for the cities that have one."""
    flights: frozenset[tuple[str, str]]
    """From and to. A flight that goes both ways is here twice."""

    def stay(self, city: str, first: int) -> Stay:
        return Stay(first, first + self.lengths[city] - 1, city)

    def keeps_appointment(self, stay: Stay) -> bool:
        """The stay covers the appointment's days, or lies within them if they are more than it has."""
        first, last = self.windows.get(stay.city, (stay.first, stay.last))
        shared = min(stay.last, last) - max(stay.first, first) + 1
        return shared >= min(self.lengths.get(stay.city, 1), last - first + 1)

    def cities_in(self, text: str) -> list[str]:
        return self._gazetteer.find(text)

    @cached_property
    def _gazetteer(self) -> "_Gazetteer":
        return _Gazetteer(self.lengths)


class _Gazetteer:
    """Finds cities in text, in any letter case and with or without accents."""

    def __init__(self, cities: Iterable[str]) -> None:
        self._cities = {folded(city): city for city in cities}
        names = "|".join(map(re.escape, sorted(self._cities, key=len, reverse=True)))
        self._names = re.compile(rf"(?<![^\W_])(?:{names})(?![^\W_])")

    def find(self, text: str) -> list[str]:
        return [self._cities[name] for name in self._names.findall(folded(text))]


def read_trip(text: str, place: str) -> Trip:
    """Sentences are read by the cities and days that they name, whatever their wording."""
    check_length(text, limits.TASK_CHARACTERS, place)
    wishes, *rest = _FLIGHTS.split(plain_punctuation(text))
    if not rest:
        raise InputError(f"{place}: found no list after 'direct flights:', so this is not a trip task.")
    listed = re.split(r"\n\s*\n", rest[-1].strip())[0]
    pairs = _flights(_sentences(listed)[0], place)
    gazetteer = _Gazetteer(city for pair in pairs for city in pair)
    flights = frozenset((gazetteer.find(start)[0], gazetteer.find(end)[0]) for start, end in pairs)

    days, lengths, windows = None, dict[str, int](), dict[str, tuple[int, int]]()
    for sentence in _sentences(wishes):
        # "A nice show in Split" names one city: the last.
        cities, window, length = gazetteer.find(sentence), _WINDOW.search(sentence), _LENGTH.search(sentence)
        if cities and length:
            lengths[cities[-1]] = int(length[1])
        elif length and days is None:
            days = int(length[1])
        elif (length and int(length[1]) != days) or (window and not cities):
            raise InputError(f"{place}: '{sentence[:100]}' names no city that has a flight.")
        if cities and window:
            span = [int(day) for day in window.groups() if day] + list(windows.get(cities[-1], ()))
            windows[cities[-1]] = (min(span), max(span))
    return _valid(Trip(days or 0, lengths, windows, flights), place)


def _sentences(text: str) -> list[str]:
    return _SENTENCE_END.split(" ".join(text.split()))


def _flights(listed: str, place: str) -> list[tuple[str, str]]:
    pairs = []
    for item in filter(None, map(str.strip, re.split("[,;]", listed))):
        if one_way := re.fullmatch(r"from (\w.{0,60}?) to (\w.{0,60})", item, re.IGNORECASE):
            pairs.append((one_way[1], one_way[2]))
        elif both := re.fullmatch(r"(\w.{0,60}?) and (\w.{0,60})", item, re.IGNORECASE):
            pairs += [(both[1], both[2]), (both[2], both[1])]
        else:
            raise InputError(f"{place}: '{item[:60]}' is not a flight. Write 'A and B', or 'from A to B'.")
    if not pairs:
        raise InputError(f"{place}: the list of direct flights is empty.")
    if len({city for pair in pairs for city in pair}) > limits.CITIES:
        raise InputError(f"{place}: more cities than the limit of {limits.CITIES}.")
    return pairs


def _valid(trip: Trip, place: str) -> Trip:
    if not 1 <= trip.days <= limits.DAYS:
        raise InputError(f"{place}: the text must say how many days the trip lasts, from 1 to {limits.DAYS}.")
    if not trip.lengths:
        raise InputError(f"{place}: the text does not say how many days to spend in any city.")
    for city in (*trip.lengths, *trip.windows):
        if trip.lengths.get(city, 0) < 1:
            raise InputError(f"{place}: the text does not say how many days to spend in {city}.")
    if (needed := sum(length - 1 for length in trip.lengths.values()) + 1) != trip.days:
        raise InputError(
            f"{place}: the stays add up to {needed} days, with each flight day counted for both cities, "
            f"and the trip has {trip.days}."
        )
    return trip

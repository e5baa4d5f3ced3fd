"""Reading cities and dates off an outline, whoever wrote its labels."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from htp_core.domains.trip.problem import Stay, Trip
from htp_core.files import plain_punctuation
from htp_core.methods.htp import ROOT, Hyperchain
from htp_core.runs import Unreadable

_DATES = re.compile(r"day (\d{1,4}) to (?:day )?(\d{1,4})", re.IGNORECASE)
_RANGE = re.compile(r"(?<!\d)(\d{1,4}) ?(?:-+|to|through|until) ?(?:day ?)?(\d{1,4})(?!\d)", re.IGNORECASE)
_ONE_DAY = re.compile(r"(?:day ?)?(\d{1,4})", re.IGNORECASE)


class Reader:
    """Labels were read this way when they were given, so those in an outline never raise."""

    def __init__(self, trip: Trip) -> None:
        self.trip = trip
        self.city = lru_cache(maxsize=None)(self._city)

    def _city(self, label: str) -> str:
        cities = set(self.trip.cities_in(label))
        if len(cities) != 1:
            raise Unreadable(f"[{label}] must be one city from: {', '.join(self.trip.lengths)}.")
        return cities.pop()

    def group(self, chain: Hyperchain, node: int) -> list[str]:
        """The cities that belong under one of the two groups."""
        fixed = node == chain.children(ROOT)[0]
        return [city for city in self.trip.lengths if (city in self.trip.windows) == fixed]

    def stay(self, chain: Hyperchain, node: int) -> Stay | None:
        """A city's stay, if it has its dates."""
        children = chain.children(node)
        return Stay(*dates(chain.label(children[0])), self.city(chain.label(node))) if children else None

    def stays(self, chain: Hyperchain) -> tuple[Stay, ...]:
        return tuple(sorted(stay for node in city_nodes(chain) if (stay := self.stay(chain, node))))


def is_group(chain: Hyperchain, node: int) -> bool:
    return chain.parent(node) == ROOT


def city_nodes(chain: Hyperchain) -> Iterator[int]:
    for group in chain.children(ROOT):
        yield from chain.children(group)


def dates(label: str) -> tuple[int, int]:
    found = _DATES.fullmatch(label)
    if found is None or int(found[1]) > int(found[2]):
        raise Unreadable(f"[{label}] must give a first and a last day in figures, as in [day 3 to 7].")
    return int(found[1]), int(found[2])


def reworded_dates(labels: Sequence[str]) -> Sequence[str]:
    """One range in the library's wording, from "7-9", "Rome: days 7 through 9", or each of its days in turn."""
    if found := _RANGE.findall(plain_punctuation(" ".join(labels))):
        return [f"day {first} to {last}" for first, last in dict.fromkeys(found)]
    days = [int(day[1]) for label in labels if (day := _ONE_DAY.fullmatch(label))]
    in_turn = days and len(days) == len(labels) and days == list(range(days[0], days[0] + len(days)))
    return [f"day {days[0]} to {days[-1]}"] if in_turn else labels


def dates_label(stay: Stay) -> str:
    return f"day {stay.first} to {stay.last}"

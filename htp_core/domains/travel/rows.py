"""The benchmark's table rows, which are the same in its database and in a task's reference information."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any, TypeVar

from pydantic import ValidationError

from htp_core.domains.travel.sandbox import Flight, Place, Restaurant, Road, Stay
from htp_core.errors import InputError
from htp_core.files import column_name
from htp_core.files.tables import plain_number
from htp_core.runs import describe
from htp_core.runs.events.base import Frozen

Row = TypeVar("Row", bound=Frozen)

COLUMNS: dict[type[Frozen], dict[str, str]] = {
    Place: {"name": "name", "city": "city"},
    Restaurant: {"name": "name", "city": "city", "price": "average_cost", "cuisines": "cuisines"},
    Stay: {
        "name": "name",
        "city": "city",
        "price": "price",
        "room_type": "room_type",
        "house_rules": "house_rules",
        "minimum_nights": "minimum_nights",
        "occupancy": "maximum_occupancy",
    },
    Flight: {
        "number": "flight_number",
        "start": "origincityname",
        "end": "destcityname",
        "date": "flightdate",
        "price": "price",
        "leaves": "deptime",
        "lands": "arrtime",
    },
}
"""For each kind of row, the benchmark's column for each of its fields."""

_EMPTY = {"", "nan", "NaN", "N/A", "None"}
_NUMBERS = ("price", "average_cost", "minimum_nights", "maximum_occupancy")
_DISTANCE = re.compile(r"\s*(\d[\d,]*(?:\.\d+)?) ?km\s*")


def read_rows(
    kind: type[Row], records: Iterable[tuple[int, Mapping[str, Any]]], place: Callable[[int], str]
) -> list[Row]:
    """The numbered records that have no empty cell, since the benchmark drops the others."""
    rows, named = [], cache(column_name)
    for number, record in records:
        cells = {named(str(column)): str(cell).strip() for column, cell in record.items() if column}
        if not _EMPTY.isdisjoint(cells.values()):
            continue
        cells |= {column: plain_number(cells[column]) for column in _NUMBERS if column in cells}
        try:
            rows.append(kind.model_validate({field: cells[column] for field, column in COLUMNS[kind].items()}))
        except KeyError as error:
            raise InputError(f"{place(number)}: the column {error} is missing.") from error
        except ValidationError as error:
            raise InputError(f"{place(number)}: {describe(error)}.") from error
    return rows


def read_road(start: str, end: str, duration: str, distance: str) -> Road | None:
    """None for a drive that is unknown, or that takes a day or more."""
    km = _DISTANCE.fullmatch(distance)
    if km is None or not duration.strip() or "day" in duration:
        return None
    return Road(start=start.strip(), end=end.strip(), duration=duration.strip(), km=float(km[1].replace(",", "")))

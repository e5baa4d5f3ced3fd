"""The benchmark's database folder."""

import csv
from collections.abc import Collection
from functools import lru_cache
from pathlib import Path

from htp_core.domains.travel.rows import COLUMNS, Row, read_road, read_rows
from htp_core.domains.travel.sandbox import Flight, Place, Restaurant, Sandbox, Stay
from htp_core.errors import InputError
from htp_core.files import column_name, read_table, read_text

_TABLES = (
    "background/citySet_with_states.txt",
    "restaurants/clean_restaurant_2022.csv",
    "accommodations/clean_accommodations_2022.csv",
    "attractions/attractions.csv",
    "googleDistanceMatrix/distance.csv",
)
_FLIGHT_TABLE = "flights/clean_Flights_2022.csv"


def load_database(folder: Path) -> Sandbox:
    """Every table but the flights, read again only after a file has changed."""
    paths = tuple(_root(folder) / table for table in _TABLES)
    for table, path in zip(_TABLES, paths, strict=True):
        if not path.is_file():
            raise InputError(f"{folder}: this is not TravelPlanner's database folder, as it has no {table}.")
    return _load(paths, tuple(path.stat().st_mtime_ns for path in paths))


def load_flights(folder: Path, legs: Collection[tuple[str, str]]) -> list[Flight] | None:
    """The flights between these pairs of cities, or None if the folder has no flight table.

    The table has millions of rows and is past the limit on a file's size, so it is sifted as it is read.
    """
    path = _root(folder) / _FLIGHT_TABLE
    if not path.is_file():
        return None
    try:
        with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
            reader = csv.reader(file)
            header = [column_name(cell) for cell in next(reader, [])]
            if missing := [column for column in COLUMNS[Flight].values() if column not in header]:
                raise InputError(f"{path.name}, line 1: the column '{missing[0]}' is missing.")
            start, end = header.index("origincityname"), header.index("destcityname")
            records = (
                (reader.line_num, dict(zip(header, cells, strict=True)))
                for cells in reader
                if len(cells) == len(header) and (cells[start], cells[end]) in legs
            )
            return read_rows(Flight, records, lambda line: f"{path.name}, line {line}")
    except (OSError, csv.Error) as error:
        raise InputError(f"{path}: cannot be read ({error}).") from error


def _root(folder: Path) -> Path:
    """The download unpacks to a folder that holds `database`, and either may be given."""
    return folder / "database" if (folder / "database").is_dir() else folder


@lru_cache(maxsize=2)
def _load(paths: tuple[Path, ...], _changed: tuple[int, ...]) -> Sandbox:
    cities, restaurants, stays, attractions, distances = paths
    columns = ("origin", "destination", "duration", "distance")
    roads = (read_road(*(cells[column] for column in columns)) for _, cells in read_table(distances, columns))
    return Sandbox(
        states=_states(cities),
        restaurants=_table(Restaurant, restaurants),
        stays=_table(Stay, stays),
        attractions=_table(Place, attractions),
        roads=tuple(road for road in roads if road),
        flights=None,
    )


def _table(kind: type[Row], path: Path) -> tuple[Row, ...]:
    records = read_table(path, list(COLUMNS[kind].values()))
    return tuple(read_rows(kind, records, lambda line: f"{path.name}, line {line}"))


def _states(path: Path) -> dict[str, str]:
    states = {}
    for number, line in enumerate(read_text(path).splitlines(), 1):
        city, tab, state = line.strip().partition("\t")
        if tab:
            states[city.strip()] = state.strip()
        elif city:
            raise InputError(f"{path.name}, line {number}: expected a city, a tab and its state.")
    return states

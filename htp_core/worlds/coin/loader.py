"""Users' own Coin Collector problems. docs/commitment.md gives the format."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from htp_core import limits
from htp_core.commitment import connection, exits_of, key, turned
from htp_core.files import Unusable, usable
from htp_core.runs import Task
from htp_core.runs.events.episodes import Fact, Prior
from htp_core.worlds.coin.problem import COIN, Problem, to_tasks
from htp_core.worlds.grid import OFFSETS, cells_from
from htp_core.worlds.loading import Entry, Name, check_connected, check_distinct, one_of, read_problems

Chance = Annotated[float, Field(ge=0, le=1)]


class _Written(Entry):
    id: Name | None = None
    rooms: tuple[Name, ...] = Field(min_length=2, max_length=limits.NAMES)
    start: Name
    coin: Name
    connections: list[tuple[Name, Name, Name]] = Field(max_length=4 * limits.NAMES)
    priors: list[tuple[Name, Name, Name, Chance]] = Field(default=[], max_length=4 * limits.NAMES)


def load(path: Path) -> list[Task | Unusable]:
    problems = read_problems(path, _read)
    tasks = iter(to_tasks(dict(usable(problems)), path.name, count_exits=False))
    return [each if isinstance(each, Unusable) else next(tasks) for each in problems]


def _read(record: Any) -> tuple[str | None, Problem]:
    written = _Written.model_validate(record)
    rooms = written.rooms
    check_distinct([*rooms, COIN, *OFFSETS])
    connections: tuple[Fact, ...] = ()
    for statement in written.connections:
        fact = _statement(rooms, *statement)
        if fact not in connections and turned(fact) not in connections:
            if fact.subject in exits_of(connections).get(fact.place, {}):
                raise ValueError(f"'{fact.place}' and '{fact.subject}' are connected in two different directions")
            connections += (fact,)
    check_connected(rooms, connections)
    cells_from(rooms[0], exits_of(connections))
    priors = tuple(Prior(fact=_statement(rooms, *prior[:3]), chance=prior[3]) for prior in written.priors)
    start, coin = one_of(rooms, written.start, "start"), one_of(rooms, written.coin, "coin")
    return written.id, Problem(rooms, start, coin, connections, priors)


def _statement(rooms: tuple[str, ...], start: str, way: str, end: str) -> Fact:
    where = f"in [{start}, {way}, {end}],"
    direction = next((direction for direction in OFFSETS if key(way) in (direction, direction[0])), None)
    if direction is None:
        raise ValueError(f"{where} the middle entry must be one of: {', '.join(OFFSETS)}")
    if key(start) == key(end):
        raise ValueError(f"{where} a room is connected to itself")
    return connection(one_of(rooms, start, f"{where} a room"), one_of(rooms, end, f"{where} a room"), direction)

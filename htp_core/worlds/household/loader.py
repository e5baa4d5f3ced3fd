"""Users' own household problems. docs/commitment.md gives the format."""

from pathlib import Path
from typing import Any

from pydantic import Field

from htp_core import limits
from htp_core.commitment import connection, turned
from htp_core.files import Unusable
from htp_core.runs import Task
from htp_core.runs.events.episodes import Fact, Receptacle
from htp_core.worlds.household.problem import Hidden, Problem, to_task
from htp_core.worlds.loading import Entry, Name, check_connected, check_distinct, one_of, read_problems


class _WrittenReceptacle(Entry):
    name: Name
    room: Name
    opens: bool = False
    contents: tuple[Name, ...] = Field(default=(), max_length=limits.NAMES)


class _Written(Entry):
    id: Name | None = None
    rooms: tuple[Name, ...] = Field(min_length=2, max_length=limits.NAMES)
    connections: list[tuple[Name, Name]] = Field(max_length=4 * limits.NAMES)
    receptacles: list[_WrittenReceptacle] = Field(min_length=2, max_length=limits.NAMES)
    start: Name
    item: Name
    target: Name


def load(path: Path) -> list[Task | Unusable]:
    return [each if isinstance(each, Unusable) else to_task(*each, path.name) for each in read_problems(path, _read)]


def _read(record: Any) -> tuple[str | None, Problem]:
    written = _Written.model_validate(record)
    rooms = written.rooms
    names = [receptacle.name for receptacle in written.receptacles]
    objects = [item for receptacle in written.receptacles for item in receptacle.contents]
    check_distinct([*rooms, *names, *objects])
    connections: tuple[Fact, ...] = ()
    for pair in written.connections:
        start, end = (one_of(rooms, room, "a room in connections") for room in pair)
        if (fact := connection(start, end)) not in connections and turned(fact) not in connections:
            connections += (fact,)
    check_connected(rooms, connections)
    receptacles = tuple(
        Receptacle(name=r.name, room=one_of(rooms, r.room, f"the room of {r.name}"), opens=r.opens, contents=r.contents)
        for r in written.receptacles
    )
    house = Hidden(connections=connections, receptacles=receptacles)
    item, target = one_of(objects, written.item, "item"), one_of(names, written.target, "target")
    if house.holder_of(item).name == target:
        raise ValueError(f"'{item}' is in '{target}' already, so there is nothing to do")
    return written.id, Problem(rooms, house, one_of(rooms, written.start, "start"), item, target)

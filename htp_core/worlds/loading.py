"""What the two worlds' problem files have in common."""

from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints, model_validator

from htp_core import limits
from htp_core.commitment import exits_of, is_reserved, key, walks_from
from htp_core.errors import InputError
from htp_core.files import Unusable, column_name, parse_rows, read_data, some_usable
from htp_core.runs import describe
from htp_core.runs.events.episodes import Fact

SET_SIZE = 100

Name = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=60),
    AfterValidator(lambda name: " ".join(name.split())),
]
P = TypeVar("P")


class Entry(BaseModel):
    """A part of a user's file. Keys may be in any letter case. A misspelt one is an error, and any other is ignored."""

    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _plain_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        given = {column_name(name): value for name, value in data.items()}
        strange = [name for name in given if name not in cls.model_fields]
        # A missing key that has a default would change the problem unnoticed. A missing id changes nothing.
        for field in (name for name, info in cls.model_fields.items() if not info.is_required()):
            alike = [name for name in strange if name.startswith(field.removesuffix("s"))]
            if field not in (*given, "id") and (alike := alike or get_close_matches(field, strange, cutoff=0.8)):
                raise ValueError(f"the key '{alike[0][:60]}' is not known. If it means '{field}', spell it so")
        return given


def read_problems(path: Path, read: Callable[[Any], tuple[str | None, P]]) -> list[tuple[str, P] | Unusable]:
    """A file's problems with their own id, or else their number from 1."""
    records = parse_rows(read_data(path), path.name)
    if not 1 <= len(records) <= limits.PROBLEMS:
        raise InputError(f"{path.name}: holds {len(records):,} problems, and must hold 1 to {limits.PROBLEMS:,}.")
    problems: list[tuple[str, P] | Unusable] = []
    ids = set()
    for number, record in enumerate(records, 1):
        if isinstance(record, Unusable):
            problems.append(record)
            continue
        try:
            if not isinstance(record, dict):
                raise ValueError("it must be a JSON object")
            own_id, problem = read(record)
            if (id := own_id or str(number)) in ids:
                raise ValueError(f"the id '{id}' is used twice")
        except ValueError as error:
            given = record.get("id") if isinstance(record, dict) else None
            problems.append(Unusable(str(given or number), f"{path.name}, problem {number}: {describe(error)}."))
        else:
            ids.add(id)
            problems.append((id, problem))
    return some_usable(problems)


def check_distinct(names: Iterable[str]) -> None:
    seen: dict[str, str] = {}
    for name in names:
        if not key(name) or is_reserved(name) or not name.isprintable():
            raise ValueError(f"{name!r} cannot be a name, since it could not be told apart in an action")
        if key(name) in seen:
            raise ValueError(f"the names '{seen[key(name)]}' and '{name}' cannot be told apart")
        seen[key(name)] = name


def one_of(names: Sequence[str], name: str, role: str) -> str:
    """The name as its list spells it."""
    found = next((listed for listed in names if key(listed) == key(name)), None)
    if found is None:
        raise ValueError(f"{role} is '{name}', which is not one of: {', '.join(names)}")
    return found


def check_listed(names: Sequence[str], used: Iterable[str], kind: str) -> None:
    """For a task in a run file, where each name must be spelled exactly as in its list."""
    if not 2 <= len(set(names)) == len(names) <= limits.NAMES:
        raise ValueError(f"it must list 2 to {limits.NAMES} {kind}, each once")
    if strange := set(used) - set(names):
        raise ValueError(f"'{min(strange)}' is not one of its {kind}")


def check_connected(rooms: Sequence[str], connections: tuple[Fact, ...]) -> None:
    for fact in connections:
        if fact.subject == fact.place:
            raise ValueError(f"'{fact.place}' is connected to itself")
    reached = walks_from(rooms[0], exits_of(connections))
    for room in rooms:
        if room not in reached:
            raise ValueError(f"no connections lead from '{rooms[0]}' to '{room}'")

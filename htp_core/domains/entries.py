"""The entries of a benchmark's file, however they are held, each with its id."""

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from htp_core import limits
from htp_core.domains.domain import Scored
from htp_core.errors import InputError
from htp_core.files import Unusable, attempt, check_length, is_json_like, parse_rows, read_data, required, some_usable
from htp_core.runs import Task, load_run
from htp_core.runs.events.pictures import Picture

_ID_FIELDS = ("instance_id", "id", "task_id", "task")
_PANDAS_INDEX = "__index_level_0__"

T = TypeVar("T")


@dataclass(frozen=True)
class Entry:
    id: str
    """The file's own id, else the row from 1."""
    fields: dict[str, Any]
    """With names in lower case."""
    file: str
    heading: Mapping[str, Any] = field(default_factory=dict)
    """What the file says of all its `instances`."""
    is_plan_file: bool = False
    """The whole file is the text of one plan."""

    @property
    def place(self) -> str:
        return f"{self.file}, task {self.id}"

    def text(self, name: str) -> str:
        """A field as text. A list is one item a line, and a missing field is empty."""
        value = self.fields.get(name)
        items = value if isinstance(value, list) else [] if value is None else [value]
        if not all(isinstance(item, str | int) for item in items):
            raise InputError(f"{self.place}: '{name}' must be text, or a list of lines.")
        text = "\n".join(map(str, items))
        check_length(text, limits.REPLY_CHARACTERS, f"{self.place}, '{name}'")
        return text

    def task_in(self, domain: str, tasks: Mapping[str, Task | Unusable], tasks_file: Path | None) -> Task:
        """The task that this entry holds a plan for. A line of `htp plan --json` names a run, which states it."""
        if tasks_file is None and os.path.isfile(self.text("run")):  # noqa: PTH113 (Path raises on an overlong name)
            task = load_run(Path(self.text("run"))).header.task
            if task.domain != domain:
                raise InputError(f"{self.place}: this is a plan for {task.domain}, not for {domain}.")
            return task
        if tasks_file is None:
            raise InputError(f"{self.place}: the task is not stated. Name the file of tasks with --tasks.")
        if self.is_plan_file:
            return required(tasks[id_for_plan_file(self.file, list(tasks), tasks_file.name)])
        if self.id not in tasks:
            raise InputError(f"{self.place}: {tasks_file.name} has no task with this id.")
        return required(tasks[self.id])


@dataclass(frozen=True, kw_only=True)
class Judged(Scored):
    """A verdict with all that it was reached from, so that an importer can make a run of it."""

    entry: Entry
    stated: Task
    plan: str
    picture: Picture | None


def read_entries(path: Path) -> list[Entry | Unusable]:
    """From a list, JSON Lines, Parquet, an object with a list of `instances` or of entries by id, or one entry."""
    return _entries(read_data(path), path.name)


def read_plans(path: Path) -> list[Entry | Unusable]:
    """The same, or the one plan that is a file's whole text."""
    text = read_data(path)
    if is_plan_file(path, text):
        return [Entry(path.name.split(".")[0], {"plan": text}, path.name, is_plan_file=True)]
    return _entries(text, path.name)


def is_plan_file(path: Path, text: str) -> bool:
    named_as_records = {".json", ".jsonl", ".csv", ".tsv"} & set(map(str.lower, path.suffixes))
    return bool(text.strip()) and not named_as_records and not is_json_like(text)


def id_for_plan_file(name: str, ids: Sequence[str], tasks_file: str) -> str:
    """The only task, or the one that the file is named after: `p1.plan` and `p1.pddl.soln` are for `p1`."""
    named = ids if len(ids) == 1 else [id for id in ids if f"{name}.".startswith(f"{id}.")]
    if not named:
        raise InputError(
            f"{name}: this is one plan, and {tasks_file} has several tasks. "
            f"Give its task alone, or name the file after the task's id, as in {ids[0]}.txt."
        )
    return max(named, key=len)


def each_of(entries: Sequence[Entry | Unusable], read: Callable[[Entry], T]) -> list[T | Unusable]:
    return some_usable([each if isinstance(each, Unusable) else attempt(each.id, read, each) for each in entries])


def with_unasked(scored: Sequence[T | Unusable], tasks: Iterable[object]) -> list[T | Unusable]:
    """The verdicts, and then the unusable tasks that no plan was for."""
    named = {each.cause for each in scored if isinstance(each, Unusable)}
    others = (task for task in tasks if isinstance(task, Unusable) and task.cause not in named)
    return [*scored, *(replace(task, asked=False) for task in others)]


def check_finished(fields: Mapping[str, Any], place: str) -> None:
    """A line of `htp plan --json` for a run that a server or the user stopped is no failure of the model."""
    if {"run", "status", "success"} <= fields.keys() and fields["success"] is None and not fields.get("plan"):
        raise InputError(f"{place}: its run is not finished, so there is no plan to judge yet.")


def _entries(text: str, name: str) -> list[Entry | Unusable]:
    return entries_in(parse_rows(text, name), name)


def entries_in(rows: Sequence[Any], name: str) -> list[Entry | Unusable]:
    heading: dict[str, Any] = {}
    if len(rows) == 1 and isinstance(rows[0], dict) and "instances" in (top := _lowered(rows[0])):
        instances, heading = top.pop("instances"), top
        rows = instances if isinstance(instances, list) else [instances]
    entries: list[Entry | Unusable] = []
    for number, row in enumerate(rows, 1):
        if not isinstance(row, dict):
            cause = f"{name}, row {number}: expected a JSON object with a task or a plan."
            entries.append(row if isinstance(row, Unusable) else Unusable(str(number), cause))
            continue
        for key, record in row.items() if _is_by_id(row) else [(None, row)]:
            if not isinstance(record, dict):
                entries.append(Unusable(str(key), f"{name}, task {key}: expected a JSON object with a task or a plan."))
                continue
            fields = _lowered(record)
            index = fields.get(_PANDAS_INDEX)
            own = first_id([key, *map(fields.get, _ID_FIELDS), index if isinstance(index, str) else None])
            entries.append(Entry(own or str(number), fields, name, heading))
    if not entries:
        raise InputError(f"{name}: there is no task in it.")
    return some_usable(entries)


def _is_by_id(row: Mapping[str, Any]) -> bool:
    """Its values are entries, though some may be broken. An entry itself has an id, a query or a plan."""
    objects = sum(isinstance(value, dict) for value in row.values())
    is_entry = {*_ID_FIELDS, "query", "prompt_0shot", "plan", "response"} & _lowered(row).keys()
    return objects > 0 and (objects == len(row) or not is_entry)


def _lowered(record: Mapping[str, Any]) -> dict[str, Any]:
    return {name.strip().lower(): value for name, value in record.items()}


def first_id(cells: Iterable[object]) -> str | None:
    """The first cell that can be an id. pandas writes the id 7 as `7.0` if its column has a gap."""
    ids = (str(cell).strip() for cell in cells if isinstance(cell, str | int | float))
    return next((re.sub(r"^(\d+)\.0$", r"\1", id) for id in ids if id not in ("", "nan")), None)


def with_unique_ids(tasks: Sequence[Task | Unusable]) -> list[Task | Unusable]:
    """Files that were joined repeat their ids. The second `7` becomes `7-2`."""
    unique: dict[str, Task | Unusable] = {}
    copies: dict[str, int] = {}
    for task in tasks:
        id = task.id
        while id in unique:
            copies[task.id] = copies.get(task.id, 1) + 1
            id = f"{task.id}-{copies[task.id]}"
        unique[id] = replace(task, id=id) if isinstance(task, Unusable) else task.model_copy(update={"id": id})
    return list(unique.values())

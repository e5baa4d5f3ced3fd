"""The entries of a benchmark's JSON file, however they are held, each with its id."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from htp_core import limits
from htp_core.errors import InputError
from htp_core.files import check_length, read_records
from htp_core.runs import Task, load_run

_ID_FIELDS = ("instance_id", "id", "task_id", "task")


@dataclass(frozen=True)
class Entry:
    id: str
    """The file's own id, else the row from 1."""
    fields: dict[str, Any]
    """With names in lower case."""
    file: str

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

    def task_in(self, domain: str, tasks: dict[str, Task], tasks_file: Path | None) -> Task:
        """The task that this entry holds a plan for. A line of `htp plan --json` names a run, which states it."""
        if tasks_file is None and os.path.isfile(self.text("run")):  # noqa: PTH113 (Path raises on an overlong name)
            task = load_run(Path(self.text("run"))).header.task
            if task.domain != domain:
                raise InputError(f"{self.place}: this is a plan for {task.domain}, not for {domain}.")
            return task
        if tasks_file is None:
            raise InputError(f"{self.place}: the task is not stated. Name the file of tasks with --tasks.")
        if self.id not in tasks:
            raise InputError(f"{self.place}: {tasks_file.name} has no task with this id.")
        return tasks[self.id]


def read_entries(path: Path) -> list[Entry]:
    """From a list, JSON Lines, an object with a list of `instances`, an object of entries by id, or one entry."""
    document = read_records(path)
    if isinstance(document, dict):
        document = next((value for key, value in document.items() if key.lower() == "instances"), document)
    rows = document if isinstance(document, list) else [document]
    entries = []
    for number, row in enumerate(rows, 1):
        if not isinstance(row, dict):
            raise InputError(f"{path.name}, row {number}: expected a JSON object with a task or a plan.")
        by_id = row and all(isinstance(value, dict) for value in row.values())
        for key, record in row.items() if by_id else [(None, row)]:
            fields = {name.strip().lower(): value for name, value in record.items()}
            own = first_id([key, *map(fields.get, _ID_FIELDS)])
            entries.append(Entry(own or str(number), fields, path.name))
    if not entries:
        raise InputError(f"{path.name}: there is no task in it.")
    return entries


def first_id(cells: Iterable[object]) -> str | None:
    """The first cell that can be an id. pandas writes the id 7 as `7.0` if its column has a gap."""
    ids = (str(cell).strip() for cell in cells if isinstance(cell, str | int | float))
    return next((re.sub(r"^(\d+)\.0$", r"\1", id) for id in ids if id not in ("", "nan")), None)


def with_unique_ids(tasks: Sequence[Task]) -> list[Task]:
    """Files that were joined repeat their ids. The second `7` becomes `7-2`."""
    unique: dict[str, Task] = {}
    copies: dict[str, int] = {}
    for task in tasks:
        id = task.id
        while id in unique:
            copies[task.id] = copies.get(task.id, 1) + 1
            id = f"{task.id}-{copies[task.id]}"
        unique[id] = task.model_copy(update={"id": id})
    return list(unique.values())

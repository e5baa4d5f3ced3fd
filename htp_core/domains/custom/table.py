"""A table of queries, as the tasks of a user's own benchmark."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from htp_core import limits
from htp_core.domains.custom.tasks import Materials, custom_task
from htp_core.errors import InputError
from htp_core.files import Unusable, attempt, column_name, is_json_like, parse_rows, read_data, table_rows
from htp_core.runs import Task

_QUERY = "query"
_SHOWN = (_QUERY, "id", "difficulty", "knowledge")
_NAME_CHARACTERS = 100


def read_tasks(path: Path) -> list[Task | Unusable]:
    """A task's hidden part is its whole row. A row with no id has its number."""
    rows = _rows(read_data(path), path.name)
    if not rows:
        raise InputError(f"{path.name} has no tasks.")
    if len(rows) > limits.PROBLEMS:
        raise InputError(f"{path.name}: more tasks than the limit of {limits.PROBLEMS:,}.")
    tasks: list[Task | Unusable] = []
    places: dict[str, str] = {}
    for number, (place, row) in enumerate(rows, 1):
        if isinstance(row, dict):
            row = {column_name(name) if column_name(name) in _SHOWN else name: cell for name, cell in row.items()}
        id = _name(row.get("id") if isinstance(row, dict) else None) or str(number)
        where = f"{path.name}, {place}"
        if isinstance(row, Unusable):
            tasks.append(Unusable(id, row.cause))
        elif places.setdefault(id, place) != place:
            tasks.append(Unusable(id, f"{where}: the id '{id}' is that of {places[id]} too."))
        else:
            task = attempt(id, _task, id, row, path.name)
            tasks.append(Unusable(id, f"{where}: {task.cause}") if isinstance(task, Unusable) else task)
    return tasks


def with_knowledge(task: Task, files: Sequence[tuple[str, str]]) -> Task:
    own = Materials.model_validate(task.data).knowledge
    return task.model_copy(update={"data": custom_task(task.query, None, [*own, *files]).data})


def _rows(text: str, name: str) -> list[tuple[str, Any]]:
    """Each with its place. JSON may hold the list under one key, or the rows under their ids."""
    if not is_json_like(text):
        return [(f"line {line}", row) for line, row in table_rows(text, name, [_QUERY])]
    rows = parse_rows(text, name)
    if len(rows) == 1 and isinstance(whole := rows[0], dict) and _QUERY not in map(column_name, whole):
        lists = [each for each in whole.values() if isinstance(each, list) and each and isinstance(each[0], dict)]
        if len(lists) == 1:
            rows = lists[0]
        elif all(isinstance(each, dict) for each in whole.values()):
            rows = [{"id": id, **row} for id, row in whole.items()]
    return [(f"record {number}", row) for number, row in enumerate(rows, 1)]


def _task(id: str, row: object, source: str) -> Task:
    if not (isinstance(row, dict) and isinstance(row.get(_QUERY), str)):
        raise InputError(f"it needs a text under the key '{_QUERY}'.")
    stored = json.dumps(row, ensure_ascii=False)
    if len(stored) > limits.KNOWLEDGE_BYTES:
        raise InputError(f"it is larger than the limit of {limits.KNOWLEDGE_BYTES // limits.MEGABYTE} MB.")
    row = json.loads(stored, parse_constant=lambda name: None)  # NaN stands for an empty cell
    difficulty, known = _name(row.get("difficulty")).lower(), row.get("knowledge") or ""
    if max(len(id), len(difficulty)) > _NAME_CHARACTERS:
        raise InputError(f"an id or a difficulty may have {_NAME_CHARACTERS} characters.")
    text = known if isinstance(known, str) else json.dumps(known, ensure_ascii=False)
    task = custom_task(row[_QUERY], None, [("For this task", text)])
    return task.model_copy(update={"id": id, "difficulty": difficulty, "source": source, "hidden": row})


def _name(cell: object) -> str:
    return "" if cell is None or cell != cell else " ".join(str(cell).split())

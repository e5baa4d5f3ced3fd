"""Natural Plan's files: its tasks, and the plans that other people's models made for them."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pydantic import JsonValue

from htp_core.domains.entries import (
    Entry,
    Judged,
    check_finished,
    each_of,
    read_entries,
    read_plans,
    with_unasked,
    with_unique_ids,
)
from htp_core.domains.trip.checker import check
from htp_core.domains.trip.plans import read_itinerary
from htp_core.domains.trip.problem import Trip, read_trip
from htp_core.errors import InputError
from htp_core.files import Unusable, usable
from htp_core.runs import Task

_PLAN_FIELDS = ("plan", "pred_5shot_pro", "response", "reply", "output", "itinerary")


def load(path: Path, database: Path | None = None) -> list[Task | Unusable]:
    return with_unique_ids(each_of(read_entries(path), _task))


def score(path: Path, tasks_file: Path | None = None, database: Path | None = None) -> list[Judged | Unusable]:
    return judge_entries(read_plans(path), path.name, tasks_file)


def plan_field(entries: Sequence[Entry | Unusable], file: str) -> str:
    present = dict.fromkeys(name for entry in usable(entries) for name in entry.fields)
    predictions = [name for name in present if name.startswith("pred") and name not in _PLAN_FIELDS]
    fields = [name for name in _PLAN_FIELDS if name in present][:1] or predictions
    if not fields:
        raise InputError(f"{file}: holds no trip plans. Looked for {', '.join(_PLAN_FIELDS)} and pred*.")
    if len(fields) > 1:
        raise InputError(f"{file}: holds several predictions ({', '.join(fields)}). Rename one to 'plan'.")
    return fields[0]


def judge_entries(entries: Sequence[Entry | Unusable], file: str, tasks_file: Path | None) -> list[Judged | Unusable]:
    """An entry with no reply counts as a failure, as it does in the benchmark."""
    field = plan_field(entries, file)
    tasks = {task.id: task for task in load(tasks_file)} if tasks_file else {}

    def judged(entry: Entry) -> Judged:
        check_finished(entry.fields, entry.place)
        task = _task(entry) if _query(entry) and entry.id not in tasks else entry.task_in("trip", tasks, tasks_file)
        plan, id = _plan(entry, field), task.id if entry.is_plan_file else entry.id
        checked = check(task, plan)
        return Judged(id, checked.verdict, entry=entry, stated=task, plan=plan, picture=checked.picture)

    return with_unasked(each_of(entries, judged), tasks.values())


def _plan(entry: Entry, field: str) -> str:
    """An itinerary that was stored as JSON is judged as that text."""
    plan = entry.fields.get(field)
    if any(isinstance(part, dict) for part in (plan if isinstance(plan, list) else [plan])):
        entry = replace(entry, fields={field: json.dumps(plan, ensure_ascii=False)})
    return entry.text(field)


def _query(entry: Entry) -> str:
    """The five-shot prompt ends with the task itself."""
    after_examples = entry.text("prompt_5shot").rpartition("TASK:")[2].partition("SOLUTION:")[0]
    return (entry.text("prompt_0shot") or after_examples or entry.text("query")).strip()


def _task(entry: Entry) -> Task:
    query = _query(entry)
    if not query:
        raise InputError(f"{entry.place}: there is no 'prompt_0shot', so this is not a trip task.")
    trip = read_trip(query, entry.place)
    answer = _answer(entry, trip)
    return Task(
        domain="trip",
        id=entry.id,
        query=query,
        hidden={"stays": answer} if answer else {},
        difficulty=f"{len(trip.lengths)} cities",
        source=entry.file,
    )


def _answer(entry: Entry, trip: Trip) -> list[JsonValue]:
    """Each city of the answer key with its days, in order."""
    cities, lengths = (re.findall(r"[^*\s][^*\n]*", entry.text(name)) for name in ("cities", "durations"))
    if not cities or not lengths:
        return [[stay.city, stay.length] for stay in read_itinerary(trip, entry.text("golden_plan")).stays]
    if len(cities) != len(lengths) or not all(re.fullmatch(r"\d{1,4}\s*", length) for length in lengths):
        raise InputError(f"{entry.place}: 'durations' must give a number of days for each of the 'cities'.")
    return [[city.strip(), int(days)] for city, days in zip(cities, lengths, strict=True)]

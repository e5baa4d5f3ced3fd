"""Natural Plan's files: its tasks, and the plans that other people's models made for them."""

import re
from pathlib import Path

from pydantic import JsonValue

from htp_core.domains.domain import Scored
from htp_core.domains.entries import Entry, read_entries, with_unique_ids
from htp_core.domains.trip.checker import check
from htp_core.domains.trip.plans import flown_stays
from htp_core.domains.trip.problem import Trip, read_trip
from htp_core.errors import InputError
from htp_core.runs import Task

_PLAN_FIELDS = ("plan", "pred_5shot_pro", "response", "reply", "output")


def load(path: Path, database: Path | None = None) -> list[Task]:
    return with_unique_ids([_task(entry) for entry in read_entries(path)])


def score(path: Path, tasks_file: Path | None = None, database: Path | None = None) -> list[Scored]:
    """An entry with no reply counts as a failure, as it does in the benchmark."""
    entries = read_entries(path)
    present = dict.fromkeys(name for entry in entries for name in entry.fields)
    predictions = [name for name in present if name.startswith("pred") and name not in _PLAN_FIELDS]
    fields = [name for name in _PLAN_FIELDS if name in present][:1] or predictions
    if not fields:
        raise InputError(f"{path.name}: holds no trip plans. Looked for {', '.join(_PLAN_FIELDS)} and pred*.")
    if len(fields) > 1:
        raise InputError(f"{path.name}: holds several predictions ({', '.join(fields)}). Rename one to 'plan'.")
    tasks = {task.id: task for task in load(tasks_file)} if tasks_file else {}
    scored = []
    for entry in entries:
        task = _task(entry) if _query(entry) and entry.id not in tasks else entry.task_in("trip", tasks, tasks_file)
        scored.append(Scored(entry.id, check(task, entry.text(fields[0])).verdict))
    return scored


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
        return [[stay.city, stay.length] for stay in flown_stays(trip, entry.text("golden_plan"))]
    if len(cities) != len(lengths) or not all(re.fullmatch(r"\d{1,4}\s*", length) for length in lengths):
        raise InputError(f"{entry.place}: 'durations' must give a number of days for each of the 'cities'.")
    return [[(trip.cities_in(city) or [city])[0], int(days)] for city, days in zip(cities, lengths, strict=True)]

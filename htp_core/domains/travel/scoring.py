"""Scoring as the benchmark does: its submission format, the verdicts on the plans in one, and its six rates."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from htp_core import limits
from htp_core.domains.domain import Figures, Rate, Scored
from htp_core.domains.entries import check_finished, first_id, id_for_plan_file, is_plan_file, with_unasked
from htp_core.domains.travel.checker import COMMONSENSE, HARD, check_days
from htp_core.domains.travel.database import load_database, load_flights
from htp_core.domains.travel.entries import Entry, Record, nested, parse_file, read_entries
from htp_core.domains.travel.itinerary import Day, ends, parse_plan
from htp_core.domains.travel.sandbox import Problem, Sandbox
from htp_core.domains.travel.tasks import own_sandbox
from htp_core.errors import InputError
from htp_core.files import Unusable, attempt, check_length, column_name, read_data, required, some_usable, usable
from htp_core.methods.htp import label_key
from htp_core.runs import Run, describe, load_run
from htp_core.runs.events.pictures import Picture


@dataclass(frozen=True)
class Submitted:
    """One record of a submission."""

    row: int
    cells: Mapping[str, Any]
    days: list[Day]


@dataclass(frozen=True, kw_only=True)
class JudgedTrip(Scored):
    """A verdict with all that it was reached from, so that an importer can make a run of it."""

    submitted: Submitted
    entry: Entry
    picture: Picture | None


def score_plans(path: Path, tasks: Path | None, database: Path | None) -> list[JudgedTrip | Unusable]:
    known = read_entries(tasks, database) if tasks else []
    return judge_records(_records(path, known, tasks), path, known, tasks, database)


def judge_records(
    records: Sequence[Record], path: Path, known: Sequence[Entry | Unusable], tasks: Path | None, database: Path | None
) -> list[JudgedTrip | Unusable]:
    """`known` are the entries of the file of tasks."""
    own = _own_tasks(path, database, len(records)) if not tasks and holds_its_tasks(records) else []

    def paired(row: int, place: str, record: object) -> tuple[Entry, Submitted]:
        plan = read_submitted(row, place, record)
        if tasks:
            entry = _task_of(row, place, plan.cells, known, tasks.name)
        else:
            entry = own[row - 1] if own else _task_of_run((place, plan.cells), path.parent)
        return required(entry), plan

    plans = some_usable([attempt(str(row), paired, row, *record) for row, record in enumerate(records, 1)])
    sandbox = _from_database([plan for _, plan in usable(plans)], database) if database else own_sandbox

    def judged(entry: Entry, plan: Submitted) -> JudgedTrip:
        checked = check_days(entry.request, sandbox(entry), plan.days)
        return JudgedTrip(entry.id, checked.verdict, submitted=plan, entry=entry, picture=checked.picture)

    verdicts = [each if isinstance(each, Unusable) else attempt(each[0].id, judged, *each) for each in plans]
    return with_unasked(some_usable(verdicts), known)


def read_submitted(row: int, place: str, record: object) -> Submitted:
    cells = _cells(place, required(record))
    check_finished(cells, place)
    return Submitted(row, cells, _days(place, cells))


def holds_its_tasks(records: Sequence[Record]) -> bool:
    return "org" in map(column_name, next((record for _, record in records if isinstance(record, dict)), {}))


def without_last_nulls(records: Sequence[Record], file: str) -> list[Record]:
    """A `null` elsewhere is a task for which no plan was delivered."""
    kept = list(records)
    while kept and kept[-1][1] is None:
        kept.pop()
    if not kept:
        raise InputError(f"{file}: there is no plan in it.")
    return kept


def _records(path: Path, known: Sequence[Entry | Unusable], tasks: Path | None) -> list[Record]:
    text = read_data(path)
    if is_plan_file(path, text) and any(parse_plan(text)):
        id = tasks and id_for_plan_file(path.name, [entry.id for entry in known], tasks.name)
        return [(path.name, {"task": id, "plan": text})]
    return without_last_nulls(parse_file(text, path.name), path.name)


def _cells(place: str, record: object) -> dict[str, Any]:
    if record is None:
        return {"plan": None}
    cells = {column_name(key): cell for key, cell in record.items()} if isinstance(record, dict) else {}
    if "plan" not in cells and "annotated_plan" not in cells:
        raise InputError(f"{place}: there is no 'plan' or 'annotated_plan' to judge.")
    return cells


def _own_tasks(path: Path, database: Path | None, plans: int) -> list[Entry | Unusable]:
    entries = read_entries(path, database)
    if len(entries) != plans:
        raise InputError(f"{path.name}: a null line does not say which task it is for. Give the task file (--tasks).")
    return entries


def _task_of(
    row: int, place: str, cells: Mapping[str, Any], known: Sequence[Entry | Unusable], file: str
) -> Entry | Unusable:
    """By its id, or else its row. A query, where there is one, must agree."""
    given = first_id(map(cells.get, ("task", "idx", "id")))
    by_id = known[row - 1 : row] if given is None else [entry for entry in known if entry.id == given]
    if not cells.get("query"):
        if not by_id:
            raise InputError(f"{place}: {file} has no task {row if given is None else given}.")
        return by_id[0]
    query = label_key(str(cells["query"]))
    for entry in usable([*by_id, *known]):
        if label_key(entry.query) == query:
            return entry
    if by_id and (
        isinstance(by_id[0], Unusable)
        or all(label_key(end) in query for end in (by_id[0].request.org, by_id[0].request.dest))
    ):
        return by_id[0]  # the benchmark has reworded some of its queries
    raise InputError(f"{place}: no task in {file} has this plan's query.")


def _task_of_run(record: Record, folder: Path) -> Entry:
    """A line from `htp plan --json` names its run file, which holds the task."""
    place, cells = record
    run = Path(str(cells.get("run") or ""))
    found = next((path for path in (run, folder / run) if path.is_file()), None)
    task = load_run(found).header.task if found else None
    if task is None or task.domain != "travel" or "sandbox" not in task.data:  # an imported run keeps none
        raise InputError(f"{place}: a plan does not hold its task's constraints. Give the task file (--tasks).")
    try:
        problem = Problem.of(task)
    except ValidationError as error:
        raise InputError(f"{place}: the task in {run.name} is damaged ({describe(error)}).") from error
    return Entry(task.id, place, task.query, problem.request, problem.sandbox)


def _days(place: str, cells: Mapping[str, Any]) -> list[Day]:
    if "plan" in cells:
        plan = cells["plan"]
        if isinstance(plan, str):
            check_length(plan, limits.REPLY_CHARACTERS, f"{place}, plan")
            if not plan.lstrip().startswith("["):
                return list(parse_plan(plan))
            plan = nested(plan, place, "plan")
    else:
        plan = nested(cells["annotated_plan"], place, "annotated_plan")
        if isinstance(plan, list) and plan and isinstance(plan[-1], list):  # the task comes first
            plan = plan[-1]
    if not plan:
        return []
    if not isinstance(plan, list) or not all(isinstance(day, dict) for day in plan):
        raise InputError(f"{place}: a plan must be text, or a list with one object for each day.")
    return [{column_name(str(key)): str(cell or "") for key, cell in day.items()} for day in plan]


def _from_database(plans: Sequence[Submitted], folder: Path) -> Callable[[Entry], Sandbox]:
    """The whole database. If it has no flight table, a task's reference information stands in for that."""
    whole = load_database(folder)
    flown = [day for plan in plans for day in plan.days if "flight number" in day.get("transportation", "").lower()]
    legs = {leg for day in flown if (leg := ends(day["transportation"]) or ends(day.get("current_city", "")))}
    if legs and (flights := load_flights(folder, legs)) is not None:
        with_flights = whole.with_flights(tuple(flights))
        return lambda entry: with_flights
    return lambda entry: whole.with_flights(entry.reference.flights) if entry.reference else whole


def rates(plans: Sequence[Figures]) -> list[Rate]:
    """Each from 0 to 1. Micro rates count constraints, and macro rates count plans that meet all of theirs."""

    def met(*keys: str) -> list[int]:
        return [sum(plan.get(key) is True for key in keys) for plan in plans]

    commonsense, hard = (met(*(each.key for each in constraints)) for constraints in (COMMONSENSE, HARD))
    hard_set = [int(plan.get("hard_constraints_set") or 1) for plan in plans]
    all_hard = sum(passed == asked for passed, asked in zip(hard, hard_set, strict=True))
    count = max(len(plans), 1)
    return [
        Rate("Delivery rate", "Delivery", sum(met("delivered")) / count),
        Rate("Commonsense, micro", "Commonsense, micro", sum(commonsense) / (count * len(COMMONSENSE))),
        Rate("Commonsense, macro", "Commonsense, macro", commonsense.count(len(COMMONSENSE)) / count),
        Rate("Hard constraints, micro", "Hard, micro", sum(hard) / max(sum(hard_set), 1)),
        Rate("Hard constraints, macro", "Hard, macro", all_hard / count),
        Rate("Success rate", "", sum(met("success")) / count),
    ]


def submission_line(run: Run) -> dict[str, Any]:
    """One line of a submission. Its `plan` is None if the run wrote none."""
    task = run.header.task
    days = [day | {"days": number} for number, day in enumerate(parse_plan(run.plan or ""), 1)]
    return {"idx": int(task.id) if task.id.isdecimal() else task.id, "query": task.query, "plan": days or None}

"""TravelPlanner submissions: JSON Lines with `idx`, `query`, and a `plan` of days."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from htp_core import limits
from htp_core.domains.entries import first_id
from htp_core.domains.travel.checker import unchecked_picture
from htp_core.domains.travel.entries import numbered, read_entries
from htp_core.domains.travel.itinerary import parse_plan, write_plan
from htp_core.domains.travel.scoring import (
    JudgedTrip,
    Submitted,
    holds_its_tasks,
    judge_records,
    read_submitted,
    without_last_nulls,
)
from htp_core.files import Unusable, attempt, check_length, column_name, usable
from htp_core.importers.importer import Importer, Log
from htp_core.importers.plans import ImportedPlan, Reply, name_in
from htp_core.runs import Run, Task
from htp_core.runs.events.planning import Checked, Verdict

_NO_TASKS = "To check these plans, import them with their tasks (--tasks) and TravelPlanner's database (--database)."
_NO_DATABASE = "The tasks have no reference information. To check these plans, import them with --database too."
_NO_FLIGHTS = (
    "With no flight table, a flight cannot be looked up or priced. It counts as valid and free, "
    "so a plan that flies may pass here and fail in the benchmark."
)
_UNDELIVERED = "Where the file has no plan for a task, the benchmark counts a failure."
_MOST_DAYS = 100

Amend = Callable[[ImportedPlan, Submitted], ImportedPlan]


def recognises(log: Log) -> bool:
    return any(_is_submitted(row, log.given.tasks is not None) for row in log.rows if isinstance(row, dict))


def read_submission(log: Log, amend: Amend = lambda plan, submitted: plan) -> Iterator[Run | Unusable]:
    """`amend` adds what a file holds beside the benchmark's own fields."""
    tasks, database = log.given.tasks, log.given.database
    records = without_last_nulls(numbered(log.rows, log.name), log.name)
    stated = tasks or (log.path if holds_its_tasks(records) else None)
    known = read_entries(stated, database) if stated else []

    def checked(judged: JudgedTrip) -> Run:
        return amend(_checked(judged, stated.name if stated else ""), judged.submitted).run(log, judged.submitted.cells)

    def unchecked(row: int, place: str, record: object) -> Run:
        submitted = read_submitted(row, place, record)
        plan = replace(_unchecked(submitted, place, log.name), notes=[_NO_DATABASE if stated else _NO_TASKS])
        return amend(plan, submitted).run(log, submitted.cells)

    if known and (database or any(entry.reference for entry in usable(known))):
        for each in judge_records(records, log.path, known if tasks else [], tasks, database):
            yield each if isinstance(each, Unusable) else attempt(each.task, checked, each)
    else:
        yield from (attempt(str(row), unchecked, row, *record) for row, record in enumerate(records, 1))


def _is_submitted(row: dict[str, object], with_tasks: bool) -> bool:
    cells = {column_name(key): cell for key, cell in row.items()}
    plan = cells.get("plan")
    if isinstance(plan, list) and plan:
        return any(isinstance(day, dict) and "current_city" in map(column_name, day) for day in plan)
    if isinstance(plan, str) and plan:
        return "current_city" in plan or any(parse_plan(plan[: limits.REPLY_CHARACTERS]))
    return "plan" in cells and "idx" in cells and (with_tasks or "query" in cells)


def _checked(judged: JudgedTrip, file: str) -> ImportedPlan:
    """The task keeps its request, and none of the database, which would make each run file ten times as large."""
    entry, figures = judged.entry, judged.verdict.figures
    task = Task(
        domain="travel",
        id=entry.id,
        query=entry.query,
        data={"request": entry.request.model_dump(mode="json")},
        difficulty=f"{entry.request.days} days",
        source=file.removesuffix(".gz"),
    )
    notes = [_NO_FLIGHTS * bool(figures["flights_assumed_valid_and_free"]), _UNDELIVERED * (not figures["delivered"])]
    return replace(_plan(task, judged.submitted, Checked(verdict=judged.verdict, picture=judged.picture)), notes=notes)


def _unchecked(submitted: Submitted, place: str, file: str) -> ImportedPlan:
    cells, days = submitted.cells, submitted.days[:_MOST_DAYS]
    query = str(cells.get("query") or "The file does not state this task.")
    check_length(query, limits.TASK_CHARACTERS, f"{place}, query")
    id = first_id(map(cells.get, ("task", "idx", "id"))) or str(submitted.row)
    task = Task(domain="travel", id=id, query=query, source=file.removesuffix(".gz"))
    said = "The plan is unchecked: a check needs its task and the database." if days else "No plan was delivered."
    checked = Checked(verdict=Verdict(success=None, summary=said), picture=unchecked_picture(days) if days else None)
    return _plan(task, submitted, checked)


def _plan(task: Task, submitted: Submitted, checked: Checked) -> ImportedPlan:
    """A plan that was submitted as text is the model's reply."""
    written = submitted.cells.get("plan")
    reply = Reply(written) if isinstance(written, str) and written and not written.lstrip().startswith("[") else None
    text = write_plan(submitted.days) if submitted.days else ""
    return ImportedPlan(task, "unstated", name_in(submitted.cells.get("model")), text, checked, reply)


TRAVELPLANNER = Importer("TravelPlanner submissions", recognises, read_submission)

"""Natural Plan's Trip Planning: tasks by id, each with a model's reply."""

from collections.abc import Iterator

from htp_core.domains.entries import Entry, Judged, entries_in
from htp_core.domains.trip.natural_plan import judge_entries, plan_field
from htp_core.errors import InputError
from htp_core.files import Unusable, attempt, usable
from htp_core.importers.importer import Importer, Log
from htp_core.importers.plans import NO_REPLY, ImportedPlan, Reply, name_in
from htp_core.runs import Run
from htp_core.runs.events.planning import Checked

_OWN_FIELDS = {"prompt_0shot", "prompt_5shot", "pred_5shot_pro"}
_ID = "trip_planning_example_"
_OTHER_TASKS = {"meeting_planning": "Meeting Planning", "calendar_scheduling": "Calendar Scheduling"}
_GEMINI = "Gemini 1.5 Pro"
_NAMED_BY_FIELD = (
    f"Natural Plan publishes {_GEMINI}'s replies as pred_5shot_pro. If these are another model's, "
    "import them with --answered-by."
)


def _recognises(log: Log) -> bool:
    """A file of verdicts has the same ids, with no object under them."""
    entries = attempt("", entries_in, log.rows, log.name) if log.first else []
    return not isinstance(entries, Unusable) and any(
        _OWN_FIELDS & entry.fields.keys() or entry.id.startswith(_ID) for entry in usable(entries)
    )


def _read(log: Log) -> Iterator[Run | Unusable]:
    entries = entries_in(log.rows, log.name)
    for prefix, title in _OTHER_TASKS.items():
        if all(entry.id.startswith(prefix) for entry in usable(entries)):
            raise InputError(f"{log.name}: this is Natural Plan's {title}. Only its Trip Planning can be imported.")
    field = plan_field(entries, log.name)
    for each in judge_entries(entries, log.name, log.given.tasks):
        yield each if isinstance(each, Unusable) else attempt(each.task, _run, log, field, each)


def _run(log: Log, field: str, judged: Judged) -> Run:
    entry = judged.entry
    method, prompt = _method_and_prompt(entry, field)
    named = name_in(entry.fields.get("model"))
    by_field = field == "pred_5shot_pro" and not named and not log.given.answered_by
    source = "Natural Plan" if entry.id.startswith(_ID) else judged.stated.source.removesuffix(".gz")
    return ImportedPlan(
        judged.stated.model_copy(update={"source": source}),
        method,
        _GEMINI if by_field else named,
        judged.plan,
        Checked(verdict=judged.verdict, picture=judged.picture),
        Reply(judged.plan, prompt),
        calls=1,
        notes=[_NAMED_BY_FIELD * by_field, "" if judged.plan.strip() else NO_REPLY],
    ).run(log, entry.fields)


def _method_and_prompt(entry: Entry, field: str) -> tuple[str, str]:
    """Only the name of the reply's field tells which of a task's two prompts was sent."""
    if "5shot" in field:
        return "five-shot", entry.text("prompt_5shot")
    return ("zero-shot", entry.text("prompt_0shot")) if "0shot" in field else ("unstated", "")


NATURAL_PLAN = Importer("Natural Plan replies", _recognises, _read)

"""The HyperTree authors' outputs: a TravelPlanner submission that has the model's working in `initial_thought`."""

from dataclasses import replace
from functools import partial

from htp_core import limits
from htp_core.domains.travel.scoring import Submitted
from htp_core.files import check_length
from htp_core.importers import travelplanner
from htp_core.importers.importer import Importer, Log
from htp_core.importers.plans import QUESTION, ImportedPlan, Reply
from htp_core.importers.working import Working

_WORKING = "initial_thought"
_MODEL = "GPT-4o"
_NAMED_BY_FORMAT = (
    f"The file names no model, and the authors' own is {_MODEL}'s. If this is another's, import it with --answered-by."
)
_FROM_HEADINGS = "The hyperchain is read from the headings of the model's working. The file records no search."


def _recognises(log: Log) -> bool:
    return log.has("plan", _WORKING)


def _with_working(log: Log, plan: ImportedPlan, submitted: Submitted) -> ImportedPlan:
    notes = [*plan.notes, "" if plan.model or log.given.answered_by else _NAMED_BY_FORMAT]
    plan = replace(plan, method="htp-authors", model=plan.model or _MODEL, notes=notes)
    text = submitted.cells.get(_WORKING)
    if not isinstance(text, str) or not text.strip():
        return plan
    check_length(text, limits.REPLY_CHARACTERS, f"{log.name}, record {submitted.row}, {_WORKING}")
    working, verdict = Working(text), plan.checked.verdict
    plan = replace(plan, reply=Reply(text, title="What is the plan, worked out part by part?"))
    if not working.root.parts:
        return replace(plan, notes=[*notes, "A working with no headings has no hyperchain, and is shown as text."])
    checks = [each.model_copy(update={"nodes": working.deciders(each, submitted.days)}) for each in verdict.checks]
    checked = plan.checked.model_copy(update={"verdict": verdict.model_copy(update={"checks": tuple(checks)})})
    return replace(plan, checked=checked, outline=list(working.events(QUESTION)), notes=[*notes, _FROM_HEADINGS])


HTP_AUTHORS = Importer(
    "The HyperTree authors' runs",
    _recognises,
    lambda log: travelplanner.read_submission(log, partial(_with_working, log)),
)

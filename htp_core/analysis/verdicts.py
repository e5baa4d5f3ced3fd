"""A quick test of a stored verdict against the run's own steps and the checker. `htp grade` makes the full replay."""

from contextlib import suppress
from dataclasses import replace

from htp_core.domains import DOMAINS
from htp_core.domains.verdicts import judged_by, takes_checker
from htp_core.runs import Run
from htp_core.runs.events import Event
from htp_core.runs.events.common import Finished
from htp_core.runs.events.episodes import Acted, AttemptFailed, Began
from htp_core.runs.events.planning import Checked

DISPUTED = "disputed"
"""A column that only the rows of such runs have."""

_SAID = {True: "solved", False: "failed", None: "unchecked"}
_REACHED = "The goal was reached"


def as_shown_by_its_steps(run: Run) -> tuple[Run, str]:
    """The run with the verdict that its steps bear out, and a sentence if that is not the stored one.

    Leaving such a run out would not do: the forger of a failure would still raise the rate of success.
    """
    stored = run.finished
    if stored is None:
        return run, ""
    checked = run.last(Checked)
    if takes_checker(run.header) and run.header.task.hidden and not checked and not judged_by(run):
        # While a benchmark's plans are unchecked, its runs with no plan would make a rate of 0% by themselves.
        unchecked = stored.model_copy(update={"success": None})
        return replace(run, events=tuple(unchecked if each is stored else each for each in run.events)), ""
    if run.header.settings.kind == "play":
        success, reason, source = _of_episode(run, stored), "The last action did not reach the goal.", "its steps say"
    elif run.header.settings.kind != "plan":
        return run, ""
    elif checked := _checked_again(run, checked):
        success, reason, source = checked.verdict.success, checked.verdict.summary, "the checker says"
    else:
        success, reason, source = stored.success and False, "No plan was checked.", "its steps say"
    if success == stored.success:
        return run, ""
    finished = Finished(
        success=success, reason=f"{_REACHED}." if success and not checked else reason, judged_by=judged_by(run)
    )
    events: list[Event] = [each for each in run.events if each.scope or not isinstance(each, Checked | Finished)]
    said = f"The file says {_SAID[stored.success]}, but {source} {_SAID[success]}, and it is counted so."
    return replace(run, events=(*events, *filter(None, [checked]), finished)), said


def _checked_again(run: Run, stored: Checked | None) -> Checked | None:
    """Only a claim of success is worth the time. An imported plan may have been judged by its benchmark's own code."""
    task = run.header.task
    if not (stored and stored.verdict.success) or run.header.imported or task.domain not in DOMAINS:
        return stored
    if run.plan is None:
        return None
    if judged_by(run):  # a user's checker is never run from a file
        return stored
    with suppress(ValueError, LookupError):  # a task that this version cannot read
        return DOMAINS[task.domain].check(task, run.plan)
    return stored


def _of_episode(run: Run, stored: Finished) -> bool | None:
    """An episode ends at once on the action that reaches its goal. A log's outcome is its own word."""
    if run.header.imported:
        return stored.success
    steps = [event for event in run.events if type(event) in (Acted, AttemptFailed)]
    last, began = steps[-1] if steps else None, run.last(Began)
    if not (began and isinstance(last, Acted) and last.accepted):
        return False
    if last.solved is None:  # format 1 did not record it
        return stored.reason.startswith(_REACHED)
    return last.solved and not any(step.solved for step in steps[:-1] if isinstance(step, Acted))

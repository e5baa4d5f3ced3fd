"""Why a planning run failed: what its plan breaks, and where its search was lost."""

from htp_core.analysis.failures.failure import Failure
from htp_core.analysis.failures.outlines import outline_passes
from htp_core.domains import DOMAINS
from htp_core.methods.settings import PlanSettings
from htp_core.runs import Run
from htp_core.runs.events.common import Answered, Finished, Stopped
from htp_core.runs.events.planning import Checked, Expanded

UNREADABLE, DEAD_END, NO_PLAN = "Unreadable reply", "Every hyperchain a dead end", "No plan"
REJECTED = "Rejected by the checker"
SOUND_OUTLINE = "Sound outline, wrong plan"
WRONG_OUTLINE = "Wrong outline or working"
UNTESTED_OUTLINE = "Wrong plan, outline not checked"

_STAGES = {True: SOUND_OUTLINE, False: WRONG_OUTLINE, None: UNTESTED_OUTLINE}
_FAULTS = {UNREADABLE: "unreadable", DEAD_END: "dead end"}


def plan_failure(run: Run) -> Failure:
    settings = run.header.settings
    searched = isinstance(settings, PlanSettings) and bool(settings.beam) and not run.header.imported
    if checked := run.last(Checked):
        kind, *others = fault_kinds(run.header.task.domain, checked)
        return Failure(kind, _STAGES[outline_passes(run)] if searched else None, tuple(others), "plan")
    kind = _why_no_plan(run)
    lost_branches = any(each.unreadable for each in run.all(Expanded))
    return Failure(kind, kind if searched else None, (UNREADABLE,) * lost_branches, _FAULTS.get(kind, ""))


def fault_kinds(domain: str, checked: Checked) -> list[str]:
    """What a failed plan breaks, the first fault first. There is at least one."""
    kinds = list(DOMAINS[domain].fault_kinds(checked)) if domain in DOMAINS else []
    return kinds or [check.name for check in checked.verdict.checks if check.passed is False] or [REJECTED]


def _why_no_plan(run: Run) -> str:
    """A search that ran dry is put down to what ended its last hyperchain, as the run's `reason` is."""
    last = next((e for e in reversed(run.events) if not isinstance(e, Answered | Finished | Stopped)), None)
    if isinstance(last, Expanded) and not last.branches:
        return UNREADABLE if last.unreadable else DEAD_END
    return UNREADABLE if any(tries[-1].problem for tries in run.answers.values()) else NO_PLAN

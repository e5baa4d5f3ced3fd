"""Why an attempt failed, in the paper's four causes (its appendix G.2)."""

from collections.abc import Callable, Sequence

from htp_core.commitment.knowledge import Knowledge
from htp_core.commitment.world import Diagnosis, Refusal, Step
from htp_core.runs import Run
from htp_core.runs.events.episodes import Acted, Cause, Formalized

UNUSABLE = "Unusable"


def cause_name(cause: Cause | None, run: Run) -> str | None:
    """The paper calls whatever cannot be carried out “PDDL”, which would mislead where the agent writes none."""
    return UNUSABLE if cause == "PDDL" and not run.last(Formalized) else cause


def diagnose(
    steps: Sequence[Step],
    results: Sequence[Acted],
    before: Knowledge,
    after: Knowledge,
    no_plan: str,
    explain: Callable[[Refusal], Diagnosis] | None = None,
) -> Diagnosis:
    """The first thing that went wrong, which after a direction mismatch comes earlier than the rejection."""
    if not results:
        return "PDDL", no_plan
    executed = steps[: len(results)]
    if explain and not results[-1].accepted:
        return explain(Refusal(results[-1].action, executed[-1], before, after))
    for step, result in zip(executed, results, strict=True):
        if result.accepted and not result.expected:
            continue
        if step.action.verb is None:
            return "PDDL", f"“{step.action.text}” could not be read as an action."
        if step.lost:
            return "Location", step.lost
        if step.needs and before.holds(step.needs) is False:
            return "Known", f"The plan needs that {step.needs.text}, which the agent already knew to be false."
        if step.needs and before.holds(step.needs) is None and after.holds(step.needs) is False:
            return "Assumed", f"The plan assumed that {step.needs.text}, and it is not."
    last, result = executed[-1], results[-1]
    if result.accepted:
        return "PDDL", "The plan had to reach the goal, and it ended before that."
    if not before.room:  # with no map, a wrong guess cannot be told from a slip
        return None, f"“{last.action.text}” was rejected: {result.observation}"
    if last.blind:
        return "Assumed", f"“{last.action.text}” rested on a wrong guess about whether an unseen receptacle opens."
    return "Known", f"“{last.action.text}” goes against the rules or what had been seen: {result.observation}"

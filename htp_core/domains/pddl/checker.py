"""Carrying a plan out, action by action."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from htp_core import limits
from htp_core.domains.domain import NO_PLAN
from htp_core.domains.pddl.tasks import simulator_of
from htp_core.methods.feedback import Checker, Observation
from htp_core.pddl.plans import Action, read_reply
from htp_core.phrases import counted, listed
from htp_core.runs import Task
from htp_core.runs.events.pictures import FactsFrame, FactsPicture
from htp_core.runs.events.planning import Check, Checked, Verdict

if TYPE_CHECKING:
    from htp_core.pddl.simulator import Simulator

STEPS, GOAL = "Steps", "Goal"


def check(task: Task, plan: str) -> Checked:
    problem = simulator_of(task)
    return judge(problem, actions_in(problem, plan) or [])


def actions_in(problem: "Simulator", reply: str) -> list[Action] | None:
    return read_reply(reply, problem.names)


def judge(problem: "Simulator", actions: Sequence[Action]) -> Checked:
    state, frames = problem.start(), [FactsFrame(action="")]
    at_first = problem.unmet(state)
    for action in actions:
        frames.append(problem.take(state, action))
        if frames[-1].fault:
            break
    last, unmet = frames[-1], problem.unmet(state)

    if last.fault:
        summary = f"Step {len(frames) - 1}, {last.action}, is impossible: {last.fault}."
        checks = [Check(name=f"Step {len(frames) - 1} is possible", passed=False, detail=summary, group=STEPS)]
    elif unmet and not actions:
        summary = f"The plan has no action, and this part of the goal is not true: {listed(unmet, 6)}."
        checks = [Check(name="There is a plan", passed=False, detail=summary, group=STEPS)]
    else:
        steps = counted(len(actions), "step")
        summary = f"The plan reaches the goal in {steps}."
        if unmet:
            summary = f"After {steps}, this part of the goal is not true: {listed(unmet, 6)}."
        checks = [Check(name="Every step is possible", passed=True, group=STEPS)]
    details = {True: "", False: "Not true when the plan ends.", None: "The plan broke off before its end."}
    passed = dict.fromkeys(problem.goal, None if last.fault else True) | dict.fromkeys(unmet * (not last.fault), False)
    checks += [Check(name=fact, passed=each, detail=details[each], group=GOAL) for fact, each in passed.items()]

    success = not last.fault and not unmet
    return Checked(
        verdict=Verdict(success=success, summary=summary, checks=tuple(checks), figures={"steps": len(actions)}),
        picture=FactsPicture(
            frames=tuple(frames), goal=problem.goal, unmet=tuple(at_first), facts=problem.facts, actions=len(actions)
        ),
    )


def too_long(actions: Sequence[Action]) -> str:
    return f"The plan has more actions than the limit of {limits.ACTIONS:,}." * (len(actions) > limits.ACTIONS)


def fault_kinds(checked: Checked) -> list[str]:
    """A plan breaks off at its first fault, so it has one kind."""
    if checked.verdict.success is not False or not isinstance(checked.picture, FactsPicture):
        return []
    return [checked.picture.frames[-1].fault_kind or ("goal not reached" if checked.picture.actions else NO_PLAN)]


def feedback(task: Task) -> Checker:
    problem = simulator_of(task)

    def observe(steps: Sequence[str]) -> Observation:
        """A refused step changes nothing, even if it holds several actions."""
        state, taken, observed = problem.start(), list[Action](), Observation("Nothing has changed.")
        for step in steps:
            actions, frames = actions_in(problem, step) or [Action(step)], list[FactsFrame]()
            for action in actions:
                frames.append(problem.take(state, action))
            if fault := next((frame.fault for frame in frames if frame.fault), None):
                observed = Observation(f"Refused: {fault}.", refused=True)
                if len(actions) > 1:
                    state = problem.start()
                    for action in taken:
                        problem.take(state, action)
            else:
                taken += actions
                observed = Observation(" ".join(map(_changes, frames)))
        return observed

    return Checker(lambda plan: check(task, plan).verdict, observe)


def _changes(frame: FactsFrame) -> str:
    said = {"Now true": frame.adds, "No longer true": frame.deletes}
    return " ".join(f"{name}: {' '.join(facts)}." for name, facts in said.items() if facts) or "Nothing has changed."

"""Carrying a plan out, step by step."""

from collections.abc import Callable, Collection, Sequence

from htp_core.domains import declining
from htp_core.domains.blocksworld.plans import read_steps
from htp_core.domains.blocksworld.statements import read_problem
from htp_core.domains.blocksworld.vocabulary import Vocabulary
from htp_core.domains.blocksworld.world import Action, Problem, State, preconditions
from htp_core.runs import Task
from htp_core.runs.events.pictures import BlocksFrame, BlocksPicture
from htp_core.runs.events.planning import Check, Checked, Verdict

STEPS, GOAL = "Steps", "Goal"
OWN_READING = (
    "Free text is read by our own reader, not by PlanBench's. "
    "Ours accepts more wordings, so its scores can be well above the published ones."
)
_OURS = "The steps were read from the text by our own reader, not by PlanBench's."

Read = Callable[[Vocabulary, Collection[str], str], list[Action | str]]


def check(words: Vocabulary, task: Task, plan: str, read: Read = read_steps) -> Checked:
    problem = read_problem(words, task.query, f"Task {task.id}")
    steps = read(words, problem.blocks, plan)
    declined = bool(steps) and all(isinstance(step, str) and declining.declines(step) for step in steps)
    frames = _carry_out(words, problem, steps)
    last = frames[-1]
    unmet = State(last.towers, last.held).missing(problem.goal)

    if declined or (unmet and not steps):
        summary = declining.SUMMARY if declined else "No action could be read as a plan."
        checks = [Check(name="There is a plan", passed=False, detail=summary, group=STEPS)]
    elif last.fault:
        summary = f"Step {len(frames) - 1} ({last.action}) is impossible: {last.fault}."
        checks = [Check(name=f"Step {len(frames) - 1} is possible", passed=False, detail=summary, group=STEPS)]
    else:
        count = f"{len(steps)} step{'' if len(steps) == 1 else 's'}"
        summary = f"The plan reaches the goal in {count}."
        if unmet:
            summary = f"After {count}, this part of the goal is not true: {words.listed(unmet)}."
        checks = [Check(name="Every step is possible", passed=True, group=STEPS)]
    if read is read_steps:
        checks[0] = checks[0].model_copy(update={"detail": f"{checks[0].detail} {_OURS}".strip()})
    for fact in problem.goal:
        passed = None if last.fault else fact not in unmet
        detail = {True: "", False: "Not true when the plan ends.", None: "The plan broke off before its end."}[passed]
        checks.append(Check(name=words.fact(fact), passed=passed, detail=detail, group=GOAL))

    optimal = task.hidden.get("optimal_steps")
    figures = {"steps": len(steps)} | ({"optimal_steps": optimal} if isinstance(optimal, int) else {})
    return Checked(
        verdict=Verdict(success=not last.fault and not unmet, summary=summary, checks=tuple(checks), figures=figures),
        picture=BlocksPicture(
            frames=tuple(frames[:1] if declined else frames), goal=tuple(map(words.fact, problem.goal))
        ),
    )


def _carry_out(words: Vocabulary, problem: Problem, steps: Sequence[Action | str]) -> list[BlocksFrame]:
    """The start and the state after each step, up to the first that is impossible."""
    state = problem.start
    frames = [BlocksFrame(action="", towers=state.towers)]
    for step in steps:
        fault = None
        if isinstance(step, str):
            action, fault = step[:80], f"it is not a well-formed action on this task's {words.noun}s"
        else:
            action = words.action(step)
            if missing := state.missing(preconditions(step)):
                fault = f"it needs '{words.fact(missing[0])}', which is not true"
            state = state.after(step)
        frames.append(BlocksFrame(action=action, towers=state.towers, held=state.held, fault=fault))
        if fault:
            break
    return frames

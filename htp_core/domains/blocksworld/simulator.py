"""What really comes of a search's steps. A method is told only with `--feedback checker`."""

from collections.abc import Sequence

from htp_core.domains.blocksworld.checker import check
from htp_core.domains.blocksworld.plans import read_actions
from htp_core.domains.blocksworld.statements import read_problem
from htp_core.domains.blocksworld.vocabulary import Vocabulary
from htp_core.domains.blocksworld.world import Problem, State, preconditions
from htp_core.methods.feedback import Checker, Observation
from htp_core.runs import Task, Unreadable


def feedback(words: Vocabulary, task: Task) -> Checker:
    problem = read_problem(words, task.query, f"Task {task.id}")

    def observe(steps: Sequence[str]) -> Observation:
        state, refusal = _carry_out(words, problem, steps)
        if refusal:
            return Observation(f"Refused: {refusal}.", refused=True)
        return Observation(f"Now {words.listed(state.facts())}.")

    return Checker(lambda plan: check(words, task, plan).verdict, observe)


def _carry_out(words: Vocabulary, problem: Problem, steps: Sequence[str]) -> tuple[State, str]:
    """The state after the steps, and why the last was refused, if it was. A refused step changes nothing."""
    state, refusal = problem.start, ""
    for step in steps:
        state, refusal = _take(words, problem, state, step)
    return state, refusal


def _take(words: Vocabulary, problem: Problem, before: State, step: str) -> tuple[State, str]:
    try:
        actions = read_actions(words, problem.blocks, step)
    except Unreadable:
        return before, f"it is not an action on this task's {words.noun}s"
    state = before
    for action in actions:
        if missing := state.missing(preconditions(action)):
            return before, f"it needs '{words.fact(missing[0])}', which is not true"
        state = state.after(action)
    return state, ""

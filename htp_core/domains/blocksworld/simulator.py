"""What really comes of a search's steps. The player shows it, and a method is told only with `--feedback checker`."""

import re
from collections.abc import Callable, Sequence
from functools import cache, partial

from htp_core.domains.blocksworld.checker import check
from htp_core.domains.blocksworld.plans import read_actions
from htp_core.domains.blocksworld.statements import read_fact, read_problem
from htp_core.domains.blocksworld.vocabulary import Vocabulary
from htp_core.domains.blocksworld.world import Problem, State, preconditions
from htp_core.domains.states import ComparedFact, CompareState, StateComparison
from htp_core.methods.feedback import Checker, Observation
from htp_core.runs import Task, Unreadable

_BETWEEN_FACTS = re.compile(r"[,;.]|\band\b")


def feedback(words: Vocabulary, task: Task) -> Checker:
    carry_out = _simulator(words, task)

    def observe(steps: Sequence[str]) -> Observation:
        state, refusal = carry_out(steps)
        if refusal:
            return Observation(f"Refused: {refusal}.", refused=True)
        return Observation(f"Now {words.listed(state.facts())}.")

    return Checker(lambda plan: check(words, task, plan).verdict, observe)


def compare_states(words: Vocabulary, task: Task) -> CompareState:
    carry_out = _simulator(words, task)

    def compare(steps: Sequence[str], prediction: str) -> StateComparison:
        state, refusal = carry_out(steps)
        phrases = filter(None, map(str.strip, _BETWEEN_FACTS.split(prediction)))
        read = {phrase: read_fact(phrase, words.facts) for phrase in phrases}
        blocks = {block for fact in state.facts() for block in fact.blocks}
        predicted = [fact for fact in read.values() if fact and blocks.issuperset(fact.blocks)]
        facts = [
            ComparedFact(words.fact(fact), fact in predicted, state.holds(fact))
            for fact in dict.fromkeys([*predicted, *state.facts()])
        ]
        return StateComparison(facts, [phrase for phrase, fact in read.items() if fact not in predicted], refusal)

    return compare


def _simulator(words: Vocabulary, task: Task) -> Callable[[Sequence[str]], tuple[State, str]]:
    """It gives the state after some steps, and why the last was refused, if it was. A refused step changes nothing."""
    problem = read_problem(words, task.query, f"Task {task.id}")
    take = cache(partial(_take, words, problem))

    def carry_out(steps: Sequence[str]) -> tuple[State, str]:
        state, refusal = problem.start, ""
        for step in steps:
            state, refusal = take(state, step)
        return state, refusal

    return carry_out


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

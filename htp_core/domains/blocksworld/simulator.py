"""What really comes of a search's steps. The player shows it, and a method is told only with `--feedback checker`."""

import re
from collections.abc import Callable, Sequence
from functools import cache, partial

from htp_core.domains.blocksworld.checker import check
from htp_core.domains.blocksworld.plans import read_actions
from htp_core.domains.blocksworld.statements import read_fact, read_problem
from htp_core.domains.blocksworld.vocabulary import PLAIN, Vocabulary
from htp_core.domains.blocksworld.world import Fact, Problem, State, preconditions, stacked, supports
from htp_core.domains.states import ComparedFact, CompareState, StateComparison, Towers
from htp_core.methods.feedback import Checker, Observation
from htp_core.runs import Task, Unreadable

_BETWEEN_FACTS = re.compile(r"[,;.]|\band\b")
_OTHER_WORDINGS = (
    {"holding": "the hand holds {}", "ontable": "{} on the table", "on": "{} is on {}", "handempty": "hand empty"},
    {"holding": "I am holding {}", "on": "{} on top of {}"},
    {"holding": "holding {}", "on": "{} on {}", "clear": "{} clear"},
)
"""A task's start has no block in the hand, so a model must find its own words for that, and often does for the rest."""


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
        blocks = {block for fact in state.facts() for block in fact.blocks}
        read = {phrase: _read(words, phrase, blocks) for phrase in phrases}
        predicted = [fact for fact in read.values() if fact]
        facts = [
            ComparedFact(words.fact(fact), fact in predicted, state.holds(fact))
            for fact in dict.fromkeys([*predicted, *state.facts()])
        ]
        unread = [phrase for phrase, fact in read.items() if not fact]
        if words is not PLAIN:
            return StateComparison(facts, unread, refusal)
        true = Towers(tuple(filter(None, state.towers)), state.held)
        return StateComparison(facts, unread, refusal, true, _towers(predicted, true))

    return compare


def _read(words: Vocabulary, phrase: str, blocks: set[str]) -> Fact | None:
    readings = (read_fact(phrase, each) for each in (words.facts, *(_OTHER_WORDINGS if words is PLAIN else ())))
    return next((fact for fact in readings if fact and blocks.issuperset(fact.blocks)), None)


def _towers(facts: Sequence[Fact], true: Towers) -> Towers | None:
    """The towers that some facts describe, in the order of the true ones."""
    blocks = [*(block for tower in true.standing for block in tower), *filter(None, [true.held])]
    places = {fact for fact in facts if fact.kind in ("on", "ontable", "holding")}
    held = [fact.blocks[0] for fact in places if fact.kind == "holding"]
    if len(held) > 1 or sorted(fact.blocks[0] for fact in places) != sorted(blocks):
        return None
    standing = sorted(stacked(supports(places)), key=lambda tower: blocks.index(tower[0]))
    if sum(map(len, standing)) + len(held) != len(blocks) or any(tower[0] in held for tower in standing):
        return None
    return Towers(tuple(standing), held[0] if held else None)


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

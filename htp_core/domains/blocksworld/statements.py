"""A problem in words: PlanBench's, or ours."""

import re
from collections.abc import Mapping, Sequence

from htp_core import limits
from htp_core.domains.blocksworld.vocabulary import Vocabulary
from htp_core.domains.blocksworld.world import Fact, Problem, State, stacked, supports
from htp_core.errors import InputError
from htp_core.files import check_length, plain_punctuation
from htp_core.runs import Task

_START = re.compile(r"as initial conditions i have that|at the start:")
_GOAL = re.compile(r"my goal is to have that|goal:")
_FILLER = re.compile(r"\b(?:the|block|object)\s+|\s+block\b(?![\w-])")
_LONGEST_FACT = 200


def make_task(words: Vocabulary, problem: Problem, id: str, source: str, optimal_steps: int | None = None) -> Task:
    return Task(
        domain=words.domain,
        id=id,
        query=write_problem(words, problem),
        hidden={} if optimal_steps is None else {"optimal_steps": optimal_steps},
        difficulty=f"{len(problem.blocks)} {words.noun}s",
        source=source,
    )


def write_problem(words: Vocabulary, problem: Problem) -> str:
    return f"At the start: {words.listed(problem.start.facts())}.\nGoal: {words.listed(problem.goal)}."


def read_problem(words: Vocabulary, text: str, place: str) -> Problem:
    """The last problem that the text states: an earlier one is a worked example."""
    check_length(text, limits.TASK_CHARACTERS, place)
    *before, statement = _START.split(plain_punctuation(text).lower())
    start, *goal = _GOAL.split(statement, maxsplit=1)
    if not before or not goal:
        raise InputError(f"{place}: found no starting state and goal, so this is not a {words.domain} task.")
    return make_problem(words, _facts(words, start, place), _facts(words, goal[0], place), place)


def make_problem(words: Vocabulary, start: Sequence[Fact], goal: Sequence[Fact], place: str) -> Problem:
    """The problem, if its start is a real state and its goal can be reached."""
    named = {block for fact in (*start, *goal) for block in fact.blocks}
    if len(named) > limits.BLOCKS:
        raise InputError(f"{place}: more {words.noun}s than the limit of {limits.BLOCKS}.")
    if held := [fact for fact in (*start, *goal) if fact.kind == "holding"]:
        raise InputError(f"{place}: '{words.fact(held[0])}' is not supported at the start or in the goal.")
    if unplaced := sorted(named - set(supports(start))):
        raise InputError(f"{place}: the start does not say where {words.noun} {unplaced[0]} is.")
    state = State(stacked(supports(start)))
    if wrong := state.missing(start):
        raise InputError(f"{place}: '{words.fact(wrong[0])}' contradicts the rest of the start.")
    if unsaid := [fact for fact in state.facts() if fact not in start]:
        raise InputError(f"{place}: the start is incomplete without '{words.fact(unsaid[0])}'.")
    if not goal:
        raise InputError(f"{place}: the goal is empty.")
    if wrong := State(stacked(dict.fromkeys(named) | supports(goal))).missing(goal):
        raise InputError(f"{place}: '{words.fact(wrong[0])}' contradicts the rest of the goal.")
    return Problem(state, tuple(dict.fromkeys(goal)))


def read_fact(text: str, wordings: Mapping[str, str]) -> Fact | None:
    """A fact in one of these wordings. `the red block` and `object a` are read as `red` and `a`."""
    if len(text) > _LONGEST_FACT:
        return None
    for kind, wording in wordings.items():
        if found := re.fullmatch(_bare(wording).replace("{}", "(.+?)"), _bare(text)):
            return Fact(kind, found.groups())
    return None


def _bare(text: str) -> str:
    return _FILLER.sub("", " ".join(text.lower().split()))


def _facts(words: Vocabulary, text: str, place: str) -> list[Fact]:
    facts = []
    sentence = text.partition(".")[0]
    for phrase in filter(None, map(str.strip, re.split(r",|(?<=\s)and(?=\s)", sentence))):
        fact = read_fact(phrase, words.facts)
        if fact is None:
            raise InputError(f"{place}: '{phrase[:60]}' is not a {words.domain} fact. Is the file for another domain?")
        facts.append(fact)
    return facts

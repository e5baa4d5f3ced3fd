"""How HTP divides a Blocksworld task, and works out its sub-goals."""

from collections.abc import Iterator, Sequence

from htp_core.domains.blocksworld import plans
from htp_core.domains.blocksworld.briefing import example_problem
from htp_core.domains.blocksworld.checker import GOAL
from htp_core.domains.blocksworld.outline import Reader
from htp_core.domains.blocksworld.statements import write_problem
from htp_core.domains.blocksworld.subgoals import reach, tower_by_tower
from htp_core.domains.blocksworld.vocabulary import Vocabulary
from htp_core.domains.blocksworld.world import placed
from htp_core.methods.htp import (
    OUTLINE_CHARACTERS,
    ROOT,
    Assignment,
    Example,
    Guidance,
    Hyperchain,
    RuleLibrary,
    Work,
    latest,
    parse_library,
)
from htp_core.runs import Session, render
from htp_core.runs.events.planning import Check


class BlocksGuidance(Guidance):
    plan_needs_parts = False

    def __init__(self, reader: Reader) -> None:
        self._reader, self._words = reader, reader.words
        self._library = parse_library(reader.words.text("htp/{}_library.txt"))
        self.worked_example = "\n".join(_worked_example(reader.words, self._library))

    def library(self, session: Session) -> RuleLibrary:
        return self._library

    def check_branch(self, chain: Hyperchain, leaf: int, children: Sequence[str]) -> None:
        for label in children:
            self._reader.subgoal(label)

    def reworded(self, chain: Hyperchain, leaf: int, children: Sequence[str]) -> Sequence[str]:
        return list(map(self._reader.reworded, children))

    def example(self, chain: Hyperchain, leaf: int) -> Example:
        """Its names are the last that a task gets, so that it is not taken for this one."""
        one, two, three = self._words.names[-3:]
        goal = [placed(one, two), placed(three, one)]
        orders = [goal, [placed(two, None), *goal]]
        branches = [list(map(self._words.subgoal, order)) for order in orders]
        return Example(f"goal: {self._words.listed(goal)}", chain.label(ROOT), branches)

    def is_subtask(self, outline: Hyperchain, node: int) -> bool:
        return node != ROOT

    def assignment(self, outline: Hyperchain, node: int, work: Work) -> Assignment:
        """The state in the prompt is the one that was last reported, right or wrong."""
        state = "".join([solution.result for solution in work.solutions.values()][-1:])[:OUTLINE_CHARACTERS]
        return Assignment(
            instruction=render(__package__, "htp/assignment", forms=plans.forms(self._words.steps.values())),
            earlier=render(__package__, "htp/progress", steps=latest(work.steps, OUTLINE_CHARACTERS), state=state),
            builds_on=state,
        )

    def for_plan(self, result: str) -> str:
        return ""

    def deciders(self, outline: Hyperchain, check: Check) -> Sequence[int]:
        if check.group != GOAL:
            return ()
        subgoals = self._reader.subgoals(outline)
        return [node for node, subgoal in subgoals.items() if self._words.fact(subgoal) == check.name]


def _worked_example(words: Vocabulary, library: RuleLibrary) -> Iterator[str]:
    problem = example_problem(words)
    state = problem.start
    yield from (write_problem(words, problem), "[Plan]")
    for subgoal in tower_by_tower(problem):
        yield f"  [{words.subgoal(subgoal)}]"
        for label, actions in zip(
            library.forced_branch(words.subgoal(subgoal)) or (), reach(state, subgoal), strict=True
        ):
            yield from (f"    [{label}]", *(f"      {words.step(action)}" for action in actions))
            state = state.after(*actions)
        yield f"    Now: {words.listed(state.facts())}."

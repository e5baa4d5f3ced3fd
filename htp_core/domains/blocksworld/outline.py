"""Reading sub-goals and actions off an outline, whoever wrote its labels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from htp_core.domains.blocksworld.plans import read_actions
from htp_core.domains.blocksworld.statements import read_fact
from htp_core.domains.blocksworld.vocabulary import Vocabulary
from htp_core.domains.blocksworld.world import Action, Fact, Problem, State
from htp_core.methods.htp import ROOT, Hyperchain, Solution, Work
from htp_core.runs import Unreadable


@dataclass(frozen=True)
class Reader:
    """Labels and steps were read this way when they were given, so those in an outline never raise."""

    words: Vocabulary
    problem: Problem

    def subgoal(self, label: str) -> Fact:
        fact, blocks = read_fact(label, self.words.subgoals), self.problem.blocks
        if fact is None or not set(fact.blocks) <= set(blocks) or len(set(fact.blocks)) < len(fact.blocks):
            raise Unreadable(f"In [{label}], X and Y must be different names from: {', '.join(blocks)}.")
        return fact

    def subgoals(self, chain: Hyperchain) -> dict[int, Fact]:
        return {node: self.subgoal(chain.label(node)) for node in chain.children(ROOT)}

    def actions_in(self, solution: Solution) -> list[Action]:
        lines = (line for steps in solution.steps.values() for line in steps)
        return [action for line in lines for action in read_actions(self.words, self.problem.blocks, line)]

    def actions(self, work: Work) -> Iterator[Action]:
        for solution in work.solutions.values():
            yield from self.actions_in(solution)

    def state_after(self, work: Work) -> State:
        """For rules and menus, which follow the earlier steps from the start. No prompt shows what this finds."""
        return self.problem.start.after(*self.actions(work))

    def solution(self, outline: Hyperchain, node: int, state: State, parts: Sequence[Sequence[Action]]) -> Solution:
        """The actions for each part of a sub-goal, as its steps and its result."""
        steps: dict[int, list[str]] = {}
        for part, actions in zip(outline.children(node) or [node] * len(parts), parts, strict=True):
            steps.setdefault(part, []).extend(map(self.words.step, actions))
            state = state.after(*actions)
        return Solution({part: lines for part, lines in steps.items() if lines}, self.words.listed(state.facts()))

"""Reading sub-goals and actions off an outline, whoever wrote its labels."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from htp_core.domains.blocksworld.plans import read_actions
from htp_core.domains.blocksworld.statements import read_fact
from htp_core.domains.blocksworld.vocabulary import PLAIN, Vocabulary
from htp_core.domains.blocksworld.world import Action, Fact, Problem, State
from htp_core.methods.htp import ROOT, Hyperchain, Solution, Work
from htp_core.runs import Unreadable

_LOOSE = re.compile(r"^(?:\d+[.)] )?(?:(?:put|place|stack|move|get|make) )?|\bis\b")


@dataclass(frozen=True)
class Reader:
    """Labels were read this way when they were given, so those in an outline never raise."""

    words: Vocabulary
    problem: Problem

    def subgoal(self, label: str) -> Fact:
        fact, blocks = read_fact(label, self.words.subgoals), self.problem.blocks
        if fact is None or not set(fact.blocks) <= set(blocks) or len(set(fact.blocks)) < len(fact.blocks):
            raise Unreadable(f"In [{label}], X and Y must be different names from: {', '.join(blocks)}.")
        return fact

    def reworded(self, label: str) -> str:
        """The library's wording of a sub-goal such as "the red block is on blue" or "put red on the table"."""
        text = _LOOSE.sub("", label.lower()).strip(" .")
        text = re.sub(r"\b(?:on|onto|atop|to)(?: top)?(?: of)?\b", "on", " ".join(text.split()))
        fact = read_fact(text, {"ontable": "{} on table", "on": "{} on {}"}) if self.words is PLAIN else None
        fact = fact or read_fact(text, self.words.subgoals)
        return self.words.subgoal(fact) if fact else label

    def subgoals(self, chain: Hyperchain) -> dict[int, Fact]:
        return {node: self.subgoal(chain.label(node)) for node in chain.children(ROOT)}

    def actions_in(self, solution: Solution) -> list[Action]:
        lines = (line for steps in solution.steps.values() for line in steps)
        actions = []
        for line in lines:
            with suppress(Unreadable):  # working is free text, as it is in any other method
                actions += read_actions(self.words, self.problem.blocks, line)
        return actions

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

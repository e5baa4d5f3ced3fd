"""Rule-based answers. They try a few habitual orders of sub-goals, and never search the states."""

from collections.abc import Callable, Sequence

from htp_core.domains.blocksworld import subgoals
from htp_core.domains.blocksworld.outline import Reader
from htp_core.domains.blocksworld.plans import write_plan
from htp_core.domains.blocksworld.world import Fact, Problem
from htp_core.methods.htp import Hyperchain, Judgement, Proposal, RuleBased, Solution, Work

Habit = tuple[Callable[[Problem], subgoals.Order], float, str]

# A confidence belongs to the habit. Only `judge` looks at what an order does in this task.
HABITS: Sequence[Habit] = (
    (subgoals.tower_by_tower, 0.8, "foundations first"),
    (subgoals.cheapest_first, 0.7, "the cheapest sub-goal first"),
    (subgoals.as_listed, 0.5, "in the order of the task"),
    (subgoals.from_scratch, 0.4, "take everything apart first"),
)


class BlocksAnswers(RuleBased):
    def __init__(self, reader: Reader) -> None:
        self._reader, self._words, self._problem = reader, reader.words, reader.problem

    def select(self, chain: Hyperchain) -> tuple[int, str]:
        return chain.open[0], "Sub-goals are taken in their order."

    def propose(self, chain: Hyperchain, leaf: int) -> Sequence[Proposal]:
        return proposals(self._reader, HABITS)

    def judge(self, chain: Hyperchain) -> Judgement:
        state, steps, goal = self._problem.start, 0, self._problem.goal
        undone_by: dict[Fact, Fact] = {}
        for subgoal in self._reader.subgoals(chain).values():
            actions = subgoals.actions_for(state, subgoal)
            before, state, steps = state, state.after(*actions), steps + len(actions)
            undone_by |= {fact: subgoal for fact in state.missing(goal) if before.holds(fact)}
        if unmet := state.missing(goal):
            lost = self._words.fact(unmet[0])
            if unmet[0] in undone_by:
                return Judgement(0, f"Reaching [{self._words.subgoal(undone_by[unmet[0]])}] undoes '{lost}'.")
            return Judgement(0, f"No sub-goal brings about '{lost}'.")
        least = 2 * len(subgoals.tower_by_tower(self._problem))
        return Judgement(min(1, (least + 1) / (steps + 1)), f"This order reaches the goal in {steps} actions.")

    def solve(self, outline: Hyperchain, node: int, work: Work) -> Solution:
        state, subgoal = self._reader.state_after(work), self._reader.subgoal(outline.label(node))
        return self._reader.solution(outline, node, state, subgoals.reach(state, subgoal))

    def write_plan(self, outline: Hyperchain, work: Work) -> str:
        return write_plan(self._words, self._reader.actions(work))


def proposals(reader: Reader, habits: Sequence[Habit]) -> list[Proposal]:
    distinct: dict[tuple[str, ...], Proposal] = {}
    for habit, confidence, why in habits:
        labels = tuple(map(reader.words.subgoal, habit(reader.problem)))
        distinct.setdefault(labels, Proposal(labels, confidence, why))
    return list(distinct.values())

"""Rule-based answers. The best picks of each sub-task are with the sub-tasks."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from htp_core.domains.travel.itinerary import write_plan
from htp_core.domains.travel.outline import ASPECTS, paths, progress_of, subtasks_of
from htp_core.domains.travel.progress import write_cells
from htp_core.domains.travel.route import cheapest_route
from htp_core.domains.travel.sandbox import Problem
from htp_core.methods.htp import ROOT, Hyperchain, Judgement, Proposal, RuleBased, Solution, Work

OFF_ROUTE = "This is not on the route, so there is nothing to choose."


class TravelRules(RuleBased):
    def __init__(self, problem: Problem) -> None:
        self._problem = problem

    def select(self, chain: Hyperchain) -> tuple[int, str]:
        return chain.open[0], "The aspects do not depend on each other yet, so they are taken in order."

    def propose(self, chain: Hyperchain, leaf: int) -> Sequence[Proposal]:
        return [Proposal(self._children(chain.label(leaf)))]

    def judge(self, chain: Hyperchain) -> Judgement:
        divided = [node for node in chain.children(ROOT) if not chain.is_leaf(node)]
        off = [chain.label(n) for n in divided if len(chain.children(n)) != len(self._children(chain.label(n)))]
        if off:
            return Judgement(1 - len(off) / len(ASPECTS), f"Too few or too many parts under {' and '.join(off)}.")
        return Judgement(1, "Every leg and every city has its part.")

    def refine(self, outline: Hyperchain, node: int, work: Work) -> str:
        return cheapest_route(self._problem).note

    def solve(self, outline: Hyperchain, node: int, work: Work, picks: Sequence[str] | None = None) -> Solution:
        """With the best picks, unless a student's are given."""
        so_far, steps, results = progress_of(self._problem, outline, work), dict[int, list[str]](), []
        for subtask in subtasks_of(outline, node, so_far):
            subtask = replace(subtask, progress=so_far)
            chosen = subtask.best() if picks is None else picks
            for part, line in _placed(outline, node, subtask.steps(chosen)):
                steps.setdefault(part, []).append(line)
            results.append(write_cells(cells := subtask.cells(chosen)))
            so_far = so_far.plus(cells)
        return Solution(steps, "\n".join(results) if results else OFF_ROUTE)

    def write_plan(self, outline: Hyperchain, work: Work) -> str:
        return write_plan(progress_of(self._problem, outline, work).days())

    def _children(self, aspect: str) -> tuple[str, ...]:
        request = self._problem.request
        numbered = [f"City {number}" for number in range(1, request.visiting_city_number + 1)]
        cities = numbered if request.tours_a_state else [request.dest]
        if aspect == "Transportation":
            return tuple(
                f"{aspect} from {start} to {end}" for start, end in pairwise([request.org, *cities, request.org])
            )
        return tuple(f"{aspect} for {city}" for city in cities)


def _placed(outline: Hyperchain, node: int, steps: dict[tuple[str, ...], str]) -> list[tuple[int, str]]:
    """Each line with its leaf. Where the outline stops short of that leaf, the line names the rest of the way."""
    return [
        (leaf, ": ".join([*way[len(path) :], line]))
        for leaf, path in paths(outline, node)
        for way, line in steps.items()
        if way[: len(path)] == path
    ]

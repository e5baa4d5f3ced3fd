"""Rule-based answers. The best picks of each sub-task are with the sub-tasks."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from htp_core.domains.travel.itinerary import write_plan
from htp_core.domains.travel.knowledge import ASPECTS, Knowledge
from htp_core.domains.travel.outline import parts_for, parts_of, paths, place_on_route, progress_of, subtasks_of
from htp_core.domains.travel.progress import write_cells
from htp_core.domains.travel.route import cheapest_route
from htp_core.methods.htp import ROOT, Hyperchain, Judgement, Proposal, RuleBased, Solution, Work


class TravelRules(RuleBased):
    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge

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
        @cache
        def left_off(cities: tuple[str, ...]) -> int:
            home = self._knowledge.request.org
            return sum(place_on_route(outline, part, home, cities) is None for part in parts_of(outline))

        return cheapest_route(self._knowledge, left_off).note

    def solve(self, outline: Hyperchain, node: int, work: Work, picks: Sequence[str] | None = None) -> Solution:
        """With the best picks, unless a student's are given."""
        so_far, steps, results = progress_of(self._knowledge, outline, work), dict[int, list[str]](), []
        tallies: list[str] = []
        for subtask in subtasks_of(outline, node, so_far):
            subtask = replace(subtask, progress=so_far)
            chosen = subtask.best() if picks is None else picks
            for part, line in _placed(outline, node, subtask.steps(chosen)):
                steps.setdefault(part, []).append(line)
            results.append(write_cells(cells := subtask.cells(chosen)))
            so_far, tallies = so_far.plus(cells), subtask.tallies(chosen)
        return Solution(steps, "\n".join(results + tallies))

    def write_plan(self, outline: Hyperchain, work: Work) -> str:
        return write_plan(progress_of(self._knowledge, outline, work).days())

    def _children(self, aspect: str) -> tuple[str, ...]:
        request = self._knowledge.request
        numbered = [f"City {number}" for number in range(1, request.visiting_city_number + 1)]
        cities = numbered if request.tours_a_state else [request.dest]
        return parts_for(aspect, request.org, cities)


def _placed(outline: Hyperchain, node: int, steps: dict[tuple[str, ...], str]) -> list[tuple[int, str]]:
    """Each line with its leaf, where the outline has that leaf."""
    return [(leaf, steps[path]) for leaf, path in paths(outline, node) if path in steps]

"""Rule-based answers for building the outline and writing the plan. Those for the sub-tasks are with the sub-tasks."""

from collections.abc import Sequence
from itertools import pairwise

from htp_core.domains.travel.itinerary import write_plan
from htp_core.domains.travel.outline import ASPECTS, progress_of
from htp_core.domains.travel.sandbox import Problem
from htp_core.hypertree.planner import Judgement, Proposal, RuleBased, Work
from htp_core.hypertree.structure import ROOT, Hyperchain


class TravelRules(RuleBased):
    def __init__(self, problem: Problem) -> None:
        self._problem = problem

    def select(self, chain: Hyperchain) -> tuple[int, str]:
        return chain.open[0], "The aspects do not depend on each other yet, so they are taken in order."

    def propose(self, chain: Hyperchain, leaf: int) -> Sequence[Proposal]:
        return [Proposal(self._children(chain.label(leaf)))]

    def offer(self, chain: Hyperchain, leaf: int) -> Sequence[Proposal]:
        aspect = chain.label(leaf)
        right = self._children(aspect)
        at_home = () if aspect == "Transportation" else (f"{aspect} for {self._problem.request.org}",)
        return [Proposal(children) for children in dict.fromkeys([right, right[:-1], at_home + right])]

    def judge(self, chain: Hyperchain) -> Judgement:
        divided = [node for node in chain.children(ROOT) if not chain.is_leaf(node)]
        off = [chain.label(n) for n in divided if len(chain.children(n)) != len(self._children(chain.label(n)))]
        if off:
            return Judgement(1 - len(off) / len(ASPECTS), f"Too few or too many parts under {' and '.join(off)}.")
        return Judgement(1, "Every leg and every city has its part.")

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

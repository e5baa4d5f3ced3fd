"""What a student can click in a TravelPlanner task."""

from collections.abc import Sequence
from functools import partial

from htp_core.domains.travel.answers import OFF_ROUTE, TravelRules
from htp_core.domains.travel.outline import progress_of, subtasks_of
from htp_core.domains.travel.sandbox import Problem
from htp_core.methods.htp import Hyperchain, Menus, Proposal, Solution, Work
from htp_core.runs import Menu


class TravelMenus(Menus):
    def __init__(self, problem: Problem) -> None:
        self._problem, self._rules = problem, TravelRules(problem)

    def branches(self, chain: Hyperchain, leaf: int) -> Sequence[Proposal]:
        aspect, right = chain.label(leaf), self._rules.propose(chain, leaf)[0].children
        at_home = () if aspect == "Transportation" else (f"{aspect} for {self._problem.request.org}",)
        return [Proposal(children) for children in dict.fromkeys([right, right[:-1], at_home + right])]

    def solution(self, outline: Hyperchain, node: int, work: Work) -> Menu[Solution] | None:
        solution = partial(self._rules.solve, outline, node, work)
        match subtasks_of(outline, node, progress_of(self._problem, outline, work)):
            case []:
                return Menu(OFF_ROUTE, lambda picks: [], solution, least=0)
            case [only]:
                return Menu(only.hint(), only.options, solution, least=min(1, len(only.best())))
        return None

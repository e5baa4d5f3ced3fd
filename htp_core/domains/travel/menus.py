"""What a student can click in a TravelPlanner task."""

from collections.abc import Sequence
from functools import partial

from htp_core.domains.travel.answers import TravelRules
from htp_core.domains.travel.knowledge import Knowledge
from htp_core.domains.travel.outline import progress_of, subtasks_of
from htp_core.methods.htp import Hyperchain, Menus, Proposal, Solution, Work
from htp_core.runs import Menu


class TravelMenus(Menus):
    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge, self._rules = knowledge, TravelRules(knowledge)

    def branches(self, chain: Hyperchain, leaf: int) -> Sequence[Proposal]:
        aspect, right = chain.label(leaf), self._rules.propose(chain, leaf)[0].children
        at_home = () if aspect == "Transportation" else (f"{aspect} for {self._knowledge.request.org}",)
        return [Proposal(children) for children in dict.fromkeys([right, right[:-1], at_home + right])]

    def solution(self, outline: Hyperchain, node: int, work: Work) -> Menu[Solution] | None:
        solution = partial(self._rules.solve, outline, node, work)
        match subtasks_of(outline, node, progress_of(self._knowledge, outline, work)):
            case []:
                return Menu(
                    "This is not on the route, so there is nothing to choose.", lambda picks: [], solution, least=0
                )
            case [only]:
                return Menu(only.hint(), only.options, solution, least=min(1, len(only.best())))
        return None

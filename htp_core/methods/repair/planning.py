"""From a root to a plan, and back into the tree for as long as something is wrong and repairs are left."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from htp_core.methods.htp import Blame, Hyperchain, Work
from htp_core.methods.htp.construction import AllDead, Search
from htp_core.methods.htp.context import SearchContext
from htp_core.methods.htp.earlier import EarlierWork
from htp_core.methods.htp.generation import generate_plan
from htp_core.methods.htp.shelf import Shelved
from htp_core.methods.method import Plan, Wishes
from htp_core.methods.repair.amending import asked_with
from htp_core.methods.repair.backtracking import go_back
from htp_core.methods.repair.blame import find_fault, find_touched
from htp_core.methods.repair.draft import Draft
from htp_core.methods.repair.method import RepairOptions
from htp_core.methods.repair.reopening import reopen
from htp_core.phrases import shortened
from htp_core.runs import GaveUp, Question
from htp_core.runs.events.repairs import Drafted, Restored
from htp_core.runs.session import Adapt

WorkOut = Callable[[SearchContext, Hyperchain, EarlierWork], Work]


@dataclass
class Planning:
    context: SearchContext
    search: Search
    work_out: WorkOut | None = None
    made: int = 0
    """The repairs so far."""

    def plan(self, root: Hyperchain) -> Plan:
        """With no repairs, the first line is all of it: the paper's method."""
        draft = self._draft(self.context, root, EarlierWork())
        while self._repairs_left:
            self.context.session.emit(Drafted(text=draft.plan.text, question=draft.plan.question))
            blame = find_fault(_again(self.context, f"repair {self.made + 1}"), draft)
            if not (blame.nodes or blame.writing):
                break
            self.made += 1
            context = _again(self.context, f"repair {self.made}", partial(_titled, blame.why))
            before, draft = draft, self._repaired(context, draft, blame)
            if draft.plan.text == before.plan.text:  # another review would find the same
                break
        return self._as_plan(draft)

    def _draft(self, context: SearchContext, start: Hyperchain, earlier: EarlierWork, before: str = "") -> Draft:
        outline = self._search(context, start)
        work = self.work_out(context, outline, earlier) if self.work_out else Work()
        return Draft(outline, work, generate_plan(context, outline, work, before))

    def _search(self, context: SearchContext, start: Hyperchain) -> Hyperchain:
        """Algorithm 1. When all its hyperchains have died, it goes on from the best that it had set aside."""
        shelf: list[Shelved] = []
        context = searching = replace(context, shelf=shelf if self._repairs_left else None)
        while True:
            try:
                return self.search(searching, start)
            except AllDead:
                if not (shelf and self._repairs_left):
                    raise
            self.made += 1
            searching, start = go_back(_again(context, f"repair {self.made}"), shelf, self.made)

    def _repaired(self, context: SearchContext, draft: Draft, blame: Blame) -> Draft:
        """A repair that fails costs its calls, but not the plan."""
        try:
            return self._draft(*reopen(context, draft, blame), draft.plan.text)
        except GaveUp as failure:
            outline = draft.outline.anew()
            context.session.emit(Restored(chain=outline.id, why=str(failure)))
            return replace(draft, outline=outline)

    def _amended(self, draft: Draft, wishes: Wishes) -> Plan:
        context = replace(self.context, session=asked_with(self.context.session, wishes))
        blame = find_touched(context, draft, wishes)
        try:
            return self._as_plan(self._draft(*reopen(context, draft, blame, wishes), draft.plan.text))
        except AllDead as failure:
            raise GaveUp(draft.outline.tree.last_ending or "No outline was found that meets the wish.") from failure

    def _as_plan(self, draft: Draft) -> Plan:
        plan = replace(draft.plan, amend=partial(self._amended, draft))
        return replace(plan, deciders=partial(draft.deciders, self.context))

    @property
    def _repairs_left(self) -> bool:
        return self.made < self.context.settings.options(RepairOptions).repairs


def _again(context: SearchContext, name: str, adapt: Adapt | None = None) -> SearchContext:
    return replace(context, session=context.session.again(name, adapt))


def _titled(fault: str, question: Question[Any]) -> Question[Any]:
    return replace(question, title=f"{question.title} To mend: {shortened(fault, 120)}") if fault else question

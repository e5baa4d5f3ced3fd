"""HyperTree Planning, and its ablations (the paper's Appendix C.3)."""

from collections.abc import Sequence
from functools import partial

from htp_core.methods.briefing import Briefing, Support
from htp_core.methods.htp.construction import Search, construct, plant, search_calls, search_lines
from htp_core.methods.htp.context import SearchContext
from htp_core.methods.htp.earlier import EarlierWork
from htp_core.methods.htp.expansion import expand
from htp_core.methods.htp.guidance import Assignment, RuleBased, Work
from htp_core.methods.htp.library import RuleLibrary
from htp_core.methods.htp.selection import select
from htp_core.methods.htp.self_guided import self_guide, solve
from htp_core.methods.htp.sizes import outline_sizes
from htp_core.methods.htp.structure import ROOT, Hyperchain
from htp_core.methods.htp.thoughts import grow_thoughts
from htp_core.methods.method import Context, Plan, Pseudocode
from htp_core.methods.repair.method import RepairingMethod
from htp_core.methods.repair.planning import Planning
from htp_core.methods.settings import PlanSettings
from htp_core.runs import Calls, render
from htp_core.runs.events.planning import Decided


class HyperTreePlanning(RepairingMethod):
    label = "HTP"
    about = "builds a hypertree outline"
    ablations = {
        "selection": "takes the leftmost leaf",
        "division": "grows a plain tree",
        "decision": "keeps a single branch",
        "outline": "follows a fixed example",
        "self-guided": "plans from the outline alone",
    }
    board = "hypertree"

    def __init__(self, settings: PlanSettings) -> None:
        super().__init__(settings)
        self.searches = settings.without != "outline"
        self.divides = settings.without not in ("division", "outline")
        self.guides = settings.without != "self-guided"
        if not self.searches:
            self.outline_caption = "No outline is built for this task: a fixed example takes its place."

    def plan(self, context: Context) -> Plan:
        context = SearchContext(
            **vars(context), settings=self.settings, divides=self.divides, knows_all=not self.guides
        )
        if not self.divides:
            search: Search = grow_thoughts if self.searches else _take_as_it_is
            return Planning(context, search, self._work_through).plan(plant(context, "Plan"))
        library = context.guidance.library(context.session)
        search = partial(construct, partial(select, library), partial(expand, library), self.settings.depth)
        planning = Planning(context, search, self_guide if self.guides else None)
        return planning.plan(plant(context, library.root, library.text))

    def _work_through(self, context: SearchContext, outline: Hyperchain, earlier: EarlierWork) -> Work:
        """Without division the outline is a path of thoughts. Without the outline, an example stands in for it."""
        example = "" if self.searches else context.guidance.worked_example
        whole = Assignment(render(__package__, "work_through", example=example), context.briefing.knowledge())
        solve(context, outline, {ROOT: whole}, work := Work(), earlier)
        return work

    def calls(self, briefing: Briefing) -> dict[str, Calls]:
        """A library sets no bound on an outline, so the task's room for steps stands in for one."""
        steps = briefing.most_steps
        calls = search_calls(self.settings, steps, self.divides) if self.searches else {}
        if not self.divides:
            calls["solve"] = Calls(1, 1, long=True, quotes=1)
        elif self.guides:
            calls |= {"refine": Calls(0, steps // 2, quotes=1), "solve": Calls(1, steps, quotes=1)}
        return self.with_repairs(calls)

    def calls_with(self, library: RuleLibrary) -> dict[str, Calls] | None:
        """Closer bounds than `calls`, where each sub-task is a node with only leaves under it."""
        if not (sizes := outline_sizes(library)):
            return None
        (least, most), calls = sizes, dict[str, Calls]()
        if most.choices:
            calls = search_calls(self.settings, most.choices + 1, divides=True)
            calls["expand"] = calls["expand"]._replace(least=min(least.choices, calls["expand"].most))
        if self.guides:
            calls["solve"] = Calls(1 if self.settings.depth else least.subtasks, most.subtasks, quotes=1)
        return self.with_repairs(calls)

    def pseudocode(self) -> Pseudocode:
        fixed = [("root", "Start from the task"), ("decide", "Take a fixed example as the outline")]
        outlining = search_lines(self.settings, self.divides) if self.searches else fixed
        return [*outlining, *([("guide", "Work out the sub-tasks")] if self.guides else []), *self.last_lines()]

    def why_rules_cannot(self, supports: Sequence[Support]) -> str | None:
        rules = RuleBased.among(supports)
        if rules is None:
            return "this problem has no rule-based answers"
        if not self.guides and not rules.outline_holds_plan:
            return "here the outline does not hold the plan, so rules would have to do the step that was taken out"
        return None if self.divides else super().why_rules_cannot(supports)


def _take_as_it_is(context: SearchContext, outline: Hyperchain) -> Hyperchain:
    context.session.emit(Decided(chain=outline.id, among=1))
    return outline

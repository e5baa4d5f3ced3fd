"""HyperTree Planning, and its ablations (the paper's Appendix C.3)."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from htp_core.methods.briefing import Support
from htp_core.methods.htp.construction import construct, plant, search_lines
from htp_core.methods.htp.context import SearchContext
from htp_core.methods.htp.expansion import expand
from htp_core.methods.htp.generation import generate_plan
from htp_core.methods.htp.guidance import Assignment, RuleBased, Work
from htp_core.methods.htp.selection import select
from htp_core.methods.htp.self_guided import self_guide, solve
from htp_core.methods.htp.structure import ROOT
from htp_core.methods.htp.thoughts import grow_thoughts
from htp_core.methods.method import LAST_LINES, Context, Method, Plan, Pseudocode
from htp_core.methods.settings import PlanSettings
from htp_core.runs import render
from htp_core.runs.events.planning import Decided


class HyperTreePlanning(Method):
    label = "HTP"
    about = "builds a hypertree outline"
    ablations = {
        "selection": "takes the leftmost leaf",
        "division": "grows a plain tree",
        "decision": "keeps a single branch",
        "outline": "follows a fixed example",
        "self-guided": "plans from the outline alone",
    }
    prompts = (__package__,)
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
            return self._plan_undivided(context)
        library = context.guidance.library(context.session)
        tree = plant(context, library.root, library.text)
        outline = construct(
            context, tree, partial(select, context, library), partial(expand, context, library), self.settings.depth
        )
        work = self_guide(context, outline) if self.guides else Work()
        return replace(generate_plan(context, outline, work), deciders=partial(context.guidance.deciders, outline))

    def _plan_undivided(self, context: SearchContext) -> Plan:
        """Without division the outline is a path of thoughts. Without the outline, an example stands in for it."""
        if self.searches:
            outline, example = grow_thoughts(context), ""
        else:
            outline, example = plant(context, "Plan").first_chain(), context.guidance.worked_example
            context.session.emit(Decided(chain=outline.id, among=1))
        whole = Assignment(render(__package__, "work_through", example=example), context.briefing.knowledge())
        solve(context, outline, {ROOT: whole}, work := Work())
        return generate_plan(context, outline, work)

    def pseudocode(self) -> Pseudocode:
        fixed = [("root", "Start from the task"), ("decide", "Take a fixed example as the outline")]
        outlining = search_lines(self.settings, self.divides) if self.searches else fixed
        return [*outlining, *([("guide", "Work out the sub-tasks")] if self.guides else []), *LAST_LINES]

    def why_rules_cannot(self, supports: Sequence[Support]) -> str | None:
        rules = RuleBased.among(supports)
        if rules is None:
            return "this problem has no rule-based answers"
        if not self.guides and not rules.outline_holds_plan:
            return "here the outline does not hold the plan, so rules would have to do the step that was taken out"
        return None if self.divides else super().why_rules_cannot(supports)

"""HyperTree Planning, its ablations (the paper's Appendix C.3) and its baselines (Appendix B.1)."""

from functools import partial

from htp_core.hypertree.construction import construct
from htp_core.hypertree.expansion import expand
from htp_core.hypertree.generation import generate_plan
from htp_core.hypertree.guidance import self_guide, solve
from htp_core.hypertree.planner import Assignment, Planner, Work
from htp_core.hypertree.search import Search
from htp_core.hypertree.selection import select
from htp_core.hypertree.structure import ROOT, Hyperchain, Hypertree
from htp_core.hypertree.thoughts import answer_at_once, grow_thoughts
from htp_core.runs.events.planning import Decided, PlanSettings, Rooted
from htp_core.runs.prompts import render


def make_plan(search: Search) -> tuple[str, Hyperchain | None]:
    """The plan, and the outline that it came from if that was built from the rule library."""
    if search.divides:
        return hypertree_planning(search)
    tree = Hypertree("Plan")
    search.session.emit(Rooted(root=tree.nodes[ROOT]))
    if search.settings.method in ("cot", "one-shot"):
        return answer_at_once(search, tree), None
    return _plan_undivided(search, tree), None


def hypertree_planning(search: Search) -> tuple[str, Hyperchain]:
    library = search.planner.library(search.session)
    tree = Hypertree(library.root)
    search.session.emit(Rooted(root=tree.nodes[ROOT], library=library.text))
    outline = construct(
        search, tree, partial(select, search, library), partial(expand, search, library), search.settings.depth
    )
    work = Work() if search.settings.without == "self-guided" else self_guide(search, outline)
    return generate_plan(search, outline, work), outline


def why_rules_cannot(planner: Planner, settings: PlanSettings) -> str | None:
    """Why a method means nothing with rule-based answers, if that is so."""
    if planner.rule_based is None:
        return "this problem has no rule-based answers"
    if settings.method != "htp" or settings.without in ("division", "outline"):
        return "it is a way of prompting a model to reason in free text"
    if settings.without == "self-guided" and not planner.rule_based.outline_holds_plan:
        return "here the outline does not hold the plan, so rules would have to do the step that was taken out"
    return None


def _plan_undivided(search: Search, tree: Hypertree) -> str:
    """Tree of thoughts, HTP without division, and HTP without its outline."""
    without, work = search.settings.without, Work()
    if without == "outline":
        outline = tree.first_chain()
        search.session.emit(Decided(chain=outline.id, among=1))
    else:
        outline = grow_thoughts(search, tree)
    if search.settings.method == "htp":
        example = search.planner.worked_example if without == "outline" else ""
        instruction = render(__package__, "work_through", example=example)
        solve(search, outline, {ROOT: Assignment(instruction, search.planner.knowledge())}, work)
    return generate_plan(search, outline, work)

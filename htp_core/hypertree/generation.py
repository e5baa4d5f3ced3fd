"""Plan generation: the worked outline becomes the final plan."""

from collections.abc import Callable, Iterator

from htp_core.hypertree.planner import Work
from htp_core.hypertree.search import Search
from htp_core.hypertree.structure import Hyperchain
from htp_core.runs.events.planning import PlanWritten
from htp_core.runs.questions import Menu, Question, pick_some


def generate_plan(search: Search, outline: Hyperchain, work: Work) -> str:
    by_rules = search.by_rules(lambda rules: rules.write_plan(outline, work))
    question = Question(
        id="plan",
        kind="plan",
        title="What is the final plan?",
        facts=outline.lines(),
        prompt=search.prompt("plan", worked=list(_worked(search, outline, work)), format=search.planner.plan_format),
        parse=search.planner.read_plan,
        by_rules=by_rules,
        menu=(lambda: _menu(by_rules)) if by_rules and (work.solutions or _holds_plan(search, outline)) else None,
    )
    plan = search.session.ask(question)
    search.session.emit(PlanWritten(text=plan, question=question.id))
    return plan


def _holds_plan(search: Search, outline: Hyperchain) -> bool:
    rules = search.planner.rule_based
    return not outline.leaves() or (rules is not None and rules.outline_holds_plan)


def _menu(write: Callable[[], str]) -> Menu:
    """Nothing is left to choose, so one click copies the choices out."""
    return pick_some("The plan follows from the earlier choices.", ["Write out the plan"], lambda _: write(), most=1)


def _worked(search: Search, outline: Hyperchain, work: Work) -> Iterator[str]:
    """The outline, with each sub-task's parts replaced by what came of them."""
    inside: set[int] = set()
    for node, depth in outline.walk():
        if node in inside:
            continue
        indent = "  " * depth if search.divides else ""
        yield f"{indent}[{outline.label(node)}]"
        found = work.notes.get(node, "").splitlines()
        if solution := work.solutions.get(node):
            inside.update(part for part, _ in outline.walk(node))
            if search.planner.plan_needs_steps or not search.divides:
                found += [step for steps in solution.steps.values() for step in steps]
            if search.planner.plan_needs_results or not search.divides:
                found += solution.result.splitlines()
        yield from (f"{indent}  {line}" for line in found)

"""Plan generation: the worked outline becomes the final plan."""

from collections.abc import Callable, Iterator

from htp_core.methods.htp.context import SearchContext
from htp_core.methods.htp.guidance import Work
from htp_core.methods.htp.structure import Hyperchain
from htp_core.methods.method import Plan
from htp_core.runs import Menu, Question, pick_some


def generate_plan(context: SearchContext, outline: Hyperchain, work: Work) -> Plan:
    by_rules = context.by_rules(lambda rules: rules.write_plan(outline, work))
    question = Question(
        id="plan",
        kind="plan",
        title="What is the final plan?",
        facts=outline.lines(),
        prompt=context.search_prompt(
            "plan", worked=list(_worked(context, outline, work)), format=context.briefing.plan_format
        ),
        parse=context.briefing.read_plan,
        by_rules=by_rules,
        menu=(lambda: _menu(by_rules)) if by_rules and (work.solutions or _holds_plan(context, outline)) else None,
    )
    return Plan(context.session.ask(question), question.id)


def _holds_plan(context: SearchContext, outline: Hyperchain) -> bool:
    rules = context.rule_based
    return not outline.leaves() or (rules is not None and rules.outline_holds_plan)


def _menu(write: Callable[[], str]) -> Menu[str]:
    """Nothing is left to choose, so one click copies the choices out."""
    return pick_some("The plan follows from the earlier choices.", ["Write out the plan"], lambda _: write(), most=1)


def _worked(context: SearchContext, outline: Hyperchain, work: Work) -> Iterator[str]:
    """The outline, with each sub-task's parts replaced by what came of them."""
    inside: set[int] = set()
    for node, depth in outline.walk():
        if node in inside:
            continue
        indent = "  " * depth if context.divides else ""
        yield f"{indent}[{outline.label(node)}]"
        found = work.notes.get(node, "").splitlines()
        if solution := work.solutions.get(node):
            inside.update(part for part, _ in outline.walk(node))
            if not context.divides or context.guidance.plan_needs_steps:
                found += [step for steps in solution.steps.values() for step in steps]
            if not context.divides or context.guidance.plan_needs_results:
                found += solution.result.splitlines()
        yield from (f"{indent}  {line}" for line in found)

"""Plan generation: the worked outline becomes the final plan."""

from collections.abc import Callable, Iterator

from htp_core.methods.htp.context import SearchContext
from htp_core.methods.htp.excerpts import WORK_CHARACTERS, upper_levels
from htp_core.methods.htp.guidance import Work
from htp_core.methods.htp.structure import Hyperchain
from htp_core.methods.method import Plan
from htp_core.runs import Blank, Form, Menu, Question, pick_some


def generate_plan(context: SearchContext, outline: Hyperchain, work: Work, before: str = "") -> Plan:
    """`before` is the plan before a repair."""
    by_rules = context.by_rules(lambda rules: rules.write_plan(outline, work))
    if context.knows_all and not _holds_plan(context, outline):  # rules would have to do the step that was taken out
        by_rules = None
    worked = upper_levels(list(_worked(context, outline, work)), WORK_CHARACTERS)
    question = Question(
        id="plan",
        kind="plan",
        title="What is the final plan?",
        facts=outline.lines(),
        prompt=context.search_prompt("plan", before, worked=worked, format=context.briefing.plan_format),
        parse=context.briefing.read_plan,
        is_whole=context.briefing.plan_is_whole,
        by_rules=by_rules,
        menu=(lambda: _menu(by_rules)) if by_rules and (work.solutions or _holds_plan(context, outline)) else None,
        form=lambda: Form(
            hint=context.briefing.plan_format,
            blanks=[Blank("The plan", filled=before)],
            reply=lambda texts: texts[0],
            background="\n".join(["The planning so far:", *worked, "", context.knowledge]).strip(),
        ),
    )
    return Plan(context.session.ask(question), context.session.own_id(question.id))


def _holds_plan(context: SearchContext, outline: Hyperchain) -> bool:
    rules = context.rule_based
    return not outline.leaves() or (rules is not None and rules.outline_holds_plan)


def _menu(write: Callable[[], str]) -> Menu[str]:
    """Nothing is left to choose, so one click copies the choices out."""
    return pick_some("The plan follows from the earlier choices.", ["Write out the plan"], lambda _: write(), most=1)


def _worked(context: SearchContext, outline: Hyperchain, work: Work) -> Iterator[str]:
    """The outline, with what came of each node under it."""
    guidance = context.guidance if context.divides else None
    steps = {part: lines for solution in work.solutions.values() for part, lines in solution.steps.items()}
    parts = {part for node in work.solutions for part, _ in outline.walk(node)} - work.solutions.keys()
    waiting: list[tuple[int, list[str]]] = []
    for node, depth in [*outline.walk(), (None, 0)]:
        while waiting and waiting[-1][0] >= depth:  # a sub-task's result follows its parts
            yield from waiting.pop()[1]
        if node is None:
            return
        indent = "  " * depth if context.divides else ""
        if node not in parts or not guidance or guidance.plan_needs_parts:
            yield f"{indent}[{outline.label(node)}]"
        own = steps.get(node, ()) if not guidance or guidance.plan_needs_steps else ()
        yield from (f"{indent}  {line}" for line in [*work.notes.get(node, "").splitlines(), *own])
        if solution := work.solutions.get(node):
            result = guidance.for_plan(solution.result) if guidance else solution.result
            waiting.append((depth, [f"{indent}  {line}" for line in result.splitlines()]))

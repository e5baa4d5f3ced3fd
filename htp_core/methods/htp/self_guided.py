"""Self-guided planning (section 4.3): refine the outline's inner nodes, then grow and solve its leaves."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Annotated, TypeVar, cast

from pydantic import BeforeValidator

from htp_core.methods.htp.context import SearchContext
from htp_core.methods.htp.earlier import EarlierWork
from htp_core.methods.htp.excerpts import OUTLINE_CHARACTERS, upper_levels
from htp_core.methods.htp.guidance import Assignment, Refinement, Solution, Work
from htp_core.methods.htp.patterns import same_label
from htp_core.methods.htp.structure import ROOT, Hyperchain
from htp_core.runs import Blank, Form, Menu, Question, Reply, Unreadable, holds_whole_json, read_json, to_json
from htp_core.runs.events.planning import Growth, Refined, Solved

T = TypeVar("T")

_LATEST = 50
_MOST_ABOVE = 8
_MOST_STEPS = 1_000
_MOST_BLANKS = 30


def _as_lines(value: object) -> object:
    return value.splitlines() if isinstance(value, str) else [] if value is None else value


Lines = Annotated[list[str], BeforeValidator(_as_lines)]


class _Note(Reply):
    note: Lines


class _Solution(Reply):
    steps: Annotated[dict[str, Lines], BeforeValidator(lambda steps: steps or {})] = {}
    result: Lines


def _flat(value: object) -> list[str]:
    """The lines in any JSON value."""
    if isinstance(value, dict):
        return [f"{key}: {'; '.join(_flat(inner))}" for key, inner in value.items()]
    if isinstance(value, list):
        return [line for inner in value for line in _flat(inner)]
    return [] if value is None else [str(value)]


def _note_loosely(found: object) -> object:
    return {"note": _flat(found.get("note", found) if isinstance(found, dict) else found)}


def _solution_loosely(found: object) -> object:
    """Also steps in a plain list, lines that are nested, and a result that is missing or stands among the steps."""
    if not isinstance(found, dict) or not found.keys() & {"steps", "result"}:
        return found
    steps = dict(given) if isinstance(given := found.get("steps"), dict) else {"": given}
    result = found.get("result", steps.pop("result", None))
    return {"steps": {key: _flat(lines) for key, lines in steps.items()}, "result": _flat(result)}


def self_guide(context: SearchContext, outline: Hyperchain, earlier: EarlierWork) -> Work:
    guidance, work = context.guidance, Work()
    waiting: dict[int, Assignment] = {}
    for node, is_subtask in _agenda(context, outline, ROOT):
        if is_subtask:
            if assignment := guidance.assignment(outline, node, work):
                waiting[node] = assignment
            elif context.session.asked_next(f"solve {node}"):
                waiting[node] = Assignment("There is nothing to choose here. Say so as the result.")
            if guidance.in_order:
                solve(context, outline, waiting, work, earlier)
                waiting = {}
        elif refinement := guidance.refinement(outline, node, work):
            work.inputs[node] = (refinement.instruction, refinement.knowledge)
            if not earlier.carry_over(node, work):
                question = _refine_question(context, outline, node, refinement, work)
                work.notes[node] = context.session.ask(question)
                context.session.emit(Refined(node=node, note=work.notes[node], question=question.id))
    solve(context, outline, waiting, work, earlier)
    return work


def solve(
    context: SearchContext, outline: Hyperchain, assignments: dict[int, Assignment], work: Work, earlier: EarlierWork
) -> None:
    """Work out sub-tasks that do not depend on each other, and add their solutions to `work`."""
    questions = {}
    for node, how in assignments.items():
        work.inputs[node] = (how.instruction, how.knowledge, how.earlier) if how.builds_on is None else how.builds_on
        if not earlier.carry_over(node, work):
            questions[node] = _solve_question(context, outline, node, how, work, earlier.work.solutions.get(node))
    for (node, question), solution in zip(
        questions.items(), context.session.ask_all([*questions.values()]), strict=True
    ):
        grown = tuple(
            Growth(node=part, steps=tuple(outline.tree.add(part, step) for step in steps))
            for part, steps in solution.steps.items()
        )
        work.solutions[node], work.grown[node] = solution, [step.id for each in grown for step in each.steps]
        context.session.emit(Solved(node=node, grown=grown, result=solution.result, question=question.id))


def _agenda(context: SearchContext, outline: Hyperchain, node: int) -> Iterator[tuple[int, bool]]:
    """The nodes to work on, in order, each with whether it is a sub-task or a node above them."""
    if not outline.is_leaf(node) and not outline.children(node):
        return  # divided into nothing
    is_subtask = outline.is_leaf(node) or context.guidance.is_subtask(outline, node)
    yield node, is_subtask
    if not is_subtask:
        for child in outline.children(node):
            yield from _agenda(context, outline, child)


def _progress(work: Work) -> list[int]:
    """Earlier answers are fixed by the run itself, so a fingerprint needs only which the latest were."""
    return [node for done in (work.notes, work.solutions) for node in [*islice(reversed(done), _LATEST)][::-1]]


def _refine_question(
    context: SearchContext, outline: Hyperchain, node: int, how: Refinement, work: Work
) -> Question[str]:
    def parse(reply: str) -> str:
        bare = how.check and "{" not in reply and "[" not in reply  # its own check says if the lines alone will do
        note = (reply if bare else "\n".join(read_json(reply, _Note, _note_loosely).note)).strip()
        if how.check:
            how.check(note)
        return note

    def write(note: str) -> str:
        return to_json(note=note)

    return Question(
        id=f"refine {node}",
        kind="refine",
        title=f"What does the knowledge base settle about [{outline.label(node)}]?",
        facts=[outline.lines(node), _progress(work)],
        prompt=context.search_prompt(
            "refine",
            knowledge=how.knowledge,
            label=outline.label(node),
            instruction=how.instruction,
        ),
        parse=parse,
        is_whole=holds_whole_json,
        focus={"node": node},
        by_rules=context.by_rules(lambda rules: write(rules.refine(outline, node, work))),
        menu=_writing(how.menu, write),
        form=lambda: Form(how.instruction, [Blank("Your note")], lambda texts: write(texts[0]), how.knowledge),
    )


def _writing(menu: Menu[T] | None, write: Callable[[T], str]) -> Callable[[], Menu[str]] | None:
    """A domain's menu, with its answer written out as a reply."""
    if menu is None:
        return None
    return lambda: replace(cast(Menu[str], menu), reply=lambda picks: write(menu.reply(picks)))


def _listed(outline: Hyperchain, parts: Sequence[tuple[int, int]], numbers: Mapping[int, str]) -> Iterator[str]:
    """Each part on a line, except that a part with only leaves under it has them on its own line."""

    def named(part: int) -> str:
        return f"{numbers[part]}. {outline.label(part)}"

    inline: set[int] = set()
    for part, depth in (each for each in parts if each[0] not in inline):
        leaves = outline.children(part) if all(map(outline.is_leaf, outline.children(part))) else ()
        inline.update(leaves)
        yield "  " * max(depth - 1, 0) + named(part) + (f" ({', '.join(map(named, leaves))})" if leaves else "")


def _solve_question(
    context: SearchContext, outline: Hyperchain, node: int, how: Assignment, work: Work, before: Solution | None
) -> Question[Solution]:
    """`before` is its solution before a repair."""
    below = list(outline.walk(node))
    parts = below[1:] or below
    numbers = {part: str(number) for number, (part, _) in enumerate(parts, 1)}

    def part_named(key: str) -> int | None:
        names = (
            p
            for p, number in numbers.items()
            if key.strip().partition(".")[0] == number or same_label(key, outline.label(p))
        )
        return next(names, None)

    def parse(reply: str) -> Solution:
        read, given, part = read_json(reply, _Solution, _solution_loosely), dict[int, list[str]](), parts[0][0]
        for key, lines in read.steps.items():
            part = named if (named := part_named(key)) is not None else part  # else they go on from the steps before
            given.setdefault(part, []).extend(line.strip() for line in lines if line.strip())
        if sum(map(len, given.values())) > _MOST_STEPS:
            raise Unreadable(f"There are more steps than the limit of {_MOST_STEPS:,}.")
        solution = Solution({part: given[part] for part in numbers if given.get(part)}, "\n".join(read.result).strip())
        if how.check:
            how.check(solution)
        return solution

    def numbered(solution: Solution) -> dict[str, Sequence[str]]:
        return {numbers[part]: steps for part, steps in solution.steps.items() if part in numbers}

    def write(solution: Solution) -> str:
        return to_json(steps=numbered(solution), result=solution.result)

    return Question(
        id=f"solve {node}",
        kind="solve",
        title=f"How is [{outline.label(node)}] worked out?",
        facts=[outline.lines(node), _progress(work)],
        prompt=context.search_prompt(
            "solve",
            before=to_json(steps=numbered(before), result=before.result.splitlines()) if before else "",
            knowledge=how.knowledge,
            subtask=outline.label(node),
            above=[outline.label(each) for each in outline.tree.ancestors(node) if each != ROOT][:_MOST_ABOVE][::-1],
            earlier=how.earlier,
            parts=upper_levels(list(_listed(outline, parts, numbers)), OUTLINE_CHARACTERS),
            instruction=how.instruction,
        ),
        parse=parse,
        is_whole=holds_whole_json,
        focus={"node": node},
        by_rules=context.by_rules(lambda rules: write(rules.solve(outline, node, work))),
        menu=_writing(context.menus.solution(outline, node, work) if context.menus else None, write),
        form=lambda: _solution_form(outline, node, how, write, before or Solution({}, "")),
    )


def _solution_form(
    outline: Hyperchain, node: int, how: Assignment, write: Callable[[Solution], str], before: Solution
) -> Form:
    """A blank for the steps of each leaf, and one for the result."""
    leaves = [part for part, _ in outline.walk(node) if not outline.children(part)][:_MOST_BLANKS]

    def named(part: int) -> str:
        above = outline.parent(part)
        return (
            outline.label(part) if above is None or node in (part, above) else f"{named(above)} › {outline.label(part)}"
        )

    def reply(texts: Sequence[str]) -> str:
        *steps, result = texts
        return write(
            Solution({leaf: text.splitlines() for leaf, text in zip(leaves, steps, strict=True) if text}, result)
        )

    blanks = [
        *(
            Blank(f"Steps for [{named(leaf)}], one a line", filled="\n".join(before.steps.get(leaf, ())))
            for leaf in leaves
        ),
        Blank("The result, after those steps", filled=before.result),
    ]
    return Form(how.instruction, blanks, reply, f"{how.earlier}\n\n{how.knowledge}".strip())

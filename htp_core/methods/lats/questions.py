"""The questions of LATS: next steps, a grade, and a reflection. Failures and reflections enter the first two."""

import re
from collections.abc import Sequence
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from htp_core.methods.htp.excerpts import OUTLINE_CHARACTERS
from htp_core.methods.lats.trajectory import LatsNode, Reflection
from htp_core.methods.mcts.events import quoted
from htp_core.methods.mcts.questions import (
    Proposal,
    as_steps,
    background,
    distinct,
    numbered,
    proposal_form,
    written_number,
)
from htp_core.methods.method import Context
from htp_core.phrases import shortened
from htp_core.runs import (
    Blank,
    Form,
    Question,
    Reply,
    Unreadable,
    holds_whole_json,
    pick_some,
    read_json,
    render,
    to_json,
)

TOP_GRADE = 10
_TEMPERATURE = 1
_GRADE = re.compile(r"\W*(?:(?:grade|score)\W*)?(\d{1,2})(?:\.\d+)?(?: ?(?:/|out of) ?10)?\W*", re.IGNORECASE)


def _as_grade(value: object) -> object:
    """Also "8/10". A fraction is rounded down, so that only a full grade ends the search, and 0 counts as 1."""
    found = _GRADE.fullmatch(str(value)) if "-" not in str(value) else None
    return max(1, int(found[1])) if found else value


_Grade = Annotated[int, BeforeValidator(_as_grade), Field(ge=1, le=TOP_GRADE)]
_Sentence = Annotated[str, BeforeValidator(lambda text: text or ""), AfterValidator(lambda text: shortened(text, 600))]


class Thought(Proposal):
    thought: _Sentence = ""
    last: bool = False
    grade: _Grade = 5
    """Only a rollout asks for it."""


class _Thoughts(Reply):
    steps: list[Thought]


class Graded(Reply):
    why: _Sentence = ""
    grade: _Grade


class _Reflected(Reply):
    reflection: Annotated[str, AfterValidator(lambda text: shortened(text, 1_500))]


def propose(
    context: Context, node: LatsNode, reflections: Sequence[Reflection], most: int, left: int, rollout: bool = False
) -> Question[list[Thought]]:
    """In a rollout, the same call also grades the steps."""
    kind, trajectory, failures = "rollout" if rollout else "propose", node.trajectory(), _failures(reflections)
    blanks = [Blank("Why (optional)", "line", beside=True), Blank("It ends the plan", "tick", beside=True)]
    blanks += [Blank(f"Grade, 1 to {TOP_GRADE}", "number", beside=True)] * rollout

    def read(thought: str, last: str, *grade: str) -> dict[str, object]:
        graded = {"grade": written_number(grade[0], 1, TOP_GRADE)} if rollout else {}
        return {"thought": thought, "last": bool(last), **graded}

    return Question(
        id=f"node {node.id}/{kind}",
        kind=kind,
        title="What could the next step be" + (", and how good is it?" if rollout else "?"),
        facts=[node.steps, most, len(reflections)],
        prompt=context.prompt(
            __package__,
            "propose",
            stepping=context.briefing.stepping,
            failures=failures,
            trajectory=trajectory,
            most=most,
            left=left,
            rollout=rollout,
        ),
        parse=lambda reply: distinct(read_json(reply, _Thoughts, as_steps).steps, most),
        is_whole=holds_whole_json,
        temperature=_TEMPERATURE,
        form=lambda: proposal_form(context, most, blanks, read, {"This attempt": trajectory, "Earlier": failures}),
    )


def grade(context: Context, node: LatsNode, reflections: Sequence[Reflection]) -> Question[Graded]:
    trajectory, failures = node.trajectory(), _failures(reflections)
    hint = "10 means that it surely leads to a correct plan, and 1 that it cannot."
    title = f"How promising is the attempt that ends in {quoted(node.step)}, from 1 to 10?"
    if node.finished:
        hint = "Give 10 only if the plan is complete and breaks no rule. That ends the search."
        title = f"How good is the whole plan that ends in {quoted(node.step)}, from 1 to 10?"
    grades = [str(number) for number in range(1, TOP_GRADE + 1)]

    def parse(reply: str) -> Graded:
        return read_json(to_json(grade=reply) if _GRADE.fullmatch(reply[:100]) else reply, Graded)

    return Question(
        id=f"node {node.id}/grade",
        kind="judge" if node.finished else "grade",
        title=title,
        facts=[node.steps, node.finished, len(reflections)],
        prompt=context.prompt(__package__, "grade", failures=failures, trajectory=trajectory, finished=node.finished),
        parse=parse,
        is_whole=holds_whole_json,
        temperature=_TEMPERATURE,
        menu=lambda: pick_some(hint, grades, lambda picks: to_json(grade=picks[0] + 1), most=1),
        form=lambda: Form(
            hint,
            [Blank(f"The grade, from 1 to {TOP_GRADE}", "line"), Blank("Why (optional)", "line")],
            lambda texts: to_json(why=texts[1], grade=written_number(texts[0], 1, TOP_GRADE)),
            background(context, {"This attempt": trajectory, "Earlier": failures}),
        ),
    )


def reflect(context: Context, failed: LatsNode) -> Question[str]:
    trajectory = failed.trajectory()

    def parse(reply: str) -> str:
        if text := read_json(reply, _Reflected).reflection:
            return text
        raise Unreadable("The reflection is empty.")

    return Question(
        id=f"node {failed.id}/reflect",
        kind="reflect",
        title=f"Why did the attempt that ends in {quoted(failed.step)} fail, and what should be tried instead?",
        facts=failed.steps,
        prompt=context.prompt(__package__, "reflect", trajectory=trajectory, failure=failed.failure),
        parse=parse,
        is_whole=holds_whole_json,
        temperature=_TEMPERATURE,
        form=lambda: Form(
            "Later questions show what you write here.",
            [Blank("What went wrong, and another approach")],
            lambda texts: to_json(reflection=texts[0]),
            background(context, {"The attempt": trajectory, "How it failed": failed.failure}),
        ),
    )


def _failures(reflections: Sequence[Reflection]) -> str:
    told = [(numbered(each.failed.steps, OUTLINE_CHARACTERS), each.failed.failure, each.text) for each in reflections]
    return render(__package__, "failures", failures=told)

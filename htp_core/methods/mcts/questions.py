"""What the questions of both searches share: reading proposed steps, their form, and writing the plan."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, TypeVar

from pydantic import AfterValidator

from htp_core.methods.htp.excerpts import WORK_CHARACTERS, latest
from htp_core.methods.mcts.tree import Node
from htp_core.methods.method import Context
from htp_core.phrases import shortened
from htp_core.runs import Blank, Form, Question, Reply, Unreadable, to_json

_LONGEST_STEP = 900


class Proposal(Reply):
    step: Annotated[str, AfterValidator(lambda step: shortened(step, _LONGEST_STEP))]


P = TypeVar("P", bound=Proposal)


def as_steps(found: object) -> object:
    """Also a bare list, a single step, steps as bare text, and a list under another name."""
    if isinstance(found, dict):
        fields = {str(key).lower(): value for key, value in found.items()}
        lists = [value for value in fields.values() if isinstance(value, list)]
        found = [fields] if "step" in fields else lists[0] if len(lists) == 1 else None
    if not isinstance(found, list):
        return {}
    return {"steps": [{"step": each} if isinstance(each, str) else each for each in found]}


def distinct(proposals: Sequence[P], most: int) -> list[P]:
    """Steps that differ only in letter case or punctuation are merged into the first of them."""
    kept: dict[str, P] = {}
    for proposal in proposals:
        if words := wording(proposal.step):
            kept.setdefault(words, proposal)
    if proposals and not kept:
        raise Unreadable('A "step" is empty.')
    return list(kept.values())[:most]


def wording(step: str) -> str:
    return " ".join(re.findall(r"\w+", step.casefold()))


def numbered(steps: Sequence[str], most: int = WORK_CHARACTERS) -> str:
    return "\n".join(latest([f"{number}. {step}" for number, step in enumerate(steps, 1)], most)) or "None yet."


def background(context: Context, sections: Mapping[str, str]) -> str:
    told = [f"{title}:\n{text}" for title, text in sections.items() if text]
    return "\n\n".join([*told, context.briefing.knowledge()]).strip()


def written_number(text: str, least: int, most: int) -> float:
    """A number from a form's blank."""
    try:
        if least <= (number := float(text.replace(",", "."))) <= most:
            return number
    except ValueError:
        pass
    wrong = f", not “{shortened(text, 20)}”" if text else ""
    raise Unreadable(f"Give each rating as a number from {least} to {most}{wrong}.")


def proposal_form(
    context: Context,
    most: int,
    more: Sequence[Blank],
    read: Callable[..., dict[str, object]],
    told: Mapping[str, str],
    hint: str = "",
) -> Form:
    """Each step has `more` blanks after it, and `read` turns their texts into the step's other fields."""

    def reply(texts: Sequence[str]) -> str:
        *written, dead_end = texts
        rows = [written[at : at + len(more) + 1] for at in range(0, len(written), len(more) + 1)]
        steps = [{"step": step, **read(*rest)} for step, *rest in rows if step.strip()]
        if bool(steps) == bool(dead_end):
            raise Unreadable("Either write a next step, or tick that this is a dead end.")
        return to_json(steps=steps)

    names = ["The next step", *(f"Or else (alternative {number})" for number in range(2, most + 1))]
    return Form(
        hint=hint + "Alternatives are optional. " * (most > 1) + f"A step is {context.briefing.stepping.step}",
        blanks=[
            *(blank for name in names for blank in (Blank(name, "line"), *more)),
            Blank("This is a dead end: no step can lead to a correct plan", "tick"),
        ],
        reply=reply,
        background=background(context, told),
    )


def plan_question(
    context: Context, node: Node, id: str = "plan", title: str = "What is the final plan?"
) -> Question[str]:
    briefing, steps = context.briefing, numbered(node.steps)
    hint = "These steps do not reach the goal, so complete them. " * (not node.finished) + briefing.plan_format
    return Question(
        id=id,
        kind="plan",
        title=title,
        facts=[node.steps, node.finished],
        prompt=context.prompt(__package__, "plan", steps=steps, finished=node.finished, format=briefing.plan_format),
        parse=briefing.read_plan,
        is_whole=briefing.plan_is_whole,
        temperature=0,
        form=lambda: Form(hint, [Blank("The plan")], lambda texts: texts[0], background(context, {"The steps": steps})),
    )

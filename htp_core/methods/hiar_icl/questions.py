"""What HiAR-ICL asks, on a task and on a seed task alike."""

import re
from collections.abc import Mapping

from htp_core.methods.hiar_icl.cards import ACTIONS
from htp_core.methods.method import Context
from htp_core.methods.whole_plan import ask_whole_plan, clipped, known
from htp_core.phrases import shortened
from htp_core.runs import Blank, Form, Question, Reply, Unreadable, holds_whole_json, read_json, to_json

TEMPERATURE = 0.8
STEP_CHARACTERS = 6_000
_MOST_CONDITIONS = 500
_CONDITION_CHARACTERS = 300
_ITEM = re.compile(r"^[ \t]*(?:[-*•]|\d+[.)])[ \t]+(\S.*)", re.MULTILINE)
_ASKED = {
    "A": ("How can the task be restated?", "Restate the task as a numbered list of conditions, and say what is asked."),
    "O": ("What is the next step of reasoning?", "Take one step of reasoning, and stop there."),
    "D": ("Which sub-question helps, and what is its answer?", "Pose one smaller question, and answer it."),
    "F": ("What needs mending in the reasoning so far?", "Check the reasoning against the task, and correct it."),
}
"""The title of each action's question, and the hint on its form."""


class _Conditions(Reply):
    conditions: list[str]


def conditions(context: Context) -> Question[tuple[str, ...]]:
    return Question(
        id="conditions",
        kind="conditions",
        title="Which conditions does the task state?",
        facts=None,
        prompt=context.prompt(__package__, "conditions"),
        parse=_read_conditions,
        is_whole=holds_whole_json,
        form=lambda: Form(
            hint="List each fact about the start and each requirement of this task. Leave out the general rules.",
            blanks=[Blank("The conditions, one a line")],
            reply=lambda texts: to_json(conditions=texts[0].splitlines()),
            background=context.briefing.knowledge(),
        ),
        temperature=TEMPERATURE,
    )


def act(context: Context, path: str, work: Mapping[str, str]) -> Question[str]:
    """The last action of a path, which is no C. `work` has the result of each path before it."""
    told, (title, hint) = _so_far(path, work), _ASKED[path[-1]]
    return Question(
        id=f"path {path}",
        kind="act",
        title=title,
        facts=[path, told],
        prompt=context.prompt(__package__, "act", action=path[-1], told=told),
        parse=_read_step,
        form=lambda: Form(hint, [Blank("Your reasoning")], lambda texts: texts[0], known(context.briefing, told)),
        temperature=TEMPERATURE,
    )


def conclude(context: Context, path: str, work: Mapping[str, str], sample: int) -> Question[str]:
    told, id = _so_far(path, work), f"path {path}/sample {sample}"
    prompt = context.prompt(__package__, "conclude", told=told, format=context.briefing.plan_format)
    title = f"Reasoning to the end, what is the plan? (Card {path}, sample {sample})"
    return ask_whole_plan(context.briefing, id, "conclude", title, [path, told], prompt, told, TEMPERATURE)


def _so_far(path: str, work: Mapping[str, str]) -> str:
    steps = [f"Step {end} ({ACTIONS[path[end - 1]]}):\n{work[path[:end]]}" for end in range(1, len(path))]
    return "REASONING SO FAR\n" + "\n\n".join(steps) if steps else ""


def _read_step(reply: str) -> str:
    if not reply.strip():
        raise Unreadable("The reply is empty.")
    return clipped(reply.strip(), STEP_CHARACTERS)


def _read_conditions(reply: str) -> tuple[str, ...]:
    """Also a list in plain text."""
    try:
        listed = read_json(reply, _Conditions, _loosely).conditions
    except Unreadable:
        if not (listed := _ITEM.findall(reply)):
            raise
    if not (found := tuple(shortened(each, _CONDITION_CHARACTERS) for each in listed if each.strip())):
        raise Unreadable("The list of conditions is empty.")
    return found[:_MOST_CONDITIONS]


def _loosely(found: object) -> object:
    """Also a bare list, and a condition as an object."""
    listed = found.get("conditions") if isinstance(found, dict) else found
    if not isinstance(listed, list):
        return found
    return {"conditions": [" ".join(map(str, each.values())) if isinstance(each, dict) else each for each in listed]}

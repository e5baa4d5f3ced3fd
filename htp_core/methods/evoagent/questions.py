"""What EvoAgent asks. Every prompt has the task and all the knowledge."""

import re
from collections.abc import Sequence
from typing import Literal

from pydantic import field_validator

from htp_core.methods.evoagent.events import Specialist
from htp_core.methods.method import Context
from htp_core.methods.whole_plan import ask_whole_plan, clipped, known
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

TEMPERATURE = 0.0
PLAN_CHARACTERS = 16_000
_NAME_CHARACTERS = 60
_TEXT_CHARACTERS = 1_000
_BARE_VERDICT = re.compile(r"(?:^|[.:\n])[\s*]*(keep|retain|discard)[\s*.!]*\Z", re.IGNORECASE)


class _Invention(Reply):
    name: str = ""
    description: str


class _Screening(Reply):
    why: str | None = None
    verdict: Literal["keep", "retain", "discard"]

    @field_validator("verdict", mode="before")
    @classmethod
    def _in_any_case(cls, given: object) -> str:
        return str(given).strip(" .").lower()


def draft(context: Context) -> Question[str]:
    return _plan(context, "draft", "draft", "What is a first plan?", None, "")


def invent(
    context: Context, round: int, plan: str, team: Sequence[Specialist], discarded: Sequence[Specialist]
) -> Question[Specialist]:
    told = _told(plan=plan, team=team, discarded=discarded)
    return Question(
        id=f"round {round}/try {len(discarded) + 1}/invent",
        kind="invent",
        title="Which new specialist could improve the plan?",
        facts=[plan, [each.description for each in (*team, *discarded)]],
        prompt=context.prompt(__package__, "invent", told=told),
        parse=_read_specialist,
        is_whole=holds_whole_json,
        form=lambda: Form(
            hint="Invent one specialist whose skill the plan lacks, and who is unlike the earlier ones.",
            blanks=[Blank("A short name", "line"), Blank('What the specialist attends to, beginning "You are"')],
            reply=lambda texts: to_json(name=texts[0], description=texts[1]),
            background=known(context.briefing, told),
        ),
        temperature=TEMPERATURE,
    )


def screen(
    context: Context, round: int, attempt: int, specialist: Specialist, team: Sequence[Specialist]
) -> Question[tuple[bool, str]]:
    told, verdicts = _told(team=team, specialist=specialist), ("keep", "discard")
    hint = f"Keep the specialist if useful for the task, and unlike the earlier ones. {specialist.description}"
    return Question(
        id=f"round {round}/try {attempt}/screen",
        kind="screen",
        title=f"Is “{specialist.name}” useful and distinct?",
        facts=[each.description for each in (*team, specialist)],
        prompt=context.prompt(__package__, "screen", told=told),
        parse=_read_screening,
        is_whole=holds_whole_json,
        menu=lambda: pick_some(hint, ["Keep", "Discard"], lambda picked: to_json(verdict=verdicts[picked[0]]), most=1),
        form=lambda: Form(
            hint="Keep the specialist if useful for the task, and unlike the earlier ones.",
            blanks=[Blank("Your reasons"), Blank("Discard this specialist", "tick")],
            reply=lambda texts: to_json(why=texts[0], verdict=verdicts[bool(texts[1])]),
            background=known(context.briefing, told),
        ),
        temperature=TEMPERATURE,
    )


def propose(context: Context, round: int, specialist: Specialist) -> Question[str]:
    title, told = f"What would “{specialist.name}” plan?", _told(specialist=specialist)
    return _plan(context, f"round {round}/propose", "propose", title, specialist.description, told)


def merge(context: Context, round: int, plan: str, specialist: Specialist, proposal: str) -> Question[str]:
    title = f"How should the plan change, given that of “{specialist.name}”?"
    told = _told(plan=plan, specialist=specialist, proposal=proposal)
    return _plan(context, f"round {round}/merge", "merge", title, [plan, specialist.description, proposal], told)


def _plan(context: Context, id: str, kind: str, title: str, facts: object, told: str) -> Question[str]:
    prompt = context.prompt(__package__, kind, told=told, format=context.briefing.plan_format)
    return ask_whole_plan(context.briefing, id, kind, title, facts, prompt, told, TEMPERATURE)


def _told(
    plan: str = "",
    team: Sequence[Specialist] = (),
    discarded: Sequence[Specialist] = (),
    specialist: Specialist | None = None,
    proposal: str = "",
) -> str:
    """What a question tells besides the task, in its prompt and on its form alike."""
    plans = {"plan": clipped(plan, PLAN_CHARACTERS), "proposal": clipped(proposal, PLAN_CHARACTERS)}
    return render(__package__, "told", team=team, discarded=discarded, specialist=specialist, **plans)


def _read_specialist(reply: str) -> Specialist:
    read = read_json(reply, _Invention)
    if not read.description.strip():
        raise Unreadable('The "description" is empty.')
    name = read.name.strip() or re.sub(r"(?i)^\s*you are (?:an? |the )?(?=\S)", "", read.description)
    return Specialist(name=shortened(name, _NAME_CHARACTERS), description=shortened(read.description, _TEXT_CHARACTERS))


def _read_screening(reply: str) -> tuple[bool, str]:
    """Also reasons in prose, followed by the verdict as one word."""
    ending = reply.rstrip()[-_TEXT_CHARACTERS:]
    if bare := _BARE_VERDICT.search(ending):
        return bare[1].lower() != "discard", shortened(ending[: bare.start(1)].rstrip("* \n"), _TEXT_CHARACTERS)
    read = read_json(reply, _Screening)
    return read.verdict != "discard", shortened(read.why or "", _TEXT_CHARACTERS)

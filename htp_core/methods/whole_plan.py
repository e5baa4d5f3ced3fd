"""The question that asks for a whole plan, for methods that ask for several and show one to the next."""

from htp_core.methods.briefing import Briefing
from htp_core.methods.one_call import PLAN_MARKER
from htp_core.runs import Blank, Form, Question


def ask_whole_plan(
    briefing: Briefing,
    id: str,
    kind: str,
    title: str,
    facts: object,
    prompt: str,
    told: str,
    temperature: float | None,
    earlier: str = "",
) -> Question[str]:
    """The prompt asks for the plan under "Final plan:". `told` is what it tells besides the task and the knowledge."""

    def is_whole(reply: str) -> bool:
        *reasoning, plan = PLAN_MARKER.split(reply)
        return bool(reasoning) and briefing.plan_is_whole(plan)

    def form() -> Form:
        return Form(
            briefing.plan_format,
            [Blank("The plan", filled=earlier)],
            lambda texts: f"Final plan:\n{texts[0]}",
            known(briefing, told),
        )

    return Question(
        id=id,
        kind=kind,
        title=title,
        facts=facts,
        prompt=prompt,
        parse=lambda reply: briefing.read_plan(PLAN_MARKER.split(reply)[-1]),
        is_whole=is_whole,
        form=form,
        temperature=temperature,
    )


def known(briefing: Briefing, told: str) -> str:
    """The background of a form."""
    return f"{told}\n\n{briefing.knowledge()}".strip()


def clipped(text: str, most: int) -> str:
    """For a prompt that quotes a reply, and must stay bounded."""
    return text if len(text) <= most else f"{text[:most]}\n({len(text) - most:,} more characters are left out)"

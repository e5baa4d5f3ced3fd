"""Carrying out a user's wishes on a finished plan, whichever method made it."""

from dataclasses import replace
from typing import Any

from htp_core.errors import InputError
from htp_core.methods.htp import ROOT
from htp_core.methods.htp.excerpts import WORK_CHARACTERS
from htp_core.methods.method import Context, Plan, Wishes
from htp_core.methods.whole_plan import ask_whole_plan, clipped
from htp_core.phrases import shortened
from htp_core.runs import Question, Session
from htp_core.runs.events.repairs import Amended


def with_wishes(context: Context, plan: Plan) -> Plan:
    """The plan after each wish that the run holds. Most hold none."""
    wishes: list[Amended] = []
    while wish := context.session.recorded(Amended):
        context.session.emit(wish)
        wishes.append(wish)
        plan = plan.amend(wishes) if plan.amend else _rewritten(context, plan, wishes)
    return plan


def asked_with(session: Session, wishes: Wishes) -> Session:
    """The session for the latest wish. Its questions name the wish, and rules cannot answer them."""

    def adapt(question: Question[Any]) -> Question[Any]:
        return replace(question, title=f"{question.title} Wish: “{shortened(wishes[-1].say, 120)}”", by_rules=None)

    return session.again(f"amend {len(wishes)}", adapt)


def _rewritten(context: Context, plan: Plan, wishes: Wishes) -> Plan:
    if wishes[-1].node != ROOT:
        raise InputError(f"This plan has no outline, so it is amended as a whole: that is node {ROOT}.")
    session, briefing, said = asked_with(context.session, wishes), context.briefing, [wish.say for wish in wishes]
    before = clipped(plan.text, WORK_CHARACTERS)
    prompt = context.prompt(__package__, "rewrite", plan=before, wishes=said, format=briefing.plan_format)
    question = ask_whole_plan(briefing, "plan", "plan", "What is the new plan?", said, prompt, "", None, plan.text)
    return Plan(session.ask(question), session.own_id(question.id))

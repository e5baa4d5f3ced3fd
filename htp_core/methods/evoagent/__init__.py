"""EvoAgent: one plan is improved by a specialist after another, whom the model invents for it."""

from typing import TypeVar

from pydantic import Field

from htp_core.methods.briefing import Briefing
from htp_core.methods.evoagent import questions
from htp_core.methods.evoagent.events import (
    FirstPlanWritten,
    PlansMerged,
    Specialist,
    SpecialistInvented,
    SpecialistPlanned,
    SpecialistScreened,
)
from htp_core.methods.method import Context, Method, Plan, Pseudocode
from htp_core.runs import Calls, NoReadableReply, Options, Question, Session

T = TypeVar("T")

TRIES_A_ROUND = 5


class EvoAgentOptions(Options):
    specialists: int = Field(default=3, ge=1, le=12, description="EvoAgent: rounds, each with one new specialist.")


class EvoAgent(Method):
    label = "EvoAgent"
    about = "has specialists revise one plan"
    options = EvoAgentOptions
    prompts = (__name__,)
    board = "hypertree"
    diagram = "versions"

    def calls(self, briefing: Briefing) -> dict[str, Calls]:
        rounds = self.settings.options(EvoAgentOptions).specialists
        return {
            "draft": Calls(1, 1, long=True),
            "invent": Calls(rounds, rounds * TRIES_A_ROUND, quotes=1),
            "screen": Calls(rounds, rounds * TRIES_A_ROUND, quotes=1),
            "propose": Calls(rounds, rounds, long=True),
            "merge": Calls(rounds, rounds, long=True, quotes=2),
        }

    def pseudocode(self) -> Pseudocode:
        return [
            ("root", "Start from the task"),
            ("draft", "Write a first plan"),
            ("round", f"For each of the rounds ({self.settings.options(EvoAgentOptions).specialists}):"),
            ("invent", "  Invent a new specialist"),
            ("screen", "  Screen it: keep, or try again"),
            ("propose", "  It writes its own plan"),
            ("merge", "  Merge the two plans"),
            ("plan", "The last version is the plan"),
            ("check", "The checker judges it"),
        ]

    def plan(self, context: Context) -> Plan:
        current = draft(context)
        team: list[Specialist] = []
        for round in range(1, self.settings.options(EvoAgentOptions).specialists + 1):
            if specialist := recruit(context, round, current, team):
                team.append(specialist)
                if proposal := propose(context, round, specialist):
                    current = merge(context, round, current, specialist, proposal)
        return current


def recruit(context: Context, round: int, current: Plan, team: list[Specialist]) -> Specialist | None:
    """Invents and screens until a specialist is kept. The last try is kept whatever the screen says."""
    discarded: list[Specialist] = []
    while specialist := invent(context, round, current, team, discarded):
        if screen(context, round, len(discarded) + 1, specialist, team):
            return specialist
        discarded.append(specialist)
    return None


def draft(context: Context) -> Plan:
    question = questions.draft(context)
    plan = context.session.ask(question)
    context.session.emit(FirstPlanWritten(plan=plan, question=question.id))
    return Plan(plan, question.id)


def invent(
    context: Context, round: int, current: Plan, team: list[Specialist], discarded: list[Specialist]
) -> Specialist | None:
    question = questions.invent(context, round, current.text, team, discarded)
    specialist = _answer(context.session, question)
    context.session.emit(SpecialistInvented(round=round, specialist=specialist, question=question.id))
    return specialist


def screen(context: Context, round: int, attempt: int, specialist: Specialist, team: list[Specialist]) -> bool:
    question = questions.screen(context, round, attempt, specialist, team)
    keep, why = _answer(context.session, question) or (None, "")
    kept = keep is not False or attempt == TRIES_A_ROUND
    context.session.emit(SpecialistScreened(name=specialist.name, keep=keep, kept=kept, why=why, question=question.id))
    return kept


def propose(context: Context, round: int, specialist: Specialist) -> str | None:
    question = questions.propose(context, round, specialist)
    plan = _answer(context.session, question)
    context.session.emit(SpecialistPlanned(name=specialist.name, plan=plan, question=question.id))
    return plan


def merge(context: Context, round: int, current: Plan, specialist: Specialist, proposal: str) -> Plan:
    question = questions.merge(context, round, current.text, specialist, proposal)
    plan = _answer(context.session, question)
    context.session.emit(PlansMerged.of(specialist.name, current.text, plan, question.id))
    return current if plan is None else Plan(plan, question.id)


def _answer(session: Session, question: Question[T]) -> T | None:
    [answer] = session.try_all([question])
    return None if isinstance(answer, NoReadableReply) else answer

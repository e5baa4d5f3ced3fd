"""The three ways to come by a plan: ask for it, ask for PDDL and solve that, or compute it with no model."""

from collections.abc import Callable
from functools import partial

from pydantic import JsonValue

from htp_core.commitment.questions import Draft, pddl_question, plan_question
from htp_core.commitment.situation import Proposal, Situation
from htp_core.pddl import solver
from htp_core.runs import Calls, Session
from htp_core.runs.events.episodes import Formalized

Agent = Callable[[Situation, Session], Proposal]

REVISIONS = 3
CALLS = {
    "planner": {"plan": Calls(1, 1, quotes=1)},
    "formalizer": {"formalize": Calls(1, 1, long=True, quotes=2), "revise": Calls(0, REVISIONS, long=True, quotes=2)},
}


def planner(now: Situation, session: Session) -> Proposal:
    question = plan_question(now)
    return Proposal(session.ask(question), question.id)


def formalizer(now: Situation, session: Session) -> Proposal:
    draft, pddl = None, now.briefing.pddl
    assert pddl
    for revision in range(REVISIONS + 1):
        question = pddl_question(now, revision, draft)
        domain, problem = session.ask(question)
        result = session.compute(question.id, [domain, problem], partial(_solve, domain, problem))
        solution = solver.Solution.model_validate(result)
        session.emit(
            Formalized(
                question=question.id,
                revision=revision,
                domain=domain,
                problem=problem,
                solved=bool(solution.plan),
                message=solution.message,
            )
        )
        if solution.plan:
            return Proposal(list(map(pddl.read, solution.plan)), question.id, pddl=(domain, problem))
        draft = Draft(domain, problem, solution.message)
    return Proposal([], problem=f"The solver found no plan in the PDDL, even after {REVISIONS} revisions.")


def _solve(domain: str, problem: str) -> dict[str, JsonValue]:
    return solver.solve(domain, problem).model_dump(mode="json")

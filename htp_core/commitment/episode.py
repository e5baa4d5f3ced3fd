"""The paper's interaction loop (its section 3 and appendix A), which every strategy goes through."""

from dataclasses import replace

from htp_core.commitment.agents import Agent
from htp_core.commitment.diagnosis import diagnose
from htp_core.commitment.recording import RecordedWorld
from htp_core.commitment.situation import Round, Situation
from htp_core.runs import Session
from htp_core.runs.events.common import Finished
from htp_core.runs.events.episodes import AttemptFailed

SUBGOALS_PER_PLACE = 3
BASELINE_SUBGOALS_PER_PLACE = 200
"""A random walk takes one move a round, and costs no calls."""


def play(world: RecordedWorld, agent: Agent, now: Situation, attempt_limit: int, session: Session) -> Finished:
    strategy = now.settings.traits
    subgoal_limit = now.briefing.places * (SUBGOALS_PER_PLACE if strategy.asks else BASELINE_SUBGOALS_PER_PLACE)
    failed = subgoals = 0
    while failed < attempt_limit and subgoals < subgoal_limit:
        # Plan from where the agent stands now: to the goal or to a subgoal, as its commitment allows.
        if strategy.switches and failed >= now.settings.switch_after:
            now = replace(now, commitment="conservative")
        proposal = agent(now, session)
        steps = now.trace(proposal.actions)
        if steps:
            session.emit(now.planned(steps, proposal.question))

        # Execute until the plan ends, an action is rejected or the goal is reached.
        knowledge, results = now.knowledge, []
        for action in proposal.actions:
            results.append(acted := world.step(action.text))
            knowledge = knowledge.after(acted)
            if acted.solved:
                return Finished(success=True, reason=f"The goal was reached in attempt {failed + 1}.")
            if not acted.accepted or proposal.breaks_off(knowledge):
                break

        # A rejection ends the attempt. A subgoal that was reached does not: the next plan extends this one.
        fell_short = not results or not results[-1].accepted or now.commitment == "aggressive"
        if fell_short:
            failed += 1
            cause, reason = diagnose(steps, results, now.knowledge, knowledge, proposal.problem, now.briefing.explain)
            session.emit(AttemptFailed(attempt=failed, cause=cause, reason=reason))
        else:
            subgoals += 1
        done = Round(now.commitment, tuple(results), fell_short, proposal.pddl)
        now = replace(now, knowledge=knowledge, rounds=(*now.rounds, done))

    if failed == attempt_limit:
        return Finished(success=False, reason=f"The limit of {failed} attempt{'s' * (failed > 1)} was reached.")
    return Finished(success=False, reason=f"The agent wandered: {subgoals} plans ended short of the goal.")

"""A strategy that asks as any planner does, and carries out only the start of each plan."""

from dataclasses import replace

from pydantic import Field

from htp_core.commitment import agents
from htp_core.commitment.strategies import Strategy
from htp_core.runs import Options


class Horizon(Options):
    horizon: int = Field(default=2, gt=0, description="How many actions of a plan are carried out.")


def agent(now, session):
    proposal = agents.planner(now, session)
    return replace(proposal, actions=proposal.actions[: now.settings.options(Horizon).horizon])


SHORT = Strategy("planner", "free", "Carries out only the start of each plan.", agent=agent, options=Horizon)

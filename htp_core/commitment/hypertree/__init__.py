"""An agent that holds its guesses as the alternatives of a hypertree. It goes beyond both papers. Start at agent.py."""

from dataclasses import replace

from htp_core.commitment.hypertree.agent import CALLS_IN_A_ROUND, HypertreeAgent
from htp_core.commitment.hypertree.options import HypertreeOptions
from htp_core.commitment.strategies import Strategy
from htp_core.runs import Calls

_BEYOND = "The hypertree planner goes beyond both papers."

STRATEGY: Strategy = Strategy(
    "planner",
    "hypertree",
    "Beyond both papers. Holds its guesses as alternatives, and asks again only where none is left.",
    new_agent=HypertreeAgent,
    options=HypertreeOptions,
    prompts=(__package__,),
    questions={"divide": Calls(1, CALLS_IN_A_ROUND, quotes=1), "reopen": Calls(0, CALLS_IN_A_ROUND, quotes=1)},
    caveat=f"{_BEYOND} It is not ranked, since only it may drop a plan that it sees will fail.",
    has_an_edge=True,
    varied=lambda settings: STRATEGY if settings.options(HypertreeOptions).break_off else _RUNNING_ON,
)
_RUNNING_ON: Strategy = replace(STRATEGY, caveat=_BEYOND, has_an_edge=False)

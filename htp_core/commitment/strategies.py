"""The strategies: who writes the plan, and how far it may commit to what has not been seen."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from htp_core.commitment import agents
from htp_core.commitment.situation import Commitment
from htp_core.registry import Registry
from htp_core.runs import Calls, Options, Session, Settings


@dataclass(frozen=True)
class Strategy:
    method: Literal["planner", "formalizer", "baseline"]
    commitment: Commitment
    description: str
    switches: bool = False
    """It turns conservative after `switch_after` failed attempts."""
    sees_all: bool = False
    agent: agents.Agent | None = None
    """How it comes by a plan, if not as every planner or formalizer does."""
    new_agent: Callable[[str, Session], agents.Agent] | None = None
    """In place of `agent`, for one that remembers. It is made for each episode, from the goal."""
    options: type[Options] = Options
    """Its own settings, which become flags, fields on New run, and columns."""
    prompts: tuple[str, ...] = (__package__,)
    questions: Mapping[str, Calls] = field(default_factory=dict, hash=False)
    """Its kinds of question for one plan, if they are not those of every planner or formalizer."""
    caveat: str = ""
    """What readers of its figures must know."""
    has_an_edge: bool = False
    """It gets help that the others do not, which its caveat names. It is drawn beside them, and not ranked."""
    varied: Callable[[Settings], "Strategy"] | None = None
    """For one whose options change any of this."""

    @property
    def asks(self) -> bool:
        return self.method != "baseline"

    @property
    def calls_a_round(self) -> Mapping[str, Calls]:
        return self.questions or agents.CALLS.get(self.method, {})

    @property
    def takes_priors(self) -> bool:
        return self.asks and self.commitment != "conservative"

    @property
    def has_threshold(self) -> bool:
        return self.commitment == "threshold"


_LINES: dict[str, Strategy | str] = {
    "conservative-planner": Strategy(
        "planner", "conservative", "Plans only over what it has seen, to a subgoal, and then asks again."
    ),
    "aggressive-planner": Strategy(
        "planner", "aggressive", "Guesses what it has not seen, plans to the goal, and replans after a rejection."
    ),
    "hybrid-free-planner": Strategy("planner", "free", "Chooses in each round between a safe subgoal and a guess."),
    "hybrid-fixed-planner": Strategy(
        "planner", "aggressive", "Plans aggressively until N attempts have failed, then conservatively.", switches=True
    ),
    "conservative-formalizer": Strategy(
        "formalizer", "conservative", "Writes what it has seen as PDDL, with a subgoal, for a solver to plan."
    ),
    "aggressive-formalizer": Strategy(
        "formalizer", "aggressive", "Writes its guesses into the PDDL too, so that a solver can plan to the goal."
    ),
    "hybrid-free-formalizer": Strategy(
        "formalizer", "free", "Chooses in each round between PDDL with a safe subgoal and PDDL with guesses."
    ),
    "hybrid-fixed-formalizer": Strategy(
        "formalizer",
        "aggressive",
        "Writes PDDL with guesses until N attempts have failed, then without.",
        switches=True,
    ),
    "guided-planner": Strategy(
        "planner", "guided", "Lets the priors choose where to explore, but commits to nothing unseen."
    ),
    "threshold-planner": Strategy(
        "planner", "threshold", "Commits as far as the plan's chance of holding stays above a threshold."
    ),
    "hypertree-planner": "htp_core.commitment.hypertree:STRATEGY",
    "oracle-bfs": Strategy(
        "baseline", "conservative", "Knows the hidden map, and takes a shortest way. No model.", sees_all=True
    ),
    "frontier-bfs": Strategy(
        "baseline", "conservative", "Explores the nearest place that it has not been to, until it can finish. No model."
    ),
    "aggressive-bfs": Strategy(
        "baseline", "aggressive", "Fills the map with guesses in a fixed order, and plans to the coin. No model."
    ),
    "probability": Strategy(
        "baseline", "free", "Draws each move from how often rooms have an exit that way in the set. No model."
    ),
}
STRATEGIES: Registry[Strategy] = Registry("strategy", _LINES)

MAIN = ("conservative-planner", "aggressive-planner")
"""What is played unless the user says otherwise."""
YARDSTICKS = (*MAIN, "hybrid-fixed-planner", "guided-planner", "oracle-bfs")
"""What a student's episode is compared with."""
UNKNOWN = Strategy("planner", "free", "")
"""It stands in for one that only a later version knows, so that its runs can be viewed."""

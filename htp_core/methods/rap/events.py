"""The events of RAP."""

from typing import Literal

from htp_core.methods.mcts.events import SearchStep, TreeBackedUp, TreeSelected, number, quoted
from htp_core.phrases import counted
from htp_core.runs.events.base import Frozen


class RapChild(Frozen):
    id: int
    step: str
    likelihood: float | None = None
    """None with the reward for free text, which does not use it."""
    usefulness: float
    quick_reward: float


class RapSelected(TreeSelected):
    type: Literal["rap.selected"] = "rap.selected"
    value_name = "Q"


class RapPrediction(SearchStep):
    """The base of a predicted state, in the expansion or in the simulation."""

    state: str | None = None
    """None if no reply could be read. The path then ends here."""
    progress: float = 0
    finished: bool = False
    confidence: float | None = None
    """Only with the reward for free text."""
    reward: float

    def outcome(self) -> str:
        if self.state is None:
            return "no predicted state can be read, so the path ends there"
        met = "the whole goal" if self.finished else f"{self.progress:.0%} of the goal"
        return f"the model predicts a state that meets {met}, for a reward of {number(self.reward)}"


class RapPredicted(RapPrediction):
    type: Literal["rap.predicted"] = "rap.predicted"
    line = "predict"

    def caption(self) -> str:
        return f"After {self.place}, {self.outcome()}."


class RapSimulatedState(RapPrediction):
    type: Literal["rap.simulated_state"] = "rap.simulated_state"
    line = "simulate"

    def caption(self) -> str:
        return f"The simulation takes {self.place}, and {self.outcome()}."


class RapProposals(SearchStep):
    """The base of a node's new children, in the expansion or in the simulation. With none, it is a dead end."""

    children: tuple[RapChild, ...] = ()
    unreadable: bool = False

    def caption(self) -> str:
        if not self.children:
            cause = "No proposal can be read" if self.unreadable else "The model sees no step"
            return f"{cause} after {self.place}, so that is a dead end."
        best = max(self.children, key=lambda child: child.quick_reward)
        reward = number(best.quick_reward)
        if len(self.children) == 1:
            return f"The model proposes one next step, {quoted(best.step)}, with a quick reward of {reward}."
        return (
            f"The model proposes {len(self.children)} next steps, "
            f"of which {quoted(best.step)} has the best quick reward, {reward}."
        )


class RapExpanded(RapProposals):
    type: Literal["rap.expanded"] = "rap.expanded"
    line = "propose"


class RapSimulatedSteps(RapProposals):
    type: Literal["rap.simulated_steps"] = "rap.simulated_steps"
    line = "simulate"


class RapBackedUp(TreeBackedUp):
    type: Literal["rap.backed_up"] = "rap.backed_up"

    ending: Literal["goal", "depth limit", "dead end"]
    averaged: bool = False
    """Whether a path earns the mean of its rewards and Q is the best of those, as with free text."""

    def caption(self) -> str:
        end = {"goal": "the predicted goal", "depth limit": "the depth limit", "dead end": "a dead end"}[self.ending]
        *below, root = self.updates
        first = (
            f", and its first step now has N = {below[-1].visits} and Q = {number(below[-1].value)}" if below else ""
        )
        return (
            f"The path ends at {end}: its rewards flow up to a {'mean' if self.averaged else 'total'} "
            f"of {number(root.received)}{first}."
        )


class RapChosen(SearchStep):
    type: Literal["rap.chosen"] = "rap.chosen"
    line = "choose"

    among: int
    """How many paths finished."""
    total: float

    def caption(self) -> str:
        if not self.node:
            return "The search found no step to go on from, so the model must write the plan unaided."
        if not self.among:
            return f"No path finished, so the model must complete the one nearest the goal, which ends at {self.place}."
        which = "the only finished path" if self.among == 1 else f"the best of {counted(self.among, 'finished path')}"
        return f"The answer is {which}, which ends at {self.place} and earns {number(self.total)}."

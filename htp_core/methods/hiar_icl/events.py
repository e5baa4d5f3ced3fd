"""The steps of HiAR-ICL. A `path` is the actions so far, a letter each, and belongs to every lane that begins so."""

from typing import ClassVar, Literal

from htp_core.methods.hiar_icl.cards import Deck
from htp_core.phrases import counted, listed, shortened
from htp_core.runs.events.base import MethodStep

_DEEDS = {
    "A": ("restates the task", "restate the task"),
    "O": ("takes one step", "take one step"),
    "D": ("answers a sub-question", "answer a sub-question"),
    "F": ("reviews its work", "review their work"),
}


class ConditionsListed(MethodStep):
    type: Literal["hiar.listed"] = "hiar.listed"
    line: ClassVar[str] = "conditions"
    conditions: tuple[str, ...]
    """There are none if the reply could not be read."""

    @property
    def phase(self) -> str:
        return "Cards"

    def caption(self) -> str:
        if not self.conditions:
            return "The task's conditions could not be read from the reply, so its complexity is unknown."
        count, first = counted(len(self.conditions), "condition"), shortened(self.conditions[0], 70).rstrip(".")
        return f"One call lists {count}, such as “{first}”. That count is the task's complexity."


class CardsChosen(MethodStep):
    type: Literal["hiar.chosen"] = "hiar.chosen"
    line: ClassVar[str] = "choose"
    deck: Deck
    conditions: int | None = None
    lanes: tuple[str, ...]
    """The actions of each card that is followed, nearest first."""

    def caption(self) -> str:
        aim = "the middle" if self.conditions is None else counted(self.conditions, "condition")
        cards = f"Of {counted(len(self.deck.cards), 'card')}, it follows the {len(self.lanes)} nearest to {aim}"
        return f"{cards}. {self.deck.origin}"


class ActionTaken(MethodStep):
    type: Literal["hiar.acted"] = "hiar.acted"
    line: ClassVar[str] = "act"
    path: str
    lanes: tuple[int, ...]
    text: str | None = None
    """None if the reply could not be read, which ends these lanes."""

    @property
    def phase(self) -> str:
        return "Lanes"

    def caption(self) -> str:
        shared, action = len(self.lanes) > 1, self.path[-1:]
        who = f"Lane{'s' * shared} {listed([str(lane) for lane in self.lanes], 6)}"
        if self.text is None:
            return f"{who} end{'s' * (not shared)} here, since action {action} got no readable reply."
        deed = _DEEDS.get(action, ("acts", "act"))[shared]
        return f"{who} {deed} ({action}){', in one call' * shared}: {shortened(self.text, 100)}"


class PlanSampled(MethodStep):
    type: Literal["hiar.sampled"] = "hiar.sampled"
    line: ClassVar[str] = "conclude"
    path: str
    lane: int
    sample: int
    samples: int
    group: int | None = None
    """The number that equal plans share. None if no plan could be read."""
    plan: str | None = None
    """Only the first of a group has it."""

    @property
    def phase(self) -> str:
        return "Lanes"

    def caption(self) -> str:
        sample = f", sample {self.sample} of {self.samples}," * (self.samples > 1)
        found = f"a new plan, plan {self.group}" if self.plan else f"plan {self.group} again"
        return (
            f"Lane {self.lane} reasons to the end (C){sample} and gets {found if self.group else 'no readable plan'}."
        )


class LaneAgreed(MethodStep):
    type: Literal["hiar.agreed"] = "hiar.agreed"
    line: ClassVar[str] = "stop"
    lane: int
    agreeing: int
    samples: int
    stopped: tuple[int, ...]
    """The lanes that were still under way."""

    def caption(self) -> str:
        several = len(self.stopped) > 1
        others = f"lane{'s' * several} {listed([str(lane) for lane in self.stopped], 6)} stop{'s' * (not several)}"
        return f"In lane {self.lane}, {self.agreeing} of {self.samples} samples agree, so {others} early."


class PlansVoted(MethodStep):
    type: Literal["hiar.voted"] = "hiar.voted"
    line: ClassVar[str] = "vote"
    votes: tuple[int, ...]
    """For each group of equal plans, in order."""
    winner: int

    @property
    def phase(self) -> str:
        return "Vote"

    def caption(self) -> str:
        most = max(self.votes, default=0)
        won = f"Plan {self.winner} wins with {most} of {counted(sum(self.votes), 'vote')}"
        tied = self.votes.count(most) - 1
        tie = f": it ties with {counted(tied, 'other')}, and a tie goes to the nearest card's first plan"
        return f"{won}{tie if tied else ''}."

"""All that an agent has to go on in one round. Nothing hidden is in reach from here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING, Literal

from htp_core.commitment.knowledge import Knowledge, turned
from htp_core.commitment.world import Action, Step, WorldBriefing
from htp_core.runs.events.episodes import Acted, Assumption, Fact, Planned, Prior

if TYPE_CHECKING:
    from htp_core.commitment.settings import PlaySettings

Commitment = Literal["conservative", "guided", "threshold", "free", "aggressive", "hypertree"]


@dataclass(frozen=True)
class Proposal:
    actions: Sequence[Action]
    question: str | None = None
    problem: str = "The reply holds no action."
    """Why there are no actions, if there are none."""
    pddl: tuple[str, str] | None = None
    breaks_off: Callable[[Knowledge], bool] = lambda knowledge: False
    """Asked after each accepted action. The paper's agents never break a plan off."""


@dataclass(frozen=True)
class Round:
    commitment: Commitment
    results: tuple[Acted, ...]
    failed: bool
    pddl: tuple[str, str] | None


@dataclass(frozen=True)
class Situation:
    briefing: WorldBriefing
    settings: "PlaySettings"
    query: str
    first_observation: str
    given_priors: tuple[Prior, ...]
    knowledge: Knowledge
    commitment: Commitment
    rounds: tuple[Round, ...] = ()

    @property
    def priors(self) -> tuple[Prior, ...]:
        """A hybrid that has turned conservative loses them too."""
        return () if self.commitment == "conservative" else self.given_priors

    @property
    def may_assume(self) -> bool:
        return self.commitment not in ("conservative", "guided")

    def stated_chance(self, fact: Fact) -> float | None:
        if not self.priors:
            return None
        either_way = (fact, turned(fact))
        return next((prior.chance for prior in self.priors if prior.fact in either_way), None)

    def trace(self, actions: Sequence[Action]) -> list[Step]:
        trace = self.briefing.trace
        return trace(self.knowledge, actions) if trace else [Step(action) for action in actions]

    def planned(self, steps: Sequence[Step], question: str | None) -> Planned:
        assumed, unsure = assumed_by(steps, self.knowledge), sum(step.blind for step in steps)
        wins = any(step.wins for step in steps) if self.briefing.trace else self.commitment == "aggressive"
        chose_to_guess = self.commitment in ("free", "threshold", "hypertree") and bool(assumed or unsure)
        return Planned(
            question=question,
            actions=tuple(step.action.text for step in steps),
            path=tuple(
                room for room, _ in groupby(room for step in steps for room in (step.before, step.after) if room)
            ),
            aim="goal" if wins else "subgoal",
            stance="aggressive" if self.commitment == "aggressive" or chose_to_guess else "conservative",
            assumes=tuple(Assumption(fact=fact, chance=self.stated_chance(fact)) for fact in assumed),
            unsure=unsure or None,
        )


def assumed_by(steps: Sequence[Step], knowledge: Knowledge) -> list[Fact]:
    """What the steps need that is not known to be true, each once."""
    assumed: list[Fact] = []
    for fact in (step.needs for step in steps):
        if fact and not knowledge.holds(fact) and fact not in assumed and turned(fact) not in assumed:
            assumed.append(fact)
    return assumed

"""HiAR-ICL as cards on an axis of complexity, a lane of actions for each card that is followed, and the vote."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from htp_core.methods.hiar_icl.cards import ACTIONS, Card, Deck
from htp_core.methods.hiar_icl.events import (
    ActionTaken,
    CardsChosen,
    ConditionsListed,
    LaneAgreed,
    PlanSampled,
    PlansVoted,
)
from htp_core.phrases import counted, shortened
from htp_core.runs import Run
from htp_core.runs.events.base import MethodStep
from htp_core.views.diagrams.diagram import Diagram


@dataclass(frozen=True)
class LaneCall:
    at: int
    path: str
    question: str | None
    text: str | None
    """An action's result, or a plan that no earlier sample had."""
    group: int | None = None
    """The number of a sample's plan."""


@dataclass(frozen=True)
class LaneStop:
    at: int
    lane: int
    stopped: tuple[int, ...]


@dataclass(frozen=True)
class LaneVote:
    at: int
    winner: int


@dataclass
class CardsData:
    """An `at` is the number of the event, from 1. The first lists the conditions, and the second chooses the cards."""

    actions: dict[str, str] = field(default_factory=ACTIONS.copy)
    conditions: tuple[str, ...] = ()
    question: str | None = None
    """The call that listed the conditions."""
    origin: str = ""
    cards: list[Card] = field(default_factory=list)
    """The nearest first."""
    lanes: tuple[str, ...] = ()
    calls: list[LaneCall] = field(default_factory=list)
    stop: LaneStop | None = None
    vote: LaneVote | None = None


def _draw(run: Run, events: Sequence[MethodStep]) -> CardsData:
    data = CardsData()
    for at, event in enumerate(events, 1):
        match event:
            case ConditionsListed():
                data.conditions, data.question = event.conditions, event.question
            case CardsChosen(deck=deck):
                data.origin, data.lanes = _origin(deck), event.lanes
                data.cards = deck.nearest(event.conditions, len(deck.cards))
            case ActionTaken():
                data.calls.append(LaneCall(at, event.path, event.question, event.text))
            case PlanSampled():
                data.calls.append(LaneCall(at, event.path, event.question, event.plan, event.group))
            case LaneAgreed():
                data.stop = LaneStop(at, event.lane, event.stopped)
            case PlansVoted():
                data.vote = LaneVote(at, event.winner)
    return data


def _origin(deck: Deck) -> str:
    if not (built := deck.built):
        return "Starter cards: written by us, not learned"
    source = f"built by {shortened(built.answered_by, 40)} from {counted(built.tasks, 'task')}"
    return f"Cards {deck.name}: {source}, for {built.cost}, counted apart"


CARDS = Diagram(_draw, CardsData)

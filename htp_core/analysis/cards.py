"""The thought cards that a run followed. What it cost to build them is told apart, and is in no run's figures."""

from htp_core.methods.hiar_icl.events import CardsChosen
from htp_core.phrases import counted, shortened
from htp_core.runs import Row, Run

CARDS_ORIGIN = "cards_origin"


def card_cells(run: Run) -> Row:
    if not (chosen := run.last(CardsChosen)):
        return {}
    if not (built := chosen.deck.built):
        return {CARDS_ORIGIN: "the starter cards, which we wrote: no calls were spent on them"}
    seeds = f"{counted(built.tasks, 'task')} by {shortened(built.answered_by, 60)}"
    untold = " and unknown tokens" * (built.input_tokens is None or built.output_tokens is None)
    return {
        CARDS_ORIGIN: f"the cards {chosen.deck.name}, built from {seeds} for {built.cost}{untold}, not counted here"
    }

"""HiAR-ICL: patterns of reasoning, kept on thought cards, are followed side by side, and their plans are voted on."""

from collections.abc import Callable, Sequence

from pydantic import Field, field_validator

from htp_core.errors import InputError
from htp_core.methods.briefing import Briefing, Support
from htp_core.methods.hiar_icl import questions
from htp_core.methods.hiar_icl.cards import MOST_ACTIONS, STARTER, Deck, deck_of, is_name
from htp_core.methods.hiar_icl.events import CardsChosen, ConditionsListed, LaneAgreed, PlansVoted
from htp_core.methods.hiar_icl.lanes import Lanes
from htp_core.methods.method import Context, Method, Plan, Pseudocode
from htp_core.runs import Calls, GaveUp, NoReadableReply, Options

ENOUGH_AGREEMENT = 0.93


class HiarOptions(Options):
    cards: str = Field(
        default=STARTER,
        description="HiAR-ICL: starter, or a file from `htp cards`. In the app, paste the file's text.",
    )
    """The deck itself, so that a run needs no file. Only the command line and `htp_core.plan` take a path for it."""
    lanes: int = Field(default=5, ge=1, le=12, description="HiAR-ICL: cards that are followed.")
    votes: int = Field(default=3, ge=1, le=32, description="HiAR-ICL: plans sampled at the end of each lane.")

    @field_validator("cards")
    @classmethod
    def _in_one_spelling(cls, given: str) -> str:
        try:
            return given if given == STARTER or is_name(given) else deck_of(given).model_dump_json()
        except InputError as error:
            raise ValueError(str(error).rstrip(".")) from error

    def short_names(self) -> dict[str, str]:
        return {"cards": self.cards if is_name(self.cards) else deck_of(self.cards).name}


class HiarIcl(Method):
    label = "HiAR-ICL"
    about = "follows thought cards, then votes"
    options = HiarOptions
    prompts = (__name__,)
    board = "hypertree"
    diagram = "cards"

    def calls(self, briefing: Briefing) -> dict[str, Calls]:
        options = self.settings.options(HiarOptions)
        return {
            "conditions": Calls(1, 1),
            "act": Calls(0, options.lanes * (MOST_ACTIONS - 1), long=True, quotes=MOST_ACTIONS - 2),
            "conclude": Calls(options.votes, options.lanes * options.votes, long=True, quotes=MOST_ACTIONS - 1),
        }

    def pseudocode(self) -> Pseudocode:
        return [
            ("root", "Start from the task"),
            ("conditions", "List and count its conditions"),
            ("choose", "Take the cards nearest to that count"),
            ("lanes", "Follow each card in a lane:"),
            ("act", "  Take its next action"),
            ("conclude", "  At C, sample whole plans"),
            ("stop", f"  Stop all if {ENOUGH_AGREEMENT:.0%} of those agree"),
            ("vote", "Vote among all the plans"),
            ("plan", "The winner is the plan"),
            ("check", "The checker judges it"),
        ]

    def why_unfit(self, supports: Callable[[], Sequence[Support]]) -> str | None:
        named = is_name(self.settings.options(HiarOptions).cards)
        return "only the name of its cards is given, and it needs their file" if named else None

    def plan(self, context: Context) -> Plan:
        options = self.settings.options(HiarOptions)
        deck = deck_of(options.cards)
        complexity = count_conditions(context)
        lanes = Lanes(context, choose_cards(context, deck, complexity, options.lanes), options.votes)
        while lanes.under_way and not stops_early(context, lanes, options.votes):
            lanes.advance()
        return vote(context, lanes)


def count_conditions(context: Context) -> int | None:
    question = questions.conditions(context)
    [answer] = context.session.try_all([question])
    conditions = () if isinstance(answer, NoReadableReply) else answer
    context.session.emit(ConditionsListed(conditions=conditions, question=question.id))
    return len(conditions) or None


def choose_cards(context: Context, deck: Deck, complexity: int | None, most: int) -> list[str]:
    cards = [card.actions for card in deck.nearest(complexity, most)]
    context.session.emit(CardsChosen(deck=deck, conditions=complexity, lanes=tuple(cards)))
    return cards


def stops_early(context: Context, lanes: Lanes, samples: int) -> bool:
    """A lone sample has nothing to agree with."""
    lane = max(lanes.cards, key=lanes.agreeing)
    agreeing = lanes.agreeing(lane)
    if samples == 1 or agreeing / samples < ENOUGH_AGREEMENT:
        return False
    context.session.emit(LaneAgreed(lane=lane, agreeing=agreeing, samples=samples, stopped=tuple(lanes.under_way)))
    return True


def vote(context: Context, lanes: Lanes) -> Plan:
    if not lanes.box.ballots:
        raise GaveUp("No lane reached a plan that could be read, so there was nothing to vote on.")
    winner = lanes.box.winner(list(lanes.cards.values()))
    votes = tuple(count for _, count in sorted(lanes.box.votes().items()))
    context.session.emit(PlansVoted(votes=votes, winner=winner.group, question=winner.question))
    return Plan(winner.plan, winner.question)

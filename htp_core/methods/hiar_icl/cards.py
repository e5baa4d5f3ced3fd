"""Thought cards, and a deck of them as its file has it."""

import re
from functools import cache, lru_cache
from itertools import pairwise
from typing import Literal, Self

from pydantic import Field, field_validator, model_validator

from htp_core.errors import InputError
from htp_core.files import parse_json
from htp_core.phrases import counted, shortened
from htp_core.runs import describe, fingerprint, prompt_files
from htp_core.runs.events.base import Frozen

ACTIONS = {"A": "restate", "O": "one step", "D": "sub-question", "F": "review", "C": "conclude"}
SUCCESSORS = {"": "AOCD", "A": "OCD", "D": "OCDF", "O": "OCF", "F": "OC", "C": ""}
MOST_ACTIONS = 5
STARTER = "starter"
FORMAT = 1

_MOST_CHARACTERS = 20_000
_NAME = re.compile(r"[a-z0-9_-]{1,40}-[0-9a-f]{8}")


class Card(Frozen):
    actions: str
    """A letter for each, such as "AOC"."""
    conditions: float = Field(ge=0, le=1_000)
    """The mean number of conditions in the tasks that it solved."""
    tasks: int = Field(default=0, ge=0)
    """How many seed tasks those were."""

    @field_validator("actions")
    @classmethod
    def _a_whole_path(cls, actions: str) -> str:
        allowed = all(after in SUCCESSORS.get(before, "") for before, after in pairwise(["", *actions]))
        if not (allowed and actions.endswith("C") and len(actions) <= MOST_ACTIONS):
            raise ValueError(f"'{shortened(actions, 20)}' is no allowed path of up to {MOST_ACTIONS} actions to a C")
        return actions


class Building(Frozen):
    """How a deck was built, and what that cost."""

    domain: str = Field(pattern=r"^[a-z0-9_-]{1,40}$")
    answered_by: str = Field(max_length=300)
    tasks: int = Field(ge=1)
    rollouts: int = Field(ge=1)
    seed: int = Field(ge=0)
    calls: int = Field(ge=0)
    input_tokens: int | None = Field(default=None, ge=0)
    output_tokens: int | None = Field(default=None, ge=0)

    @property
    def cost(self) -> str:
        if self.input_tokens is None or self.output_tokens is None:
            return counted(self.calls, "call")
        return f"{counted(self.calls, 'call')} and {counted(self.input_tokens + self.output_tokens, 'token')}"


class Deck(Frozen):
    format: Literal[1] = 1
    cards: tuple[Card, ...] = Field(min_length=1)
    built: Building | None = None
    """None for the starter cards."""

    @model_validator(mode="after")
    def _no_card_twice(self) -> Self:
        if len({card.actions for card in self.cards}) < len(self.cards):
            raise ValueError("Two cards have the same actions")
        return self

    @property
    def name(self) -> str:
        """It changes with the content."""
        content = self.model_dump(mode="json", exclude_defaults=True)
        return f"{self.built.domain}-{fingerprint(content)[:8]}" if self.built else STARTER

    @property
    def origin(self) -> str:
        """A sentence on where the cards come from."""
        if not (built := self.built):
            return "They are starter cards, written for HTP Explorer and not learned."
        seeds = f"{counted(built.tasks, f'{built.domain} task')} by {shortened(built.answered_by, 60)}"
        return f"They were built from {seeds}, for {built.cost} that this run does not count."

    def nearest(self, conditions: int | None, most: int) -> list[Card]:
        """Of two that are as near, the shorter. Without a count, those in the middle of the deck."""
        middle = sorted(card.conditions for card in self.cards)[len(self.cards) // 2]
        aim = middle if conditions is None else conditions
        return sorted(self.cards, key=lambda card: (abs(card.conditions - aim), len(card.actions), card.actions))[:most]


def is_name(text: str) -> bool:
    """Whether it names a deck that was built, as the rows of results do, without holding it."""
    return bool(_NAME.fullmatch(text))


def deck_of(option: str) -> Deck:
    """The deck that the option `cards` stands for. It never reads a file."""
    if option == STARTER:
        return _starter_deck()
    if not option.lstrip().startswith("{"):
        raise InputError(f"'{shortened(option, 60)}' is neither {STARTER} nor the text of a file of cards.")
    return parse_deck(option, "The cards")


@lru_cache(maxsize=32)
def parse_deck(text: str, name: str) -> Deck:
    """A deck that `htp cards` built."""
    found = parse_json(text, name) if len(text) <= _MOST_CHARACTERS and text.lstrip().startswith("{") else None
    if not isinstance(found, dict) or not {"format", "cards"} <= found.keys() or not found.get("built"):
        raise InputError(f"{name}: not a file of cards. `htp cards` makes one.")
    if isinstance(version := found["format"], int) and version > FORMAT:
        raise InputError(f"{name}: made by a later version of HTP Explorer. Upgrade to use it.")
    try:
        return Deck.model_validate(found)
    except ValueError as error:
        raise InputError(f"{name}: {describe(error)}.") from error


@cache
def _starter_deck() -> Deck:
    """It is kept with the prompts, so that a change to it changes the keys of runs."""
    rows = map(str.split, prompt_files(__package__)["starter_cards.txt"].splitlines())
    return Deck(cards=tuple(Card(actions=actions, conditions=float(count)) for actions, count in rows))

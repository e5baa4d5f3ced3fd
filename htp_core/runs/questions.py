"""What the engine asks wherever a paper calls the model, and what it expects of whoever answers."""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, Protocol, TypeVar

from htp_core.errors import RunStopped
from htp_core.runs.events.common import Answered, Who

T_co = TypeVar("T_co", covariant=True)


class Unreadable(Exception):
    """A reply cannot be used. The message tells its author what to change."""


class Unavailable(RunStopped):
    """No run can get an answer until the user acts, as with a wrong key. A batch stops at once."""


@dataclass(frozen=True)
class Menu(Generic[T_co]):
    """A way to answer by clicking: one option after another, until the picks make a reply."""

    hint: str
    options: Callable[[Sequence[str]], Sequence[str]]
    """What can be picked next, given the picks so far. Nothing, when the answer is complete."""
    reply: Callable[[Sequence[str]], T_co]
    least: int = 1
    own: str = ""
    """If a pick may also be written freely, how to write it."""
    most: int | None = None
    """How many picks there is room for, where the end of the options does not say so."""
    targets: Callable[[Sequence[str]], Mapping[str, str]] = lambda picks: {}
    """The option that a click in the picture stands for, given the picks so far, by a node's id or a place's name."""


@dataclass(frozen=True)
class Blank:
    """One field of a form."""

    label: str
    kind: Literal["line", "lines", "number", "tick"] = "lines"
    beside: bool = False
    """Whether it stands in one row with the blank before it."""
    filled: str = ""
    """The lines that it starts with."""


@dataclass(frozen=True)
class Form:
    """A way to answer in plain words, which become a reply in whatever format the prompt asks for."""

    hint: str
    blanks: Sequence[Blank]
    reply: Callable[[Sequence[str]], str]
    """It gets the text of each blank; a tick's is empty unless it is set. It may raise `Unreadable`."""
    background: str = ""
    """What the prompt tells besides the task, such as knowledge and earlier answers."""


@dataclass(frozen=True)
class Question(Generic[T_co]):
    id: str
    """From the question's place in the algorithm."""
    kind: str
    title: str
    """What is asked, in one plain sentence."""
    facts: object
    """What is asked, as JSON data. Replay compares this, so a prompt's wording is free to change."""
    prompt: str
    parse: Callable[[str], T_co]
    by_rules: Callable[[], str] | None = None
    """The rule-based reply, as text for `parse`. None where the question means nothing without a model."""
    menu: Callable[[], Menu[str]] | None = None
    form: Callable[[], Form] | None = None
    ask_again: bool = True
    """If False, `parse` takes any text, even a cut-off reply, and never raises `Unreadable`."""
    wants_logprobs: bool = False
    temperature: float | None = None
    """What the method samples at, unless the user sets a temperature."""
    focus: dict[str, int] | None = None
    is_whole: Callable[[str], bool] = lambda reply: False
    """Whether a reply that was cut off had already given its whole answer."""


class Answerer(Protocol):
    who: Who
    concurrency: int
    """How many independent questions it takes at once."""

    def answer(self, question: Question[Any], prompt: str) -> Answered | None:
        """One call, or None to pause the run. Raises `RunStopped` if no answer can be had for now."""


def fingerprint(facts: object) -> str:
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:16]


def pick_some(
    hint: str,
    options: Sequence[str],
    reply: Callable[[list[int]], str],
    most: int,
    least: int = 1,
    targets: Sequence[str] = (),
) -> Menu[str]:
    """A menu for choosing up to `most` options. `reply` gets their indexes, in the order of picking.

    `targets` names each option's place in the picture.
    """
    distinct = len(set(options)) == len(options)
    labels = list(options) if distinct else [f"{number}. {option}" for number, option in enumerate(options, 1)]

    def left(picks: Sequence[str]) -> list[str]:
        return [label for label in labels if label not in picks] if len(picks) < most else []

    return Menu(
        hint=hint,
        options=left,
        reply=lambda picks: reply([labels.index(pick) for pick in picks]),
        least=least,
        targets=lambda picks: {at: label for at, label in zip(targets, labels, strict=False) if label in left(picks)},
    )

"""A state that a model predicted, beside the true one. Only the player computes it, and no method sees it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple


class ComparedFact(NamedTuple):
    text: str
    predicted: bool
    true: bool


class Towers(NamedTuple):
    standing: tuple[tuple[str, ...], ...]
    """Each from the bottom up."""
    held: str | None


class StateComparison(NamedTuple):
    facts: list[ComparedFact]
    """Every fact of either state."""
    unread: list[str]
    """The parts of the prediction that are no fact in the domain's words."""
    refusal: str
    """Why the last step is impossible, if it is. Such a step changes nothing."""
    true: Towers | None = None
    """None where the words do not speak of blocks."""
    predicted: Towers | None = None
    """None too unless the prediction puts each block in one place."""


CompareState = Callable[[Sequence[str], str], StateComparison]
"""It gets the steps from the start, and the state that was predicted after them."""

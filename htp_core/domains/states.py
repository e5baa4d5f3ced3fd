"""A state that a model predicted, beside the true one. Only the player computes it, and no method sees it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple


class ComparedFact(NamedTuple):
    text: str
    predicted: bool
    true: bool


class StateComparison(NamedTuple):
    facts: list[ComparedFact]
    """Every fact of either state."""
    unread: list[str]
    """The parts of the prediction that are no fact in the domain's words."""
    refusal: str
    """Why the last step is impossible, if it is. Such a step changes nothing."""


CompareState = Callable[[Sequence[str], str], StateComparison]
"""It gets the steps from the start, and the state that was predicted after them."""

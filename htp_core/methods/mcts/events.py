"""The parts and bases of the events of RAP and LATS. Node 0 is the root."""

from typing import ClassVar

from pydantic import Field

from htp_core.phrases import shortened
from htp_core.runs.events.base import Frozen, MethodStep


class Score(Frozen):
    """What UCT saw of one candidate."""

    node: int
    value: float
    bonus: float


class Update(Frozen):
    """One node after a back-up."""

    node: int
    received: float
    visits: int
    value: float


class SearchStep(MethodStep):
    node: int
    """The node that it is about."""
    step: str = ""
    """The beginning of that node's step, for the caption."""

    @property
    def phase(self) -> str:
        return "Search"

    @property
    def place(self) -> str:
        return quoted(self.step) if self.node else "the start"


class TreeSelected(SearchStep):
    line = "select"
    value_name: ClassVar[str]

    iteration: int
    scores: tuple[Score, ...] = ()
    """Of every candidate on the way down."""

    def caption(self) -> str:
        if not self.scores:
            return f"Iteration {self.iteration} selects the start, since the tree has no other node."
        rule = f"the largest {self.value_name} plus exploration bonus"
        return f"Iteration {self.iteration} takes {rule} at each split, and comes down to {self.place}."


class TreeBackedUp(SearchStep):
    line = "backup"

    updates: tuple[Update, ...] = Field(min_length=1)
    """From the end of the path up to the root."""


def brief(step: str) -> str:
    return shortened(step, 60)


def quoted(step: str) -> str:
    return f"“{brief(step).rstrip('.')}”"


def number(value: float) -> str:
    return f"{round(value, 2) + 0:.2f}".replace("-", "−")

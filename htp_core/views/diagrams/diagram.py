"""What a diagram is, and what the player is sent of one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter
from typing_extensions import TypedDict

from htp_core.runs import Run
from htp_core.runs.events.base import MethodStep

Data = TypeVar("Data")


class DiagramScene(TypedDict):
    name: str
    data: Any
    questions: list[str]
    """Their ids, in order."""


@dataclass(frozen=True)
class Diagram(Generic[Data]):
    """The Python half. The other is `player/diagrams/NAME/diagram.js`, which is told how many events have happened."""

    draw: Callable[[Run, Sequence[MethodStep]], Data]
    """It gets the method's own events, in order. A run may have ended, or be waiting, after any of them."""
    data: type[Data]
    """The JavaScript is checked against this type."""

    def as_json(self, run: Run, events: Sequence[MethodStep]) -> Any:
        return self._adapter.dump_python(self.draw(run, events), mode="json")

    @cached_property
    def _adapter(self) -> TypeAdapter[Data]:
        return TypeAdapter(self.data)

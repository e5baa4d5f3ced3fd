"""A run as the player tells it: steps with captions, the scene that they play in, and the board that draws both."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter
from typing_extensions import TypedDict  # pydantic cannot describe the standard library's before Python 3.12

from htp_core.errors import InputError
from htp_core.runs import Run

Show = TypeVar("Show")
Scene = TypeVar("Scene")


@dataclass(frozen=True)
class Step(Generic[Show]):
    caption: str
    """One sentence in plain words."""
    phase: str
    question: int | None
    """The number of the question whose answer this step shows."""
    show: Show
    """What the scene needs to draw it."""


@dataclass(frozen=True)
class Story(Generic[Show, Scene]):
    steps: list[Step[Show]]
    scene: Scene
    faults: Mapping[str, int] = field(default_factory=dict)
    """The first step at which each thing went wrong.

    A plan has "plan" (the move or the check that fails), "unreadable" and "dead end". An episode has "refused", "loop"
    and the name of each cause.
    """


class Clock(TypedDict):
    name: str
    ticks: list[list[int]]
    """For each tick, the step that each pane shows."""


def in_step(stories: Sequence[Story[Any, Any]]) -> list[Clock]:
    """One clock for all. A pane that has ended stays on its last step."""
    ends = [len(story.steps) - 1 for story in stories]
    return [{"name": "step", "ticks": [[min(tick, end) for end in ends] for tick in range(max(ends) + 1)]}]


@dataclass(frozen=True)
class Board(Generic[Show, Scene]):
    """The Python half of a board. The other is a `board.js` under `player`, which registers under the same name."""

    story: Callable[[Run], Story[Show, Scene]]
    show: type[Show]
    scene: type[Scene]
    """The JavaScript is checked against these two types."""
    clocks: Callable[[Sequence[Story[Show, Scene]]], list[Clock]] = in_step

    @cached_property
    def scene_adapter(self) -> TypeAdapter[Scene]:
        return TypeAdapter(self.scene)


@contextmanager
def reporting_contradictions(run: Run) -> Iterator[None]:
    """A run whose events are each well formed can still contradict itself, if it was edited."""
    name = run.path.name if run.path else "This run"
    try:
        yield
    except LookupError as error:
        raise InputError(f"{name} is damaged: an event refers to something that the run does not hold.") from error
    except InputError as error:
        raise InputError(f"{name} cannot be shown: {error}.") from error

"""A task as data to draw from a run's first step, with what each hyperchain makes of it.

It is computed whenever a run is shown and is never stored, so old runs have it too.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple


class Division(NamedTuple):
    """A hyperedge, by its labels."""

    parent: str
    children: tuple[str, ...]
    depth: int
    """The parent's. The root has 0."""


class ChainOutline(NamedTuple):
    id: int
    divisions: Sequence[Division]
    dropped: bool
    """Whether it was pruned or is a dead end."""
    stuck_at: str | None
    """The leaf of a dead end for which no branch was found."""


Outlines = Iterable[ChainOutline]
"""Every hyperchain of a run. A chain or tree of thoughts has none."""


@dataclass(frozen=True)
class TripCity:
    name: str
    length: int
    window: tuple[int, int] | None
    """The days of its appointment."""
    labels: list[str]
    """The labels under which the hypertree names it."""


@dataclass(frozen=True)
class TripObstacle:
    """What the task's constraints say of a hyperchain that was dropped, whatever reason its answerer gave."""

    text: str
    city: str | None = None
    tries: tuple[tuple[int, int], ...] = ()
    """The stays in `city` for which the days add up and the flights do not."""
    missing: tuple[tuple[str, str], ...] = ()
    """The flights that those stays would need."""
    blocks: bool = True
    """False where a dead end was declared although the city still fits."""


@dataclass(frozen=True)
class TripCalendar:
    stays: tuple[tuple[int, int, str], ...]
    """The first day, the last day and the city, in order of their dates."""
    clashes: tuple[tuple[str, str], ...]
    """Each city whose dates already break a constraint, and how."""
    obstacle: TripObstacle | None


@dataclass(frozen=True)
class TripTask:
    days: int
    cities: list[TripCity]
    flights: list[tuple[str, str]]
    """From and to. A flight that goes both ways is here twice."""
    calendars: dict[int, TripCalendar]
    """By hyperchain."""
    kind: Literal["trip"] = "trip"


@dataclass(frozen=True)
class GoalTower:
    blocks: tuple[str, ...]
    """From the bottom up."""
    on_table: bool
    """Otherwise the goal leaves open what it stands on."""
    clear: bool
    """Whether the goal says that nothing is on it."""


@dataclass(frozen=True)
class BlocksTask:
    start: list[tuple[str, ...]]
    goal: list[GoalTower]
    orders: dict[int, list[str | None]]
    """By hyperchain, the block that each sub-goal puts in its place in the goal. None is a sub-goal on the way."""
    kind: Literal["blocks"] = "blocks"


TaskPicture = TripTask | BlocksTask

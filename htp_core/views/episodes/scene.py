"""What the map board is sent. A step's number says from when the agent knew a thing."""

from dataclasses import dataclass, field
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from htp_core.runs.events.episodes import Cause, Direction, Receptacle
from htp_core.worlds.grid import Cell


@dataclass
class Claim:
    """A fact that a prior states or a plan assumes, and the step at which the agent could tell whether it holds."""

    kind: str
    subject: str
    place: str
    direction: Direction | None
    text: str
    chance: float | None
    settled: int | None = None
    holds: bool | None = None


@dataclass
class Link:
    start: str
    end: str
    direction: Direction | None
    seen: int | None = None
    walked: int | None = None


@dataclass
class Furniture:
    name: str
    room: str
    opens: bool
    seen: int
    contents: list[tuple[int, list[str]]] = field(default_factory=list)
    """What it holds, from each step at which that showed or changed."""


class Place(TypedDict):
    name: str
    cell: Cell | None
    seen: NotRequired[int | None]
    visited: NotRequired[int | None]


class SeenWall(TypedDict):
    room: str
    direction: Direction
    seen: int


class Leg(TypedDict):
    start: str
    end: str
    direction: Direction | None
    claim: int | None
    """The number of the assumption that this move rests on."""


class DrawnPlan(TypedDict):
    actions: tuple[str, ...]
    legs: list[Leg]
    ghosts: list[Place]
    assumes: list[Claim]


class HiddenWorld(TypedDict):
    cells: list[Place]
    links: list[Link]
    furniture: tuple[Receptacle, ...]
    shortest: int | None


class Blame(TypedDict):
    step: int
    attempt: int
    cause: Cause | None
    meaning: str
    reason: str


class Setback(TypedDict):
    kind: Literal["mismatch", "rejection", "failure"]
    step: int
    room: str
    direction: str | None
    text: NotRequired[str]
    verdict: NotRequired[Blame]


class PddlVersion(TypedDict):
    files: dict[str, str]
    changes: dict[str, list[str]] | None
    solved: bool
    message: str


class Known(TypedDict):
    rooms: list[Place]
    links: list[Link]
    walls: list[SeenWall]
    furniture: list[Furniture]
    priors: list[Claim]
    plans: list[DrawnPlan]


class MapScene(Known):
    strategy: str
    about: str
    problem: str
    house: bool
    start: str
    item: str
    goal: str
    setbacks: list[Setback]
    versions: list[PddlVersion]
    hidden: HiddenWorld | None


class MapShow(TypedDict):
    """The counts so far, and how the agent stands."""

    event: str
    calls: int
    failed: int
    actions: int
    round: int
    plan: int | None
    done: int
    versions: int
    room: str
    at: str | None
    holding: str | None
    open: tuple[str, ...]

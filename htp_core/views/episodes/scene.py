"""What the map board is sent. A step's number says from when the agent knew a thing."""

from dataclasses import dataclass, field
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from htp_core.runs.events.episodes import Direction, Receptacle
from htp_core.views.hypertree.growth import DrawnEdge, DrawnNode
from htp_core.worlds.grid import Cell

Floor = Literal["grid", "house", "room"]
"""Rooms on a compass's cells, furnished rooms with no compass, or one furnished room."""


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
    seen: int
    opens: int | None = None
    """The step from which it is known to be of the kind that opens."""
    visited: int | None = None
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


class SeenDoor(SeenWall):
    name: str


class Leg(TypedDict):
    start: str
    end: str
    direction: Direction | None
    claim: int | None
    """The number of the assumption that this move rests on."""


class Move(TypedDict):
    """A planned move on a map whose rooms may have no names yet."""

    start: Cell
    end: Cell
    direction: Direction
    assumed: bool


class DrawnPlan(TypedDict):
    actions: tuple[str, ...]
    legs: list[Leg]
    ghosts: list[Place]
    moves: NotRequired[list[Move]]
    guess: NotRequired[Cell]
    """Where it assumes the coin."""
    assumes: list[Claim]
    leaves: NotRequired[tuple[int, ...]]
    """For each action, its leaf in the hypertree of guesses."""


class HiddenWorld(TypedDict):
    cells: list[Place]
    links: list[Link]
    furniture: tuple[Receptacle, ...]
    goal: str
    shortest: int | None


class Blame(TypedDict):
    step: int
    attempt: int
    cause: str | None
    meaning: str
    reason: str


class Setback(TypedDict):
    kind: Literal["mismatch", "rejection", "failure"]
    step: int
    room: str
    at: str | None
    direction: str | None
    verdict: NotRequired[Blame]


class DrawnLoop(TypedDict):
    period: int
    since: int
    """The step at which its actions have come round often enough to be a loop."""
    steps: list[int]


class Wanted(TypedDict):
    """Kinds of things, such as "mug" for "mug 1" and "mug 2"."""

    item: str
    count: int
    state: str | None
    target: str
    """A receptacle, or the lamp to look by."""


class Things(TypedDict):
    """What stands open, and what has been done to objects. Many steps share one of these."""

    open: tuple[str, ...]
    states: dict[str, tuple[str, ...]]


class Outcome(TypedDict):
    step: int
    node: int
    done: bool | None


class Pursuit(TypedDict):
    """The hyperchain that the agent acts on from a step."""

    step: int
    edges: list[int]


class DrawnGuesses(TypedDict):
    headings: list[int]
    """The nodes that each stand for an alternative, and hold its parts."""
    unnamed: list[int]
    """Those of them that guess nothing. Such a one is drawn only once it is pruned or has a rival."""
    pursuits: list[Pursuit]


class SubtaskTree(TypedDict):
    nodes: list[DrawnNode]
    edges: list[DrawnEdge]
    outcomes: list[Outcome]
    guesses: NotRequired[DrawnGuesses]


class PddlVersion(TypedDict):
    files: dict[str, str]
    changes: dict[str, list[str]] | None
    solved: bool
    message: str


class Known(TypedDict):
    rooms: list[Place]
    links: list[Link]
    walls: list[SeenWall]
    doors: list[SeenDoor]
    furniture: list[Furniture]
    goal: str
    """The household's target, or the coin's room."""
    goalSeen: int | None
    priors: list[Claim]
    plans: list[DrawnPlan]


class MapScene(Known):
    strategy: str
    about: str
    problem: str
    floor: Floor
    observed: bool
    """The agent is told of no place before it sees it, and the world's own words are shown."""
    callsAre: Literal["counted", "inferred", "at least", "unknown"]
    start: str
    item: str
    wanted: Wanted | None
    setbacks: list[Setback]
    loops: list[DrawnLoop]
    things: list[Things]
    texts: list[str]
    tree: SubtaskTree | None
    versions: list[PddlVersion]
    hidden: HiddenWorld | None


class MapShow(TypedDict):
    """The counts so far, and how the agent stands."""

    event: str
    calls: int | None
    failed: int
    actions: int
    round: int
    plan: int | None
    done: int
    versions: int
    room: str
    at: str | None
    holding: str | None
    things: int
    wrote: NotRequired[int]
    """The number in `texts` of the step's action or thought."""
    saw: NotRequired[int]
    """That of its observation."""
    node: NotRequired[int | None]
    """The sub-task that it is about."""
    edges: NotRequired[list[int]]
    """Those that it adds or prunes."""
    leaf: NotRequired[int | None]
    """The leaf that is being carried out."""
    origin: NotRequired[int]
    """Where a failure starts on its way up to `node`."""

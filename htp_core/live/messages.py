"""What the server sends to the class's pages. The JavaScript is checked against these types."""

from typing import Literal

from typing_extensions import TypedDict

from htp_core.lessons.course import PageData
from htp_core.views.payload import PlayerData

Doing = Literal["nothing", "lesson", "run", "model", "contest"]


class Slide(TypedDict):
    """What the teacher shows, and the phones follow."""

    key: str
    """It changes with the page, the question and the reveal. A command that names an older one is dropped."""
    about: str
    page: PageData
    runs: str
    """Names the player's data, which is fetched apart."""
    ballot: str | None
    closed: bool
    targets: dict[str, str]
    """The option that a click on a node or a place stands for."""
    has_earlier: bool
    has_later: bool
    has_rules: bool


class Following(TypedDict):
    doing: Doing
    slide: Slide | None
    step: int
    tally: list[int] | None


class StudentView(Following):
    name: str
    """Empty for a visitor who has yet to join, who is told nothing else."""
    chosen: int | None
    contest: str | None


class Point(TypedDict):
    kind: Literal["student", "strategy", "paper"]
    id: str
    """A student's."""
    name: str
    calls: float
    failed: float
    """Both are means for a map."""
    maps: int
    """How many a student has played to the end."""
    unsolved: int
    unbeaten: bool


class Standings(TypedDict):
    maps: int
    playing: int
    points: list[Point]
    paper: str
    """Whose the paper's figures are."""


class TeacherView(Following):
    stepped_by: str
    names: list[str]
    following: int
    hide_names: bool
    standings: Standings | None


class Invitation(TypedDict):
    address: str
    code: str
    """The QR code, as a data URI."""
    is_reachable: bool


class ContestView(TypedDict):
    turn: str
    map: int
    page: PageData
    runs: PlayerData
    targets: dict[str, str]
    picks: list[str]
    can_send: bool
    has_ended: bool
    standings: Standings
    """With no student but this one."""


class Attendee(TypedDict):
    id: str
    name: str
    where: str
    seconds_ago: int | None
    stuck: str
    is_away: bool
    votes: str
    contest: str
    runs: int


class Offer(TypedDict):
    value: list[str]
    title: str
    note: str


class Offers(TypedDict):
    lessons: list[Offer]
    runs: list[Offer]
    exercises: list[Offer]
    problems: list[str]
    left: str
    """What was last broken off, if anything."""


class GradeTable(TypedDict):
    title: str
    note: str
    columns: list[str]
    rows: list[list[str]]


class Messages(TypedDict):
    student: StudentView
    teacher: TeacherView
    invitation: Invitation
    contest: ContestView
    attendee: Attendee
    offers: Offers
    gradebook: GradeTable

"""What the room is doing, as it is stored, and as a slide."""

import gzip
import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

from htp_core.classroom import references, roster
from htp_core.classroom.stored import Stored
from htp_core.classroom.visitor import Visitor
from htp_core.classroom.votes import Ballot
from htp_core.errors import InputError
from htp_core.lessons.course import LessonData, PageData, QuizData
from htp_core.lessons.library import served_library
from htp_core.live.messages import Doing, Slide
from htp_core.runs import Run, fingerprint
from htp_core.runs.events.base import Frozen
from htp_core.views.payload import PlayerData


class Activity(Frozen):
    doing: Doing = "nothing"
    id: str = ""
    """A lesson that is led twice has two, and so its votes are cast anew."""
    subject: tuple[str, ...] = ()
    """A lesson's name, or the references of runs."""
    owner: str = ""
    """The visitor whose folder `mine` names. Without one, it is the host's."""
    page: int = 0
    start: int | None = None
    """The step that the player sets out from."""
    picks: tuple[str, ...] = ()
    news: str = ""
    ballot: str | None = None


class Left(Frozen):
    activity: Activity
    about: str


class RoomState(Stored):
    activity: Activity = Activity()
    left: Left | None = None
    step: int = 0
    hide_names: bool = False
    address: str = ""
    """The one that the teacher typed for the students."""


@dataclass(frozen=True)
class Shown:
    slide: Slide
    packed: bytes
    """The player's data, gzipped once for the whole room."""


def host(runs: Path, owner: str = "") -> Visitor:
    return Visitor(roster.class_folder(runs) / owner if owner else runs)


def lesson_of(activity: Activity) -> LessonData:
    lesson = served_library().lessons.get(activity.subject[0])
    if lesson is None or activity.page >= len(lesson["pages"]):
        raise InputError("That lesson is not there any more, or it has changed.")
    return lesson


def runs_of(activity: Activity, runs: Path) -> list[Run]:
    return [references.load(each, host(runs, activity.owner)) for each in activity.subject]


def ballot_of(quiz: QuizData, within: object, step: int) -> Ballot:
    """The same question within the same place is the same ballot."""
    return Ballot.model_validate({"id": fingerprint([within, quiz]), "step": step, **quiz})


def shown(activity: Activity, about: str, page: PageData, data: PlayerData, ballot: Ballot | None) -> Shown:
    """An open ballot's answer is left out, so that no browser has it before the reveal."""
    quiz: QuizData | None = None
    if ballot:
        quiz = {
            "ask": ballot.ask,
            "options": list(ballot.options),
            "right": [],
            "because": "",
            "explain": "",
            "reveal": 0,
        }
        page = page | {"step": ballot.step}
    if quiz and ballot and ballot.closed:
        quiz |= {"right": list(ballot.right), "because": ballot.because, "explain": ballot.explain}
        page = page | {"step": ballot.reveal}
    text = json.dumps(data, separators=(",", ":")).encode()
    slide: Slide = {
        "key": fingerprint([activity.model_dump(), bool(ballot and ballot.closed)]),
        "about": about,
        "page": page | {"quiz": quiz, "start": activity.start},
        "runs": hashlib.sha256(text).hexdigest()[:16],
        "ballot": activity.ballot,
        "closed": bool(ballot and ballot.closed),
        "targets": {},
        "has_earlier": False,
        "has_later": False,
        "has_rules": False,
    }
    return Shown(slide, gzip.compress(text, 6))

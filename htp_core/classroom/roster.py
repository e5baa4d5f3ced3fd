"""Who is in the class. Each student has a folder, named after a token that only their browser holds."""

import hashlib
import re
import secrets
import shutil
import threading
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from pathlib import Path

from pydantic import ValidationError

from htp_core.classroom import jobs
from htp_core.classroom.stored import Stored
from htp_core.errors import InputError

COOKIE = "htp_visitor"
COOKIE_SECONDS = 180 * 24 * 3600
MOST_STUDENTS = 1_000
LONGEST_NAME = 40
FREE_MINUTES = 5
NOTICE = (
    "Your teacher sees your name, your votes and your work, and may show them on the projector. "
    "Nobody else can open them."
)

_CARD = ".student.json"
_TOKEN = re.compile(r"[0-9a-f]{32}")
_JOINERS = "\u200c\u200d"
"""Unlike other invisible characters, these are part of how Persian and Indic names are spelt."""
_lock = threading.Lock()


class _Card(Stored):
    name: str
    joined: datetime
    number: int
    free_until: datetime | None = None
    """Until then, whoever joins under the name takes over its work."""


@dataclass(frozen=True)
class Student:
    folder: Path
    name: str
    joined: datetime
    number: int
    """It stands in for the name on a projector, and stays when others leave."""

    @property
    def id(self) -> str:
        """It does not lead back to their token."""
        return self.folder.name


def class_folder(runs: Path) -> Path:
    """Hidden, so that it stays out of sight even if the host shares the folder around it."""
    return runs / ".visitors"


def token_from(cookie: object) -> str:
    """The one that a browser has kept, or else a new one."""
    return cookie if isinstance(cookie, str) and _TOKEN.fullmatch(cookie) else secrets.token_hex(16)


@lru_cache(maxsize=2 * MOST_STUDENTS)
def folder_of(runs: Path, token: str) -> Path:
    return class_folder(runs) / hashlib.sha256(token.encode()).hexdigest()[:32]


def student_in(folder: Path) -> Student | None:
    """None for a visitor who has given no name."""
    with suppress(OSError, ValidationError):
        return _read(folder, (folder / _CARD).stat().st_mtime_ns)
    return None


def students(of_class: Path) -> list[Student]:
    """In the order in which they joined."""
    found = (student_in(card.parent) for card in of_class.glob(f"*/{_CARD}"))
    return sorted(filter(None, found), key=lambda student: student.number)


def join(folder: Path, typed: str) -> Student:
    """A visitor who has a name keeps it, so a second click does no harm."""
    name = tidy_name(typed)
    with _lock:
        if known := student_in(folder):
            return known
        others = students(folder.parent)
        if namesake := next((other for other in others if other.name.casefold() == name.casefold()), None):
            card = _take_over(namesake, folder)
        elif len(others) >= MOST_STUDENTS:
            raise InputError(f"The class is full: it takes {MOST_STUDENTS:,} students.")
        else:
            card = _Card(name=name, joined=datetime.now(UTC), number=others[-1].number + 1 if others else 1)
        card.write(folder / _CARD)
    return Student(folder, card.name, card.joined, card.number)


def free_name(student: Student) -> None:
    """For a student who has lost their cookie, with a private tab or a phone."""
    until = datetime.now(UTC) + timedelta(minutes=FREE_MINUTES)
    _Card(name=student.name, joined=student.joined, number=student.number, free_until=until).write(
        student.folder / _CARD
    )


def _take_over(student: Student, folder: Path) -> _Card:
    card = _Card.read(student.folder / _CARD)
    if not (card and card.free_until and datetime.now(UTC) < card.free_until):
        raise InputError(
            "Someone has joined under that name. Add an initial or a surname. "
            "If it was you, press your name on that device, or ask your teacher to let you back in."
        )
    jobs.stop_all_in(student.folder)
    shutil.copytree(student.folder, folder, dirs_exist_ok=True)
    shutil.rmtree(student.folder)
    return card.model_copy(update={"free_until": None})


def delete(folder: Path) -> None:
    """A student's folder or the whole class's, with all the work in it."""
    jobs.stop_all_in(folder)
    if folder.exists():
        shutil.rmtree(folder)


def tidy_name(typed: str) -> str:
    """With single spaces, and nothing that could hide in it or turn the text around it."""
    spaced = " ".join(unicodedata.normalize("NFC", typed).split())
    name = " ".join("".join(each for each in spaced if each.isprintable() or each in _JOINERS).split())
    if not any(each.isalnum() for each in name):
        raise InputError("Type your name.")
    if len(name) > LONGEST_NAME:
        raise InputError(f"A name can have {LONGEST_NAME} characters at most.")
    return name


@lru_cache(maxsize=2 * MOST_STUDENTS)
def _read(folder: Path, modified: int) -> Student:
    card = _Card.model_validate_json((folder / _CARD).read_bytes())
    return Student(folder, card.name, card.joined, card.number)

"""Every lesson that can be taken, ready for the browser. Each is made once, and again when a file of it changes."""

import os
import threading
from dataclasses import dataclass
from pathlib import Path

from cachetools import LRUCache, cached

from htp_core.classroom import references
from htp_core.classroom.visitor import Visitor
from htp_core.errors import InputError
from htp_core.lessons.course import LessonData, lesson_data
from htp_core.lessons.lesson import Lesson, find_lessons


@dataclass(frozen=True)
class Library:
    lessons: dict[str, LessonData]
    """By the name in their address. They are shared, and must not be changed."""
    problems: list[str]
    """Why the others are missing. That is for their author, and not for students."""

    @property
    def contents(self) -> list[dict[str, object]]:
        listed = self.lessons.items()
        return [{"name": name, "title": lesson["title"], "minutes": lesson["minutes"]} for name, lesson in listed]


def served_library() -> Library:
    """The app's. The host wrote the lessons, so `mine/` in one is the host's folder, whoever takes it."""
    own, author = os.environ.get("HTP_LESSONS"), Visitor(Path(os.environ.get("HTP_RUNS") or "runs").resolve())
    found, problems = find_lessons(Path(own) if own else None)
    lessons = {}
    for name, lesson in found.items():
        named = dict.fromkeys(reference for page in lesson.page for reference in page.runs)
        try:
            lessons[name] = _made(name, lesson, author, tuple(_version(reference, author) for reference in named))
        except InputError as error:
            problems.append(str(error))
    return Library(lessons, problems)


@cached(LRUCache(64), condition=threading.Condition())  # a class that arrives at once waits for one making
def _made(name: str, lesson: Lesson, author: Visitor, versions: object) -> LessonData:
    return lesson_data(name, lesson, lambda reference: references.load(reference, author))


def _version(reference: str, author: Visitor) -> tuple[Path, int, int] | None:
    """Of the file behind a reference. A run that is made from a seed has none."""
    stored = reference.split("/", 2)[-1] if reference.startswith("same/") else reference
    try:
        path = references.path_of(stored, author)
    except InputError:
        return None
    state = path.stat()
    return path, state.st_mtime_ns, state.st_size

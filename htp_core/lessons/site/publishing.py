"""Lessons and runs as a public site may show them."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from htp_core.classroom import references
from htp_core.classroom.visitor import Visitor
from htp_core.errors import InputError
from htp_core.lessons.course import LessonData, lesson_data
from htp_core.lessons.lesson import find_lessons, lesson_files
from htp_core.runs import Run
from htp_core.runs.events.base import Event
from htp_core.runs.events.common import Answered, Stopped, Who

_PATH = re.compile(r"(?:[~.]{0,2}|[A-Za-z]:)[/\\]")


@dataclass(frozen=True)
class Author(Visitor):
    """Whoever writes the site. Their lessons name runs just as they do in the app."""

    share: Path | None = None

    @property
    def folders(self) -> dict[str, Path]:
        return super().folders | ({"shared": self.share} if self.share else {})

    def load(self, reference: str) -> Run:
        place = reference.partition("/")[0]
        if place in ("mine", "shared", "sample") and not references.is_stored(reference, self):
            folder = self.folders.get(place)
            where = f"It was looked for in {folder}" if folder else "Name its folder with --share"
            raise InputError(f"There is no run '{reference[:200]}'. {where}.")
        return for_the_public(references.load(reference, self))


def published_lessons(own: Path | None, author: Author) -> list[LessonData]:
    """The shipped lessons and the author's. If any is broken, the error names all that are."""
    if own and not lesson_files(own):
        raise InputError(f"{own}: there are no lessons in this folder. A lesson is a file whose name ends in .toml.")
    found, problems = find_lessons(own)
    lessons = []
    for name, lesson in found.items():
        try:
            lessons.append(lesson_data(name, lesson, author.load))
        except InputError as error:
            problems.append(str(error))
    if problems:
        raise InputError("\n".join([*problems, "Nothing was written."]))
    return lessons


def for_the_public(run: Run) -> Run:
    """The player gets no file's path and no server's address, except by the two ways that are closed here.

    The reason why a run stopped quotes both, and a local server may call a model by the path of its weights.
    """

    def cleaned(event: Event) -> Event:
        if isinstance(event, Stopped):
            return event.model_copy(update={"reason": ""})
        return event.model_copy(update={"by": _without_path(event.by)}) if isinstance(event, Answered) else event

    header = run.header.model_copy(update={"answerer": _without_path(run.header.answerer)})
    return replace(run, header=header, events=tuple(map(cleaned, run.events)))


def _without_path(who: Who) -> Who:
    name = re.split(r"[/\\]", who.name.rstrip("/\\"))[-1] if _PATH.match(who.name) else who.name
    return who if name == who.name else who.model_copy(update={"name": name})

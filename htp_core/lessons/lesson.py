"""Lessons are TOML files. docs/lessons.md describes them."""

import re
import tomllib
from pathlib import Path
from typing import Self

from natsort import natsorted
from pydantic import Field, ValidationError, field_validator, model_validator

from htp_core.errors import InputError
from htp_core.files import read_text
from htp_core.lessons.choices import Choice, Strict
from htp_core.lessons.quizzes import QUIZZES
from htp_core.runs import describe
from htp_core.views.payload import MOST_PANES

SHIPPED = Path(__file__).with_name("shipped")
_PAGE_PLACE = re.compile(r"^page\.\d+(?:\.choice)?(?:\.|: )")


class Page(Strict):
    title: str
    text: str
    runs: tuple[str, ...] = Field(default=(), max_length=MOST_PANES)
    """References, as in a page's address. Left out, they are those of the page before."""
    at: str = "start"
    pane: int = Field(default=1, ge=1, le=MOST_PANES)
    """Which of the runs `at` and `predict` are about."""
    panel: str | None = None
    """The tab of the side panel to open. Left out, the panel is closed."""
    predict: str | None = None
    choice: Choice | None = None
    """In the file, its keys stand among the page's own."""
    reveal: str | None = None
    """Where the player goes once the `choice` is answered, written like `at`."""
    explain: str = ""

    @model_validator(mode="before")
    @classmethod
    def _gather_choice(cls, keys: object) -> object:
        if not isinstance(keys, dict) or not (own := keys.keys() & Choice.model_fields):
            return keys
        return {key: keys[key] for key in keys if key not in own} | {"choice": {key: keys[key] for key in own}}

    @model_validator(mode="after")
    def _asks_once(self) -> Self:
        if self.predict and self.choice:
            raise ValueError("it has both predict and question, and a page asks only one thing")
        if self.reveal and not self.choice:
            raise ValueError("reveal needs a question")
        return self

    @field_validator("predict")
    @classmethod
    def _is_known(cls, name: str | None) -> str | None:
        if name is not None and name not in QUIZZES:
            raise ValueError(f"must be one of {', '.join(QUIZZES)}")
        return name


class Lesson(Strict):
    title: str
    minutes: int = Field(default=5, ge=1)
    exercise: str | None = None
    """The task on the Be the model page that the lesson ends by offering."""
    page: tuple[Page, ...] = Field(min_length=1)

    @model_validator(mode="after")
    def _starts_with_runs(self) -> Self:
        if not self.page[0].runs:
            raise ValueError("the first page needs runs")
        return self

    def runs_of(self, index: int) -> tuple[str, ...]:
        return next(page.runs for page in reversed(self.page[: index + 1]) if page.runs)


def read_lesson(path: Path) -> Lesson:
    try:
        return Lesson.model_validate(tomllib.loads(read_text(path)))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path.name}: not valid TOML: {error}.") from error
    except ValidationError as error:
        place = error.errors()[0]["loc"]
        cause = describe(error)
        if place[:1] == ("page",) and len(place) > 1 and isinstance(place[1], int):
            cause = _PAGE_PLACE.sub(f"page {place[1] + 1}, ", cause)
        raise InputError(f"{path.name}: {cause}.") from error


def lesson_files(folder: Path) -> list[Path]:
    return natsorted(folder.glob("[!.]*.[tT][oO][mM][lL]"))


def find_lessons(own: Path | None) -> tuple[dict[str, Lesson], list[str]]:
    """The shipped lessons and a teacher's own, by the name in their address, and what is wrong with the rest."""
    lessons, problems = {}, []
    for folder in filter(None, (SHIPPED, own)):
        for path in lesson_files(folder):
            try:
                lessons[path.stem.lstrip("0123456789").lstrip("-_ ") or path.stem] = read_lesson(path)
            except InputError as error:
                problems.append(str(error))
    return lessons, problems


def glossary() -> dict[str, dict[str, str]]:
    """The terms and their meanings, by topic."""
    return tomllib.loads(Path(__file__).with_name("glossary.toml").read_text(encoding="utf-8"))

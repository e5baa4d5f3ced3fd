"""The one file that a student hands in: their name, their runs and their answers. It holds no points."""

import json
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import Literal, Self

from pydantic import AwareDatetime, Field, JsonValue, ValidationError, field_validator

from htp_core.classroom.roster import tidy_name
from htp_core.errors import InputError
from htp_core.files import Unusable, attempt, parse_json
from htp_core.files.records import check_values
from htp_core.homework.assignment import MOST_QUESTIONS, MOST_TASKS, MOST_TRIES, Assignment, Query
from htp_core.runs import Run, describe, fingerprint, parse_run
from htp_core.runs.events.base import Frozen
from htp_core.runs.writing import run_bytes
from htp_core.version import __version__

FORMAT = 1
LONGEST_ANSWER = 5_000

_MARK = re.compile(r'"type"\s*:\s*"hand-in"')


class Answer(Frozen):
    text: str = Field(max_length=4 * LONGEST_ANSWER)
    """What was written, or the option that was chosen."""
    option: int | None = Field(default=None, ge=0)
    """Its place, from 0, in case the teacher rewords it."""
    beside: str = ""
    """A fingerprint of the other options. Only while those stay as they were does the place tell anything."""

    @classmethod
    def choosing(cls, query: Query, option: int) -> Self:
        return cls(text=query.options[option], option=option, beside=_others(query, option))

    def chosen_in(self, query: Query) -> int | None:
        if self.text in query.options:
            return query.options.index(self.text)
        return self.option if self.option is not None and self.beside == _others(query, self.option) else None


def _others(query: Query, option: int) -> str:
    return fingerprint([None if place == option else text for place, text in enumerate(query.options)])


class HandIn(Frozen):
    type: Literal["hand-in"] = "hand-in"
    format: int = FORMAT
    product: str = __version__
    assignment: str
    """Its key."""
    title: str
    student: str
    handed_in: AwareDatetime
    answers: dict[int, Answer] = Field(default={}, max_length=MOST_QUESTIONS)
    """By the question's number, from 1."""
    runs: list[list[JsonValue]] = Field(default=[], max_length=MOST_TASKS * MOST_TRIES)
    """The lines of each finished try. An unfinished one would give its map away."""

    @field_validator("student")
    @classmethod
    def _is_a_name(cls, name: str) -> str:
        return tidy_name(name)

    @classmethod
    def of(cls, assignment: Assignment, student: str, answers: dict[int, Answer], runs: Iterable[Run]) -> Self:
        return cls(
            assignment=assignment.key,
            title=assignment.title,
            student=student,
            handed_in=datetime.now(UTC).replace(microsecond=0),
            answers=answers,
            runs=[list(map(json.loads, run_bytes(run).splitlines())) for run in runs if run.finished],
        )

    @property
    def file_name(self) -> str:
        return f"{file_stem(f'{self.student} {self.title}')}.json"

    def to_bytes(self) -> bytes:
        """In ASCII, which no editor and no mail program spoils."""
        return json.dumps(self.model_dump(mode="json"), separators=(",", ":")).encode() + b"\n"

    def read_runs(self, name: str) -> Iterator[Run | Unusable]:
        for number, lines in enumerate(self.runs, 1):
            data = "\n".join(json.dumps(line) for line in lines).encode()
            yield attempt(str(number), parse_run, data, f"{name}, run {number}")


def file_stem(words: str) -> str:
    return re.sub(r"\W+", "-", words).strip("-")[:80] or "homework"


def is_hand_in(text: str) -> bool:
    """Whether a text is meant as one, even a damaged one. An editor may have sorted its keys."""
    return bool(_MARK.search(text))


def parse_hand_in(text: str, name: str) -> HandIn:
    check_values(text, name)
    fields = parse_json(text, name)
    if isinstance(fields, dict) and isinstance(fields.get("format"), int) and fields["format"] > FORMAT:
        raise InputError(f"{name}: this hand-in is from a newer HTP Explorer. Upgrade to grade it.")
    try:
        return HandIn.model_validate(fields)
    except ValidationError as error:
        raise InputError(f"{name}: this hand-in is damaged ({describe(error).rstrip('.')}).") from error

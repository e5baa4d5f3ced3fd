"""An assignment is a TOML file: tasks with a goal each, and questions."""

import json
import tomllib
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import Field, StringConstraints, ValidationError, model_validator

from htp_core.classroom import quotas
from htp_core.classroom.exercises import EXERCISES, FREE_PLAY
from htp_core.commitment.settings import PlaySettings
from htp_core.commitment.strategies import STRATEGIES
from htp_core.domains import DOMAINS
from htp_core.errors import InputError
from htp_core.experiments.tasks import generating_domains
from htp_core.files import check_length
from htp_core.lessons.choices import Choice, Strict
from htp_core.methods.settings import PlanSettings
from htp_core.phrases import counted
from htp_core.runs import KINDS, Run, Settings, describe, fingerprint
from htp_core.worlds import WORLDS

MOST_TASKS = 12
MOST_TRIES = 10
MOST_QUESTIONS = 100
LONGEST_FILE = 200_000

Points = Annotated[float, Field(ge=0, le=1000)]
Title = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]

_LIMITS = {"calls": "call", "failed_attempts": "failed attempt", "steps": "step"}
"""The keys that a goal can limit, with their nouns."""
_WITH_STEPS = ("blocksworld", "mystery")
_WORDS_AND_MARKS = {"title", "text", "points", "tries"}


class Problem(Strict):
    """A `[[task]]` of the file. Each student, and each of their tries, gets another task of this description."""

    exercise: str
    title: Title | None = None
    text: str = ""
    points: Points = 1
    tries: int = Field(default=3, ge=1, le=MOST_TRIES)
    size: int | None = Field(default=None, ge=1)
    calls: int | None = Field(default=None, ge=1)
    failed_attempts: int | None = Field(default=None, ge=0)
    steps: int | None = Field(default=None, ge=1)
    strategy: str | None = None
    width: int | None = Field(default=None, ge=1, le=quotas.WIDTH)
    branches: int | None = Field(default=None, ge=1, le=quotas.WIDTH)

    @model_validator(mode="after")
    def _fits_its_exercise(self) -> Self:
        if self.exercise not in (offered := _exercises()):
            raise ValueError(f"exercise: must be one of {', '.join(offered)}")
        foreign = ["width", "branches"] if self.is_episode else ["strategy", "failed_attempts"]
        foreign += ["steps"] * (not self.is_episode and self.exercise not in _WITH_STEPS)
        if given := [key for key in foreign if getattr(self, key) is not None]:
            raise ValueError(f"{given[0]}: means nothing in the exercise '{self.exercise}'")
        planners = [name for name, strategy in STRATEGIES.items() if strategy.method == "planner"]
        if self.strategy not in (None, *planners):
            raise ValueError(f"strategy: must be one of {', '.join(planners)}")
        benchmark = None if self.is_episode else DOMAINS[self.exercise].benchmark
        if benchmark and self.size not in (None, *benchmark.sizes):
            raise ValueError(f"size: must be {benchmark.sizes[0]} to {benchmark.sizes[-1]} {benchmark.size_unit}")
        return self

    @property
    def is_episode(self) -> bool:
        return self.exercise in WORLDS

    @property
    def heading(self) -> str:
        return self.title or EXERCISES.get(self.exercise) or KINDS[self.settings.kind].domain_title(self.exercise)

    @property
    def settings(self) -> Settings:
        if self.is_episode:
            return PlaySettings(strategy=self.strategy) if self.strategy else FREE_PLAY
        return PlanSettings(aids=True, **self.model_dump(include={"width", "branches"}, exclude_none=True))

    @property
    def essence(self) -> "Problem":
        """What decides which tasks are dealt. A teacher can mend the rest while the class is at work."""
        return Problem(**self.model_dump(exclude=_WORDS_AND_MARKS))

    @property
    def limits(self) -> dict[str, int]:
        return self.model_dump(include=set(_LIMITS), exclude_none=True)

    @property
    def goal(self) -> str:
        parts = [
            f"at most {counted(most, _LIMITS[key])}" if most else f"no {_LIMITS[key]}"
            for key, most in self.limits.items()
        ]
        return f"Solve it with {' and '.join(parts)}." if parts else "Solve it."

    def spent(self, run: Run) -> dict[str, int]:
        """What a run has used so far, of all that a goal can limit."""
        figures = {**KINDS[run.header.settings.kind].figures(run), "calls": run.api_calls}
        return {key: count for key in _LIMITS if isinstance(count := figures.get(key), int)}

    def is_out_of_reach(self, run: Run) -> bool:
        """An unfinished run needs one more call at least."""
        spent = self.spent(run)
        spent["calls"] = spent.get("calls", 0) + (not run.finished)
        return run.success is False or any(spent.get(key, 0) > most for key, most in self.limits.items())

    def is_met_by(self, run: Run) -> bool:
        return bool(run.success) and not self.is_out_of_reach(run)

    def outcome(self, run: Run) -> str:
        """Such as "solved with 4 calls and 1 failed attempt"."""
        told = {"calls", *self.limits, *["failed_attempts"] * self.is_episode}
        counts = [counted(count, _LIMITS[key]) for key, count in self.spent(run).items() if key in told]
        return f"{run.status} {'with' if run.success else 'after'} {' and '.join(counts)}"


class Query(Strict):
    """A `[[question]]` of the file. With options it is multiple choice, and without, it is answered in writing."""

    question: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
    options: tuple[str, ...] = ()
    answer: tuple[str, ...] = ()
    points: Points = 1

    @model_validator(mode="before")
    @classmethod
    def _is_a_sound_choice(cls, given: Any) -> Any:
        if not isinstance(given, dict) or not given.keys() & {"options", "answer"}:
            return given
        try:
            choice = Choice.model_validate({key: given[key] for key in Choice.model_fields if key in given})
        except ValidationError as error:
            raise ValueError(describe(error)) from error
        return given | choice.model_dump()

    @property
    def right(self) -> list[int]:
        return Choice(question=self.question, options=self.options, answer=self.answer).right if self.answer else []


class Assignment(Strict):
    title: Title
    seed: int = Field(ge=0)
    text: str = ""
    minutes: int | None = Field(default=None, ge=1)
    task: tuple[Problem, ...] = Field(min_length=1, max_length=MOST_TASKS)
    question: tuple[Query, ...] = Field(default=(), max_length=MOST_QUESTIONS)

    @cached_property
    def key(self) -> str:
        """The same for as long as the same tasks are dealt."""
        return fingerprint([self.seed, [each.essence.model_dump(exclude_defaults=True) for each in self.task]])

    @property
    def graded_points(self) -> float:
        """Without those of written answers, which the teacher gives."""
        return sum(each.points for each in self.task) + sum(each.points for each in self.question if each.answer)

    def without_answers(self) -> str:
        """The text of a file to hand out. It has no comments either, since those may tell."""
        lines = _toml(self.model_dump(exclude={"task", "question"}, exclude_defaults=True))
        for name, parts in ("task", self.task), ("question", self.question):
            for part in parts:
                lines += ["", f"[[{name}]]", *_toml(part.model_dump(exclude={"answer"}, exclude_defaults=True))]
        return "\n".join([*lines, ""])


def parse_assignment(text: str, name: str) -> Assignment:
    check_length(text, LONGEST_FILE, name)
    try:
        return Assignment.model_validate(tomllib.loads(text))
    except ValidationError as error:
        cause = describe(error)
        match error.errors()[0]["loc"]:
            case (str(part), int(index), *_):
                cause = f"{part} {index + 1}, {cause.removeprefix(f'{part}.{index}').lstrip('.: ')}"
        raise InputError(f"{name}: {cause}.") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name}: not valid TOML: {error}.") from error


def _exercises() -> list[str]:
    """Those whose tasks come from a seed, and need no outside engine."""
    worlds = [name for name, world in WORLDS.items() if world.generate and not world.engine]
    return [*generating_domains(), *worlds]


def _toml(fields: dict[str, Any]) -> list[str]:
    """JSON's texts, numbers and lists are TOML's too."""
    return [
        f"{key} = {json.dumps(value, ensure_ascii=False)}".replace("\x7f", "\\u007f") for key, value in fields.items()
    ]

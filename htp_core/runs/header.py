"""The first line of a run file: all that the engine needs, apart from the answers."""

import re
from datetime import UTC, datetime
from typing import Annotated, Literal, Self

from pydantic import Field, JsonValue

from htp_core.runs.events.base import Frozen
from htp_core.runs.events.common import Who
from htp_core.runs.events.episodes import PlaySettings
from htp_core.runs.events.planning import PlanSettings
from htp_core.runs.questions import fingerprint
from htp_core.version import __version__

FORMAT = 1


class Task(Frozen):
    domain: str
    """The name of a domain or of a world."""
    id: str
    query: str
    data: dict[str, JsonValue] = {}
    """What a planner may use besides the query, such as a knowledge base."""
    hidden: dict[str, JsonValue] = {}
    """What only a checker or a simulator may read: the answer, or the map."""
    difficulty: str = ""
    """The group that results are split by, such as "4 blocks"."""
    source: str = ""
    """Where it came from: a file's name, or "seed 3"."""

    def public(self) -> Self:
        return self.model_copy(update={"hidden": {}})


class Parent(Frozen):
    """The run that a fork left, and the number of the question at which it did."""

    id: str
    name: str
    at: int
    reply: str
    """A fingerprint of the new reply, which tells two forks of one question apart."""


class Header(Frozen):
    type: Literal["header"] = "header"
    format: int = FORMAT
    product: str = __version__
    created: datetime = Field(default_factory=lambda: datetime.now(UTC).replace(microsecond=0))
    task: Task
    settings: Annotated[PlanSettings | PlaySettings, Field(discriminator="kind")]
    answerer: Who
    temperature: float | None = None
    max_tokens: int | None = None
    seed: int = 0
    repeat: int = 1
    parent: Parent | None = None

    @property
    def id(self) -> str:
        """The same for the same work, and different if anything that could change the result differs."""
        return fingerprint(self.model_dump(mode="json", exclude={"created", "product", "format"}, exclude_none=True))

    @property
    def file_name(self) -> str:
        how = self.settings.method if isinstance(self.settings, PlanSettings) else self.settings.strategy
        words = f"{self.task.domain}-{self.task.id[-40:]}-{how}{'-fork' if self.parent else ''}"
        return f"{re.sub(r'[^A-Za-z0-9_]+', '-', words)[:100]}-{self.id[:10]}.jsonl"

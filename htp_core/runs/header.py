"""The first line of a run file: all that the engine needs, apart from the answers."""

import re
import secrets
from datetime import UTC, datetime
from typing import Any, Literal, Self

from pydantic import Field, JsonValue, SerializeAsAny, field_validator

from htp_core.runs.events.base import Frozen
from htp_core.runs.events.common import Who
from htp_core.runs.questions import fingerprint
from htp_core.runs.settings import KINDS, Settings
from htp_core.version import __version__

FORMAT = 2

_OF_ONE_RUN = {"format", "product", "id", "created"}
"""The fields that differ between two runs of the same work."""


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
    wish: str | None = None
    """For an amended plan, what the user said should change. `at` is then its first new question."""


class Imported(Frozen):
    """Where a run that was made elsewhere came from, and what its log tells."""

    format: str
    """The name of its importer."""
    file: str
    record: str
    """A fingerprint of its record in that file, so that importing it again makes no second run."""
    calls: int | None = None
    """None if the log neither tells them nor lets them be inferred."""
    calls_from: str = ""
    """How the calls were inferred, as a sentence."""
    notes: tuple[str, ...] = ()
    """What else a reader must know about the log, a sentence each."""
    credit: str = ""
    """Whose data it is, if it was fetched."""


class Header(Frozen):
    type: Literal["header"] = "header"
    format: int = FORMAT
    product: str = __version__
    id: str = Field(default_factory=lambda: secrets.token_hex(8), pattern="^[0-9a-f]{16}$")
    """This run's own. Two tries at the same work differ in it."""
    created: datetime = Field(default_factory=lambda: datetime.now(UTC).replace(microsecond=0))
    task: Task
    settings: SerializeAsAny[Settings]
    answerer: Who
    wording: str = ""
    """A fingerprint of the prompts and the rule library that the run began with."""
    edits: dict[str, str] | None = None
    """The user's own templates and rule library, by the name of the file that each stands in for."""
    temperature: float | None = None
    max_tokens: int | None = None
    seed: int = 0
    repeat: int = 1
    parent: Parent | None = None
    imported: Imported | None = None

    @field_validator("settings", mode="before")
    @classmethod
    def _of_their_kind(cls, given: Any) -> Any:
        return KINDS.named(str(given.get("kind"))).settings.as_stored(given) if isinstance(given, dict) else given

    @property
    def key(self) -> str:
        """The same for the same work: task, settings, answerer, seed, repeat and wording."""
        return fingerprint([self.key_without_wording, self.wording])

    @property
    def key_without_wording(self) -> str:
        """What is at its default is left out, so that a new setting with a default changes no key."""
        apart: Any = dict.fromkeys([*_OF_ONE_RUN, "settings", "wording", "edits"], True)
        apart |= {"parent": {"name"}, "imported": {"file", "credit", "notes", "calls_from"}}
        fields = self.model_dump(mode="json", exclude=apart, exclude_defaults=True)
        return fingerprint([fields, self.settings.kind, self.settings.chosen()])

    def setting_cells(self) -> dict[str, Any]:
        """For a row or for `--json`. An imported run has only the settings that its importer gave it."""
        cells = self.settings.cells()
        known = {self.settings.method_field, *self.settings.assumed, *self.settings.chosen()}
        return {name: value if name in known or not self.imported else None for name, value in cells.items()}

    @property
    def stem(self) -> str:
        """How the name of the run's file begins."""
        role = "" if not self.parent else "-amended" if self.parent.wish else "-fork"
        words = f"{self.task.domain}-{self.task.id[-40:]}-{self.settings.method_name}{role}"
        return re.sub(r"[^A-Za-z0-9_]+", "-", words)[:100]

    @property
    def file_name(self) -> str:
        """For a download or an upload. Work that is begun in a folder is named by its key instead."""
        return f"{self.stem}-{self.id[:10]}.jsonl"

    def anew(self, **changes: object) -> Self:
        """The header of another run, with an id of its own."""
        return self.model_validate({name: value for name, value in self if name not in _OF_ONE_RUN} | changes)

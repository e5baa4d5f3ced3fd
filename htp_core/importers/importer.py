"""What every importer is given, and what it provides."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from htp_core.files import Unusable, attempt, is_json_like, parse_rows
from htp_core.runs import Header, Run, Settings, Task, describe, fingerprint
from htp_core.runs.events import Event
from htp_core.runs.events.common import Who
from htp_core.runs.header import Imported

Record = TypeVar("Record", bound=BaseModel)


@dataclass(frozen=True)
class Given:
    """What the user says beside the logs."""

    tasks: Path | None = None
    database: Path | None = None
    answered_by: str = ""
    """It goes before any name that a log holds."""
    credit: str = ""


@dataclass(frozen=True)
class Log:
    path: Path
    """Where it is on disk. The names of its folders may tell the model."""
    text: str
    given: Given
    format: str = ""

    @property
    def name(self) -> str:
        return self.path.name

    @cached_property
    def rows(self) -> list[Any]:
        """The lines of JSON Lines, the items of a JSON list, or one JSON object. Other text has none."""
        return parse_rows(self.text, self.name) if is_json_like(self.text) else []

    @cached_property
    def first(self) -> dict[str, Any]:
        """The first row that is an object, or an empty one."""
        return next((row for row in self.rows if isinstance(row, dict)), {})

    def has(self, *keys: str) -> bool:
        """Whether some row is an object with all these keys."""
        return any(isinstance(row, dict) and all(key in row for key in keys) for row in self.rows)

    def each(
        self,
        shape: type[Record],
        read: Callable[["Log", str, Record], Run],
        rows: Iterable[tuple[str, Any]] | None = None,
    ) -> Iterator[Run | Unusable]:
        """The run of each row that has this shape. Rows go by their numbers, unless `rows` gives them names."""
        for name, row in ((str(number), row) for number, row in enumerate(self.rows, 1)) if rows is None else rows:
            try:
                if row is not None:
                    yield (
                        row if isinstance(row, Unusable) else attempt(name, read, self, name, shape.model_validate(row))
                    )
            except ValidationError as error:
                yield Unusable(name, f"{self.name}, record {name}: {describe(error)}.")

    def who(self, named: str) -> Who:
        """`named` is the model that the log names, if it does."""
        return Who(kind="log", name=self.given.answered_by or named)

    def run(
        self,
        record: object,
        task: Task,
        settings: Settings,
        who: Who,
        events: Iterable[Event],
        calls: int | None = None,
        calls_from: str = "",
        notes: Sequence[str] = (),
    ) -> Run:
        """The run of one record. Its id follows from what it holds, so it is the same on every machine."""
        imported = Imported(
            format=self.format,
            file=self.name,
            record=fingerprint(record),
            calls=calls,
            calls_from=calls_from,
            notes=tuple(notes),
            credit=self.given.credit,
        )
        own_id = fingerprint([imported.record, who.name, task.id, task.source, task.query, bool(task.data)])
        return Run(Header(id=own_id, task=task, settings=settings, answerer=who, imported=imported), tuple(events))


@dataclass(frozen=True)
class Importer:
    title: str
    """For the list of known formats, such as "PlanBench results"."""
    recognises: Callable[[Log], bool]
    """It looks at the content, and not at the file's name."""
    read: Callable[[Log], Iterable[Run | Unusable]]
    """A bad record is `Unusable`, and does not stop the others."""

"""ReAct as a timeline of its actions, beside the notebook that they fill."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from htp_core.methods.react.events import ReactHandedOver, ReactRefused, ReactSaved, ReactSearched, ReactStopped
from htp_core.runs import Run
from htp_core.runs.events.base import MethodStep
from htp_core.views.diagrams.diagram import Diagram

_COLUMNS = re.compile(r"\(([^()]* \| [^()]*)\):$")
_PREVIEW_ROWS = 5


@dataclass(frozen=True)
class NotebookEntry:
    """One line of the timeline."""

    kind: Literal["search", "save", "error", "plan", "stop"]
    question: str | None
    thought: str
    action: str
    title: str
    """For a search or a save, the table's."""
    observation: str
    rows: int = 0
    preview: list[list[str]] = field(default_factory=list)
    """The headings and the first rows of a table that has columns."""
    unfetched: tuple[str, ...] = ()


@dataclass(frozen=True)
class NotebookData:
    entries: list[NotebookEntry]
    """One for each event."""


def _draw(run: Run, events: Sequence[MethodStep]) -> NotebookData:
    return NotebookData(list(_entries(events)))


def _entries(events: Sequence[MethodStep]) -> Iterator[NotebookEntry]:
    for event in events:
        said = (event.question, getattr(event, "thought", ""), getattr(event, "action", ""))
        match event:
            case ReactSearched():
                yield NotebookEntry("search", *said, event.title, event.text, event.rows, _preview(event.text))
            case ReactSaved():
                yield NotebookEntry("save", *said, event.title, f"Saved as page {event.page} of the notebook.")
            case ReactRefused():
                yield NotebookEntry("error", *said, event.action, event.error)
            case ReactHandedOver():
                yield NotebookEntry("plan", *said, "Call the planner", "", unfetched=event.unfetched)
            case ReactStopped():
                yield NotebookEntry("stop", *said, "No plan", event.reason, unfetched=event.unfetched)
            case _:
                yield NotebookEntry("error", *said, event.caption(), "")


def _preview(table: str) -> list[list[str]]:
    heading, *rows = table.split("\n")
    found = _COLUMNS.search(heading)
    if not found:
        return []
    columns = found[1].split(" | ")
    return [columns, *(row.rsplit(" | ", len(columns) - 1) for row in rows[:_PREVIEW_ROWS])]


NOTEBOOK = Diagram(_draw, NotebookData)

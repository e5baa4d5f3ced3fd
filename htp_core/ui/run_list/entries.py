"""What the list says of each run."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from natsort import natsorted

from htp_core.analysis.rows import settings_of
from htp_core.classroom import jobs
from htp_core.domains import DOMAINS
from htp_core.phrases import counted
from htp_core.runs import KINDS, Row
from htp_core.ui import workspace
from htp_core.ui.task_names import goal_for_id, words_of
from htp_core.views.names import is_own_problem

EARLIER = "earlier sample"
"""The place of a sample that has since been recorded anew, with later prompts."""
_ORDER = ("mine", "shared", "sample", EARLIER)
_SEARCHED = ("domain", "task", "label", "path", "source", "difficulty")


@dataclass(frozen=True)
class Entry:
    row: Row
    reference: str
    parent: str | None
    """The reference of the run that it is a fork or an amendment of, if that is listed too."""
    title: str
    """Of its domain or world."""
    name: str
    status: str
    place: str

    @property
    def method(self) -> str:
        settings, repeat = settings_of(self.row), self.row["repeat"]
        aided = getattr(settings, "aids", None) if self.row["api_calls"] and not self.row["imported"] else None
        aids = {True: ", with aids", False: ", without aids", None: ""}[aided]
        role = "Amended: " if self.wish else "Fork: " * bool(self.row["fork"])
        return f"{role}{settings.pane_title}{aids}{f', try {repeat}' * (repeat != 1)}"

    @property
    def wish(self) -> str:
        """What an amendment was asked to change."""
        return str(self.row.get("amendment") or "")

    @property
    def answerer(self) -> str:
        return str(self.row["answered_by"])

    @property
    def calls(self) -> str:
        """A sign marks those that were inferred from a log."""
        calls = self.row["api_calls"]
        return "? calls" if calls is None else "≈ " * bool(self.row["calls_from"]) + counted(int(calls), "call")

    @property
    def origin(self) -> str:
        return "imported" if self.row["imported"] else self.place

    @property
    def date(self) -> str:
        return str(self.row["created"])[:10]

    def has_words(self, words: Sequence[str]) -> bool:
        shown = (self.title, self.name, self.method, self.answerer, self.status, self.place, self.origin, self.date)
        text = " ".join([*shown, self.wish, *(str(self.row[column]) for column in _SEARCHED)]).casefold()
        return all(word in text for word in words)


def entries_of(rows: Sequence[Row]) -> list[Entry]:
    """The visitor's own come first, and within each place the newest. Those of one import go by task."""
    rows = natsorted(rows, key=lambda row: str(row["task"]))
    rows.sort(key=lambda row: str(row["created"]), reverse=True)
    by_id, folders = {row["id"]: str(row["reference"]) for row in rows}, workspace.folders()
    entries, samples = [], set[str]()
    for row in rows:
        place, title, status = str(row["place"]), _title(row), str(row["status"])
        if row["success"] is None and jobs.is_running(path := folders[place] / str(row["path"])):
            status = "stopped" if jobs.is_stopping(path) else "running"
        elif row["truncated"] and status in ("stopped", "unfinished"):
            status = "cut short"
        if place == "sample":  # a new recording has the file name of the old one, in another folder
            file_name = PurePosixPath(str(row["path"])).name
            place = EARLIER if file_name in samples else place
            samples.add(file_name)
        reference = str(row["reference"])
        if is_own_problem(str(row["domain"])):
            name = words_of(row, reference)
        else:
            name = f"{title}: {goal}" if (goal := goal_for_id(row, reference)) else f"{title} {row['task']}"
        entries.append(Entry(row, reference, by_id.get(row["parent"]), title, name, status, place))
    return sorted(entries, key=lambda entry: _ORDER.index(entry.place))


def _title(row: Row) -> str:
    name = str(row["domain"])
    return DOMAINS[name].title if name in DOMAINS else KINDS[str(row["kind"])].domain_title(name)

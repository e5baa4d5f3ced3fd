"""A kind of run, such as a plan or an episode: how one begins, goes on, is counted and is shown."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from htp_core.errors import InputError
from htp_core.runs.events.common import Who
from htp_core.runs.header import Header, Task
from htp_core.runs.prompts import Edits, edited
from htp_core.runs.run import Run
from htp_core.runs.session import Session
from htp_core.runs.settings import KINDS, Settings

S = TypeVar("S", bound=Settings)

Cell = str | bool | int | float | None
Row = dict[str, Cell]


@dataclass(frozen=True)
class Kind(Generic[S]):
    noun: str
    settings: type[S]
    run: Callable[[Header, S, Session], None]
    """Deterministic, given the header and the answers. Its last event is `Finished`."""
    prepare: Callable[[Task, S, Who], tuple[S, Who]] = lambda task, settings, who: (settings, who)
    """Refuses what cannot be run, and resets what cannot matter, so that equal work has an equal key."""
    wording: Callable[[Task, S], str] = lambda task, settings: ""
    """A fingerprint of the prompts. Of the task, it may use only the domain."""
    figures: Callable[[Run], Mapping[str, Cell]] = lambda run: {}
    """Its own columns in a table of results."""
    summary: Callable[[Run], Row] = lambda run: {}
    """Its own keys in the output of `--json`."""
    means: Mapping[str, str] = field(default_factory=dict)
    """Those of the keys that a batch prints the mean of, with their headings."""
    apart: Mapping[str, Mapping[Cell, str]] = field(default_factory=dict)
    """The settings across which results may not even be compared, with the words that a value adds to a title."""
    board: Callable[[Header, S], str] = lambda header, settings: "transcript"
    page: str = "Hypertree"
    domain_title: Callable[[str], str] = str
    task_noun: str = "task"
    calls_noun: str = "calls"


def new_header(task: Task, settings: Settings, who: Who, seed: int = 0, edits: Edits | None = None) -> Header:
    """The header of a new run. Raises `InputError` if these settings cannot be run on this task by this answerer."""
    kind = KINDS[settings.kind]
    with edited(edits or {}):
        settings, who = kind.prepare(task, settings, who)
    header = Header(task=task, settings=settings, answerer=who, seed=seed, wording=kind.wording(task, settings))
    changed = header.model_copy(update={"edits": dict(edits)}) if edits else header
    if edits and (wording := wording_now(changed)) != header.wording:  # else it sends none of them
        return changed.model_copy(update={"wording": wording})
    return header


def wording_now(header: Header) -> str:
    """Of the installed prompts, with the run's own edits."""
    with edited(header.edits or {}):
        return KINDS[header.settings.kind].wording(header.task, header.settings)


def engine(header: Header, session: Session) -> None:
    """The engine of any run, chosen by its header."""
    if header.imported:
        raise InputError("This run was imported. It can be watched, but it cannot go on or be forked.")
    settings, kind = header.settings, KINDS[header.settings.kind]
    wording = wording_now(header)
    if settings.unknown:
        raise InputError(f"It has the setting '{settings.unknown[0]}', which this version does not know. Upgrade.")
    session.new_wording = None if wording == header.wording else wording
    with edited(header.edits or {}):
        kind.run(header, settings, session)

"""Reading run files."""

from collections.abc import Callable
from functools import cache, reduce
from operator import or_
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError

from htp_core import limits
from htp_core.errors import InputError
from htp_core.files import parse_json, read_bytes, unpack
from htp_core.files.records import check_values
from htp_core.files.text import text_lines
from htp_core.registry import import_all_entries
from htp_core.runs import format1
from htp_core.runs.events.base import EVENT_TYPES, Event, UnknownEvent
from htp_core.runs.events.planning import Expanded, Solved
from htp_core.runs.header import FORMAT, Header
from htp_core.runs.replies import describe
from htp_core.runs.run import Run

SUFFIXES = (".jsonl", ".jsonl.gz")
_MOST_MENTIONS = 20
"""Of a node, on average: a merged branch lists its nodes again."""


def load_run(path: Path) -> Run:
    return parse_run(read_bytes(path), path.name, path)


def find_runs(folder: Path) -> list[Path]:
    """The files under a folder that are named like runs."""
    return sorted(path for path in folder.rglob("[!.]*") if path.name.lower().endswith(SUFFIXES) and path.is_file())


def parse_run(data: bytes, name: str, path: Path | None = None, most: int = limits.UNPACKED_BYTES) -> Run:
    """The run in these bytes, up to its last whole event."""
    data, whole = unpack(data, name, most)
    numbered = enumerate(text_lines(data, name, limits.EVENTS, " events"), 1)
    lines = ((number, line) for number, line in numbered if line and not line.isspace())
    if (first := next(lines, None)) is None:
        raise InputError(f"{name}: the file is empty.")
    header = _header(first[1], name)
    events, nodes, mentions = [], {0}, 0
    for number, line in lines:
        if len(line) > limits.VALUES:
            check_values(line, f"{name}, line {number}")
            _check_nodes(line.count('"label"') // _MOST_MENTIONS, name)  # before any of them takes up memory
        try:
            events.append(_event(line))
        except ValidationError as error:
            if error.errors()[0]["type"] != "json_invalid" or next(lines, None):  # only the last can be torn
                raise InputError(f"{name}, line {number}: this event is damaged ({describe(error)}).") from error
            whole = False
        else:
            if made := _nodes_of(events[-1]):
                nodes.update(made)
                mentions += len(made)
                _check_nodes(max(len(nodes), mentions // _MOST_MENTIONS), name)
    return Run(header, tuple(events), path, truncated=not whole)


def _event(line: str) -> Event:
    try:
        return _events_reader(len(EVENT_TYPES))(line)
    except ValidationError as error:
        if error.errors()[0]["type"] != "union_tag_invalid":
            raise
    unknown = UnknownEvent.model_validate_json(line)
    import_all_entries()  # the method or the world that brings this event may not have been used yet
    return EVENT_TYPES[unknown.type].model_validate_json(line) if unknown.type in EVENT_TYPES else unknown


@cache
def _events_reader(types_known: int) -> Callable[[str], Event]:
    union: Any = reduce(or_, EVENT_TYPES.values())
    return TypeAdapter(Annotated[union, Field(discriminator="type")]).validator.validate_json


def _nodes_of(event: Event) -> list[int]:
    if type(event) is Expanded:  # `isinstance` is slow on pydantic's classes
        return [child.id for branch in event.branches for child in branch.children]
    return [step.id for growth in event.grown for step in growth.steps] if type(event) is Solved else []


def _check_nodes(count: int, name: str) -> None:
    if count > limits.NODES:
        raise InputError(f"{name}: more nodes than the limit of {limits.NODES:,}.")


def _header(line: str, name: str) -> Header:
    check_values(line, f"{name}, line 1")
    try:
        fields = parse_json(line, name)
    except InputError:
        fields = None
    if not isinstance(fields, dict) or fields.get("type") != "header":
        raise InputError(f"{name}, line 1: not a run file, or its header is damaged.")
    if isinstance(fields.get("format"), int) and fields["format"] > FORMAT:
        raise InputError(
            f"{name}: this run is in format {fields['format']}, from a newer HTP Explorer, and this one reads up to "
            f"format {FORMAT}. Upgrade to open it."
        )
    try:
        header = Header.model_validate_json(line)
    except ValidationError as error:
        raise InputError(f"{name}, line 1: the header is damaged ({describe(error)}).") from error
    return header if "id" in fields else format1.migrated(header)

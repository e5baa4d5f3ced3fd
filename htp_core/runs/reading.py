"""Reading run files."""

import codecs
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, partial, reduce
from operator import or_
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError

from htp_core import limits
from htp_core.errors import InputError
from htp_core.files import parse_json, read_bytes, unpack, visible_files
from htp_core.files.text import text_lines
from htp_core.registry import import_all_entries
from htp_core.runs import format1
from htp_core.runs.bounds import Bounds
from htp_core.runs.events.base import EVENT_TYPES, Event, UnknownEvent
from htp_core.runs.header import FORMAT, Header
from htp_core.runs.replies import describe
from htp_core.runs.run import Run

SUFFIXES = (".jsonl", ".jsonl.gz")

_HEADER_START = re.compile(rb'"type"\s*:\s*"header"')


def load_run(path: Path) -> Run:
    if not _is_long_and_plain(path):
        return parse_run(read_bytes(path), path.name, path, limits.UNPACKED_BYTES)
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            lines = iter(partial(file.readline, limits.EVENT_CHARACTERS + 1), "")
            return _run_of(lines, path.name, path, whole=True)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}.") from error


def find_runs(folder: Path) -> list[Path]:
    """The files under a folder that are named like runs."""
    return [path for path in visible_files(folder) if path.name.lower().endswith(SUFFIXES)]


def parse_run(data: bytes, name: str, path: Path | None = None, most: int = limits.UNPACKED_BYTES) -> Run:
    """The run in these bytes, up to its last whole event."""
    data, whole = unpack(data, name, most)
    return _run_of(text_lines(data, name, limits.EVENTS, " events"), name, path, whole)


def is_run_file(data: bytes) -> bool:
    """Whether these unpacked bytes are meant as a run, even a damaged one, and not as some other program's log."""
    return bool(_HEADER_START.search(data[:4096].replace(b"\x00", b"")))  # UTF-16 and UTF-32 pad with zeros


def _is_long_and_plain(path: Path) -> bool:
    """Such a file may be a run that grew so long. Unlike gzip, it cannot hold more than it takes up."""
    with suppress(OSError):  # reading it will say why
        if path.stat().st_size > limits.FILE_BYTES:
            with path.open("rb") as file:
                return file.read(4).removeprefix(codecs.BOM_UTF8).startswith(b"{")
    return False


def _run_of(text: Iterable[str], name: str, path: Path | None, whole: bool) -> Run:
    bounds, header, events = Bounds(name), None, []
    torn: InputError | None = None
    for number, line in enumerate(text, 1):
        bounds.check_line(number, line)
        if not (line := line.rstrip("\x00")) or line.isspace():
            continue
        if torn:  # only the last can be
            raise torn
        if header is None:
            header = _header(line, name)
            continue
        try:
            events.append(_event(line))
        except ValidationError as error:
            torn = InputError(f"{name}, line {number}: this event is damaged ({describe(error)}).")
            if error.errors()[0]["type"] != "json_invalid":
                raise torn from error
        else:
            bounds.add(events[-1])
    if header is None:
        raise InputError(f"{name}: the file is empty.")
    return Run(header, tuple(events), path, truncated=bool(torn) or not whole)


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


def _header(line: str, name: str) -> Header:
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

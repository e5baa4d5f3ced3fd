"""The rows of all run files under a folder. A file is read again only when it has changed."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from cachetools import LRUCache
from pydantic import TypeAdapter, ValidationError

from htp_core.analysis.rows import LATER_COLUMNS, row_of
from htp_core.errors import InputError, RunStopped
from htp_core.experiments.launch import is_shipped
from htp_core.files import read_bytes
from htp_core.runs import SUFFIXES, Row, load_run
from htp_core.runs.writing import write_whole
from htp_core.version import __version__

CACHE_NAME = f".index-{__version__}-{len(LATER_COLUMNS)}-checked.json"
"""It can be deleted at any time. One whose rows lack a column, or whose verdicts were not tested, has another name."""
_KEPT_FILES = 50_000
_SLOW_SECONDS = 1.0
"""A scan that takes longer leaves a cache file for the next process."""

_Entries = dict[str, tuple[int, int, Row | str]]
"""By a file's name within the folder: its size, when it was changed, and its row or else what is wrong with it."""
_ENTRIES: TypeAdapter[_Entries] = TypeAdapter(_Entries)

_kept: LRUCache[Path, _Entries] = LRUCache(_KEPT_FILES, lambda entries: min(len(entries) + 1, _KEPT_FILES))
_lock = threading.Lock()


@dataclass(frozen=True)
class Listing:
    rows: list[Row]
    problems: list[tuple[Path, str]]
    """The files that could not be read, each with its message."""


def scan(folder: Path) -> Listing:
    """In order of name, without hidden files and sub-folders. A folder that does not exist is empty."""
    rows, problems = [], []
    for name, (_, _, found) in _current(folder.absolute()).items():
        if isinstance(found, str):
            problems.append((folder / name, found))
        else:
            rows.append(found | {"path": f"{folder}{os.sep}{name}"})
    return Listing(rows, problems)


def _current(folder: Path) -> _Entries:
    with _lock:
        before = _kept.get(folder)
    before = before or _stored(folder)
    began, entries, read_any = time.monotonic(), {}, False
    for name, state in sorted(_files(str(folder))):
        entry = before.get(name)
        if entry is None or entry[:2] != (state.st_size, state.st_mtime_ns):
            entry, read_any = (state.st_size, state.st_mtime_ns, _read(folder / name)), True
        entries[name] = entry
    if read_any and time.monotonic() - began > _SLOW_SECONDS and not is_shipped(folder):
        _store(folder, entries)
    with _lock:
        _kept[folder] = entries
    return entries


def _files(folder: str, within: str = "") -> Iterator[tuple[str, os.stat_result]]:
    with suppress(OSError), os.scandir(folder) as listed:
        for entry in listed:
            if entry.name.startswith("."):
                continue
            with suppress(OSError):  # it may be gone by now
                if entry.is_dir(follow_symlinks=False):
                    yield from _files(entry.path, f"{within}{entry.name}{os.sep}")
                elif entry.name.lower().endswith(SUFFIXES) and entry.is_file():
                    yield within + entry.name, entry.stat()


def _read(path: Path) -> Row | str:
    try:
        return row_of(load_run(path)) | {"path": None}
    except InputError as error:
        return str(error)


def _store(folder: Path, entries: _Entries) -> None:
    """Without the problems: one such as a missing permission can be mended with no change to the file."""
    sound = {name: entry for name, entry in entries.items() if not isinstance(entry[2], str)}
    with suppress(RunStopped, ValueError):  # a read-only folder, a full disk, or a name that is not Unicode
        write_whole(folder / CACHE_NAME, _ENTRIES.dump_json(sound))


def _stored(folder: Path) -> _Entries:
    try:
        return _ENTRIES.validate_json(read_bytes(folder / CACHE_NAME))
    except (InputError, ValidationError):
        return {}

"""Writing run files, so that a kill, a full disk or a second process never spoils one."""

import gzip
import os
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from htp_core.errors import RunStopped
from htp_core.files import read_bytes, unpack
from htp_core.files.text import GZIP_MAGIC
from htp_core.runs.events import Event
from htp_core.runs.events.base import Frozen
from htp_core.runs.events.common import Answered
from htp_core.runs.run import Run


class RunBusy(RunStopped):
    """Another process or thread is writing this run."""


def run_bytes(run: Run) -> bytes:
    return _lines((run.header, *run.events))


def save_run(run: Run, path: Path) -> None:
    """Write a whole run, gzipped if the name says so."""
    data = run_bytes(run)
    write_whole(path, gzip.compress(data, mtime=0) if path.suffix == ".gz" else data)


def write_whole(path: Path, data: bytes) -> None:
    """The file appears complete or not at all."""
    draft = path.with_name(f".{uuid.uuid4().hex}.part")
    with _writing(path):
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(data)
            draft.replace(path)
        finally:
            with suppress(OSError):
                draft.unlink()


@contextmanager
def claim(path: Path, wait: bool = False) -> Iterator[None]:
    """Be the only writer of a run. The system lets go of the claim if the process dies."""
    lock = FileLock(path.parent / ".locks" / f"{path.name.replace('.', '_')}.lock", blocking=wait)
    with _writing(path):
        try:
            lock.acquire()
        except Timeout as error:
            raise RunBusy(f"{path.name} is being written by another process.") from error
    try:
        yield
    finally:
        lock.release()


@contextmanager
def appending(run: Run, path: Path) -> Iterator[Callable[[Event], None]]:
    """A function that adds an event to the claimed file from which `run` was read."""
    stored = read_bytes(path)
    text, _ = unpack(stored, path.name)
    if run.truncated or not _takes_utf8_lines(text):
        save_run(run, path)
        stored = read_bytes(path)
    zipped = stored.startswith(GZIP_MAGIC)

    with _writing(path):
        file = path.open("ab", buffering=0)

    def append(event: Event) -> None:
        line = _lines([event])
        data = gzip.compress(line, mtime=0) if zipped else line
        with _writing(path):
            size = file.seek(0, os.SEEK_END)
            try:
                while data:
                    data = data[file.write(data) :]
            except OSError:
                file.truncate(size)
                raise
            if isinstance(event, Answered) and event.by.kind != "rules":
                os.fsync(file.fileno())  # someone paid for this one

    with file:
        yield append


def _takes_utf8_lines(text: bytes) -> bool:
    try:
        return text.decode().endswith("\n") and b"\x00" not in text
    except UnicodeDecodeError:
        return False


def _lines(records: Iterable[Frozen]) -> bytes:
    return b"".join(record.model_dump_json(exclude=_unset(record)).encode() + b"\n" for record in records)


def _unset(record: Frozen) -> set[str]:
    """The optional fields that hold nothing, and need no room in the file."""
    fields = type(record).model_fields
    return {name for name, value in vars(record).items() if value is None and fields[name].default is None}


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise RunStopped(f"{path} cannot be written: {error.strerror}.") from error

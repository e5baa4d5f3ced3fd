"""Writing run files, so that a kill, a full disk or a second process never spoils one."""

import gzip
import json
import os
import threading
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path

from filelock import FileLock, Timeout

from htp_core import limits
from htp_core.errors import InputError, RunStopped
from htp_core.files import parse_json
from htp_core.files.text import GZIP_MAGIC
from htp_core.runs.bounds import Bounds
from htp_core.runs.events import Event
from htp_core.runs.events.base import Frozen
from htp_core.runs.events.common import Answered, Stopped
from htp_core.runs.questions import Unavailable
from htp_core.runs.run import Run

_USUAL_ANSWER_BYTES = 16 * 1024
_STOP_BYTES = 4 * 1024
"""With one line, this is kept free for the event that says why the run stopped."""


class RunBusy(RunStopped):
    """Another process or thread is writing this run."""


class Unwritable(Unavailable):
    """A write failed, as it would for any other run: the disk is full, over its quota or read-only."""


def run_bytes(run: Run) -> bytes:
    return b"".join(map(_line, (run.header, *run.events)))


def save_run(run: Run, path: Path) -> None:
    """Write a whole run, gzipped if the name says so."""
    bounds, lines = Bounds(path.name), list(map(_line, (run.header, *run.events)))
    with _within_limits():
        for number, line in enumerate(lines, 1):
            bounds.check_line(number, line.decode())
        parse_json(lines[0].decode(), path.name)  # for its limit on nesting
        for event in run.events:
            bounds.add(event)
    data = text = b"".join(lines)
    if path.suffix == ".gz":
        data = gzip.compress(text, mtime=0)
        _check_gzip(path, len(data), len(text))
    write_whole(path, data)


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


class Appender:
    """Adds events to a run's file, but none that the reader would refuse."""

    def __init__(self, run: Run, path: Path, file: FileIO, check_size: Callable[[int], None]) -> None:
        self._path, self._file, self._check_size = path, file, check_size
        self._zipped = _is_zipped(path)
        lengths = list(map(len, _stored_lines(path)))
        self._lines, self._unpacked = len(lengths), sum(lengths)
        self._bounds = Bounds(path.name)
        for event in run.events:
            self._bounds.add(event)
        self._kept: list[int] = []
        """The bytes that are kept free for each call under way."""
        self._lock = threading.Lock()

    def append(self, event: Event) -> None:
        line = _line(event)
        data = gzip.compress(line, mtime=0) if self._zipped else line
        with self._lock, _writing(self._path):
            is_paid = isinstance(event, Answered) and event.by.kind != "rules"
            if not (is_paid or isinstance(event, Stopped)):
                self._check_size(self._unpacked + len(line))
            spare = [] if isinstance(event, Stopped) else [_STOP_BYTES]
            self._check(line.decode(), [max(len(line), len(data)), *spare])
            with _within_limits():
                self._bounds.add(event)
            self._write(data)
            self._lines += 1
            self._unpacked += len(line)
            if is_paid:
                os.fsync(self._file.fileno())

    @contextmanager
    def room_for_answer(self, prompt: str | None) -> Iterator[None]:
        """Stop before a call whose answer could not be recorded. `prompt` is one that is recorded with the answer."""
        recorded = json.dumps(prompt, ensure_ascii=False)
        size = len(recorded.encode()) + limits.ANSWER_BYTES
        # A line that is too short to pass a limit need not be made, and this one takes megabytes.
        is_long = size > min(limits.VALUES, limits.EVENT_CHARACTERS)
        worst = recorded + "," * limits.ANSWER_BYTES if is_long else ""
        with self._lock, _writing(self._path):
            self._check_size(self._unpacked)
            self._check(worst, [size, *self._kept, _STOP_BYTES])
            # Only a write shows a quota or a limit on a file's size. Readers pass over a blank line.
            blank = b" " * _USUAL_ANSWER_BYTES * (len(self._kept) + 1) + b"\n"
            self._file.truncate(self._write(gzip.compress(blank, 0) if self._zipped else blank))
            self._kept.append(size)
        try:
            yield
        finally:
            with self._lock:
                self._kept.remove(size)

    def _check(self, line: str, sizes: list[int]) -> None:
        """That lines of these sizes would fit, and that this one would be read."""
        with _within_limits():
            self._bounds.check_line(self._lines + 1, line)
            self._bounds.check_line(self._lines + len(sizes))
        if self._zipped:
            _check_gzip(self._path, self._file.seek(0, os.SEEK_END) + sum(sizes), self._unpacked + sum(sizes))

    def _write(self, data: bytes) -> int:
        """Add all of the data or none. Returns where it begins."""
        size = self._file.seek(0, os.SEEK_END)
        try:
            while data:
                data = data[self._file.write(data) :]
        except OSError:
            self._file.truncate(size)
            raise
        return size


@contextmanager
def appending(run: Run, path: Path, check_size: Callable[[int], None] = lambda size: None) -> Iterator[Appender]:
    """For the claimed file from which `run` was read."""
    with _writing(path):
        if run.truncated or not all(map(_is_utf8_line, _stored_lines(path))):
            save_run(run, path)
        file = path.open("ab", buffering=0)
    try:
        with _writing(path):
            appender = Appender(run, path, file, check_size)
        yield appender
    finally:
        with _writing(path):  # a network drive may report a failed write only now
            file.close()


def _is_zipped(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(GZIP_MAGIC)) == GZIP_MAGIC


def _stored_lines(path: Path) -> Iterable[bytes]:
    with gzip.open(path) if _is_zipped(path) else path.open("rb") as file:
        yield from file


def _is_utf8_line(line: bytes) -> bool:
    try:
        return line.decode().endswith("\n") and b"\x00" not in line and b"\r" not in line
    except UnicodeDecodeError:
        return False


def _line(record: Frozen) -> bytes:
    return record.model_dump_json(exclude=_unset(record)).encode() + b"\n"


def _unset(record: Frozen) -> set[str]:
    """The optional fields that hold nothing, and need no room in the file."""
    fields = type(record).model_fields
    return {name for name, value in vars(record).items() if value is None and fields[name].default is None}


def _check_gzip(path: Path, stored: int, unpacked: int) -> None:
    if stored > limits.FILE_BYTES or unpacked > limits.UNPACKED_BYTES:
        raise RunStopped(
            f"{path.name} could pass the limit for a gzipped file: {limits.FILE_BYTES // limits.MEGABYTE} MB, or "
            f"{limits.UNPACKED_BYTES // limits.MEGABYTE} MB unpacked. Unpack it and resume the plain file, which may "
            "have any size."
        )


@contextmanager
def _within_limits() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise RunStopped(
            f"The run stops here, since its file could otherwise be refused ({str(error).rstrip('.')}). It goes on "
            "only under a higher limit in htp_core/limits.py. A smaller task, width or depth needs less."
        ) from error


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Unwritable(f"{path} cannot be written: {error.strerror}.") from error

"""Writing to the terminal. Text from users, files and models is never read as markup or as escape codes."""

import errno
import json
import os
import re
import shlex
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TextIO

import typer

STOPPED = 1
BAD_INPUT = 2
INTERRUPTED = 130
CLOSED_PIPE = 141

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def harmless(text: str) -> str:
    """The text with its control characters spelled out."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def say(text: str = "") -> None:
    """A result, on standard output, never wrapped."""
    _write(sys.stdout, text)


def note(text: str) -> None:
    """A remark or an error, on standard error."""
    _write(sys.stderr, text)


def say_json(fields: Mapping[str, object]) -> None:
    say(json.dumps(fields))


def say_table(columns: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    table = Table(*(Column(Text(name), overflow="fold") for name in columns), box=box.SIMPLE_HEAD, show_edge=False)
    for row in rows:
        table.add_row(*(Text(harmless(str(cell))) for cell in row))
    console = Console(color_system=None, width=None if sys.stdout.isatty() else 200)
    with console.capture() as drawn:
        console.print(table)
    say("\n".join(line.rstrip() for line in drawn.get().splitlines()))


def share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / whole:.1%})" if whole else "-"


def command(*words: object) -> str:
    """An `htp` command, quoted for this system's shell."""
    texts = ["htp", *map(str, words)]
    return subprocess.list2cmdline(texts) if os.name == "nt" else shlex.join(texts)


class Interruption(threading.Event):
    """Asks runs to stop, and knows whether Ctrl-C was the cause."""

    by_user = False

    @property
    def exit_code(self) -> int:
        return INTERRUPTED if self.by_user else STOPPED


@contextmanager
def interruptible() -> Iterator[Interruption]:
    """The first Ctrl-C lets the calls under way be recorded. The second ends the process at once."""
    stop = Interruption()

    def on_interrupt(*_: object) -> None:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        stop.by_user = True
        stop.set()
        os.write(2, b"\nStopping after the calls under way. Press Ctrl-C again to quit now.\n")

    before = signal.signal(signal.SIGINT, on_interrupt)
    try:
        yield stop
    finally:
        signal.signal(signal.SIGINT, before)


def _write(stream: TextIO, text: str) -> None:
    try:
        print(harmless(text), file=stream, flush=True)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())  # or Python complains as it flushes on exit
        if error.errno in (errno.EPIPE, errno.EINVAL):  # Windows reports a closed pipe as the second
            raise typer.Exit(CLOSED_PIPE) from error
        note(f"Error: the output cannot be written: {error.strerror}.")
        raise typer.Exit(STOPPED) from error

"""A limit on the time that a stranger's file may take."""

import signal
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import NoReturn

from htp_core.runs.pacing import paced_by


class Overdue(BaseException):
    """Like KeyboardInterrupt, it must pass every handler of ordinary errors."""


@contextmanager
def deadline(seconds: float) -> Iterator[None]:
    """Ends the block at its next checkpoint. Where the system has alarms, one also breaks into a step that hangs."""
    end = time.monotonic() + seconds

    def check() -> None:
        if time.monotonic() > end:
            raise Overdue

    with ExitStack() as undo, paced_by(check):
        if hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread():
            undo.callback(signal.signal, signal.SIGALRM, signal.signal(signal.SIGALRM, _ring))
            undo.callback(signal.setitimer, signal.ITIMER_REAL, 0)
            signal.setitimer(signal.ITIMER_REAL, seconds)
        yield


def _ring(*_: object) -> NoReturn:
    raise Overdue

"""A limit on the time that a stranger's file may take."""

import signal
import threading
import time
from typing import Any, NoReturn, Self


class OutOfTime(BaseException):
    """Like KeyboardInterrupt, it must pass every handler of ordinary errors."""


class Deadline:
    """Work calls `check` between its steps. Where the system has alarms, one also breaks into a step that hangs."""

    def __init__(self, seconds: float) -> None:
        self._seconds, self._end = seconds, time.monotonic() + seconds
        self._has_alarm = hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread()
        self._handler: Any = None

    def __enter__(self) -> Self:
        if self._has_alarm:
            self._handler = signal.signal(signal.SIGALRM, _ring)
            signal.setitimer(signal.ITIMER_REAL, self._seconds)
        return self

    def __exit__(self, *error: object) -> None:
        if self._has_alarm:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, self._handler)

    def check(self) -> None:
        if time.monotonic() > self._end:
            raise OutOfTime


def _ring(*_: object) -> NoReturn:
    raise OutOfTime

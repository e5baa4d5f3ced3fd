"""The places at which long computing can be slowed or stopped from outside.

Any loop whose length depends on a task or a library calls `checkpoint`. It does nothing unless a pacer is set.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from htp_core.errors import RunStopped

_pacer: ContextVar[Callable[[], None] | None] = ContextVar("pacer", default=None)
_children = threading.local()


class OutOfTime(RunStopped):
    """The caller has computed for too long. That is no outcome of the run, so its file does not record it."""


def checkpoint() -> None:
    """It may wait, or raise. So hold no lock that others need, and nothing that must not be lost."""
    if pacer := _pacer.get():
        pacer()


def cpu_seconds() -> float:
    """What this thread has computed, together with the processes that worked for it."""
    return time.thread_time() + float(getattr(_children, "seconds", 0))


def count_child(seconds: float) -> None:
    _children.seconds = getattr(_children, "seconds", 0) + seconds


def is_paced() -> bool:
    return _pacer.get() is not None


@contextmanager
def paced_by(pacer: Callable[[], None] | None) -> Iterator[None]:
    """For this thread. With None, nothing interrupts the block."""
    token = _pacer.set(pacer)
    try:
        yield
    finally:
        _pacer.reset(token)

"""The places at which long computing can be slowed or stopped from outside.

Any loop whose length depends on a task or a library calls `checkpoint`. It does nothing unless a pacer is set.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from htp_core.errors import RunStopped

_pacer: ContextVar[Callable[[], None] | None] = ContextVar("pacer", default=None)


class OutOfTime(RunStopped):
    """The caller has computed for too long. That is no outcome of the run, so its file does not record it."""


def checkpoint() -> None:
    """It may wait, or raise. So hold no lock that others need, and nothing that must not be lost."""
    if pacer := _pacer.get():
        pacer()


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

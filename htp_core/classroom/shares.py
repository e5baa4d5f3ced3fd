"""Each visitor's share of the processor.

Python's threads all take turns on one core, so work that is over its share sleeps at its next checkpoint.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from cachetools import LRUCache, cached

from htp_core.classroom import quotas
from htp_core.classroom.turns import in_turn
from htp_core.classroom.visitor import Visitor
from htp_core.runs.pacing import OutOfTime, cpu_seconds, paced_by

_SLICE_SECONDS = 0.01
_SHORT_SECONDS = 0.3
"""Work that takes no more than this never waits for that of others."""
_SPARE_SECONDS = {"pages": 5.0, "runs": 1.0}
"""What a visitor who has been idle may compute at full speed."""
_POLL_SECONDS = 0.1
_LONG_PAGES_AT_ONCE = 4


class Share:
    """A part of one core, which can be saved up for a few seconds of computing."""

    def __init__(self, percent: int, spare: float) -> None:
        self._part, self._spare = percent / 100, spare
        self._paid_at = float("-inf")
        self._lock = threading.Lock()

    def charge(self, seconds: float, now: float) -> float:
        """Returns the time at which whoever has just computed for so long may go on."""
        with self._lock:
            self._paid_at = max(self._paid_at, now - seconds - self._spare / self._part) + seconds / self._part
            return self._paid_at


_of_class = Share(quotas.CLASS_CORE_PERCENT, 0)
_long_pages = threading.BoundedSemaphore(_LONG_PAGES_AT_ONCE)


@cached(LRUCache(4096), lock=threading.Lock())
def _of_visitor(folder: Path, work: str) -> Share:
    """Pages and runs are charged apart, so that a visitor's runs do not slow their Stop button."""
    return Share(quotas.CORE_PERCENT, _SPARE_SECONDS[work])


@cached(LRUCache(4096), lock=threading.Lock())
def _long_page_of(folder: Path) -> threading.Semaphore:
    return threading.Semaphore()


class _Meter:
    """Charges one thread's computing. `interrupt` raises once the work is no longer wanted."""

    def __init__(self, share: Share | None, interrupt: Callable[[], None]) -> None:
        self.used = 0.0
        self._share, self._interrupt = share, interrupt
        self._clock, self._due = cpu_seconds(), 0.0
        self._began = time.monotonic()

    def pace(self) -> bool:
        """Whether a slice of time had passed."""
        if time.monotonic() < self._due:
            return False
        until = self.charge()
        if self.used > _SLICE_SECONDS or time.monotonic() > self._began + _SHORT_SECONDS:
            self._interrupt()
        while (left := until - time.monotonic()) > 0:
            time.sleep(min(left, _POLL_SECONDS))
            self._interrupt()
        self._due = time.monotonic() + _SLICE_SECONDS
        return True

    def charge(self) -> float:
        before, self._clock, now = self._clock, cpu_seconds(), time.monotonic()
        self.used += (seconds := self._clock - before)
        if self._share is None:
            return now
        # The first import of a library is long and has no checkpoint. The class does not wait for that.
        turn = _of_class.charge(min(seconds, _SHORT_SECONDS), now) if self.used > _SHORT_SECONDS else now
        return max(turn, self._share.charge(seconds, now))


def _is_bound(visitor: Visitor) -> bool:
    return visitor.in_class and not visitor.is_teacher


@contextmanager
def in_background(visitor: Visitor, interrupt: Callable[[], None]) -> Iterator[None]:
    """Around a job. The host's own is never slowed, but can be interrupted too."""
    meter = _Meter(_of_visitor(visitor.folder, "runs") if _is_bound(visitor) else None, interrupt)

    def pace() -> None:
        meter.pace()

    try:
        with paced_by(pace):
            yield
    finally:
        meter.charge()


@contextmanager
def in_page(visitor: Visitor, interrupt: Callable[[], None] = lambda: None) -> Iterator[None]:
    """Around work that a visitor waits for. It first waits off any debt, and raises `OutOfTime` past the limit.

    Long work holds much memory, so a visitor has one piece of it going at a time, and the class a few.
    """
    meter = _Meter(_of_visitor(visitor.folder, "pages") if _is_bound(visitor) else None, interrupt)
    wanted, held = [_long_page_of(visitor.folder), _long_pages], list[threading.Semaphore]()

    def pace() -> None:
        if not (meter.pace() and _is_bound(visitor)):
            return
        if meter.used > quotas.SECONDS_A_PAGE:
            raise OutOfTime(
                f"This takes more than {quotas.SECONDS_A_PAGE} seconds of computing, the limit for a page in a "
                "classroom. Try something smaller, or use HTP Explorer on your own computer."
            )
        while wanted and meter.used > quotas.SECONDS_A_PAGE / 10:
            if wanted[0].acquire(timeout=_POLL_SECONDS):
                held.append(wanted.pop(0))
            interrupt()

    try:
        meter.pace()
        with in_turn() if _is_bound(visitor) else nullcontext(), paced_by(pace):
            yield
    finally:
        meter.charge()
        for place in held:
            place.release()

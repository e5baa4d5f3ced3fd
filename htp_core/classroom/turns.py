"""Pages take turns. With hundreds of threads at once, Python would spend its time on switching between them."""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

_AT_ONCE = 2
"""So that one can compute while another waits for the disk."""
_TURN_SECONDS = 0.15


@dataclass(frozen=True)
class _Turn:
    begun: threading.Event = field(default_factory=threading.Event)
    over: threading.Event = field(default_factory=threading.Event)


_latest: deque[_Turn] = deque(maxlen=_AT_ONCE)
_lock = threading.Lock()


@contextmanager
def in_turn() -> Iterator[None]:
    """In order of arrival. Whoever takes long, or waits for something, holds up the next for only a moment."""
    turn = _Turn()
    with _lock:
        ahead = _latest[0] if len(_latest) == _AT_ONCE else None
        _latest.append(turn)
    try:
        if ahead:
            ahead.begun.wait()
            ahead.over.wait(_TURN_SECONDS)
        turn.begun.set()
        yield
    finally:
        turn.begun.set()
        turn.over.set()

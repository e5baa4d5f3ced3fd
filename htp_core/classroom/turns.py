"""Pages take turns. Even with two at once, Python spends much of its time on switching between their threads."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

_TURN_SECONDS = 0.15


@dataclass(frozen=True)
class _Turn:
    begun: threading.Event = field(default_factory=threading.Event)
    over: threading.Event = field(default_factory=threading.Event)


_latest: _Turn | None = None
_lock = threading.Lock()


@contextmanager
def in_turn() -> Iterator[None]:
    """In order of arrival. Whoever takes long, or waits for something, holds up the next for only a moment."""
    global _latest
    turn = _Turn()
    with _lock:
        ahead, _latest = _latest, turn
    try:
        if ahead:
            ahead.begun.wait()
            ahead.over.wait(_TURN_SECONDS)
        turn.begun.set()
        yield
    finally:
        turn.begun.set()
        turn.over.set()

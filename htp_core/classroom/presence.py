"""Where each student last was, and whether they seem to be stuck. It is kept in memory alone."""

import threading
import time
from dataclasses import dataclass, field
from pathlib import Path

from cachetools import LRUCache

from htp_core.classroom.roster import MOST_STUDENTS
from htp_core.runs import Paused, Run
from htp_core.runs.events.episodes import AttemptFailed

FOLLOWING = "Following the class"
STUCK_SECONDS = 120
STUCK_ATTEMPTS = 3
AWAY_SECONDS = 15 * 60


@dataclass(frozen=True)
class Sighting:
    where: str
    is_asked: bool = False
    """A question waits for their answer."""
    trouble: str = ""
    at: float = field(default_factory=time.time)

    def is_recent(self, now: float) -> bool:
        return now - self.at < AWAY_SECONDS

    def why_stuck(self, now: float) -> str:
        """Nothing, if they are not."""
        if not self.is_recent(now):
            return ""
        is_idle = self.is_asked and now - self.at >= STUCK_SECONDS
        return self.trouble or (f"No click for {(now - self.at) // 60:.0f} min" if is_idle else "")


_seen: LRUCache[Path, Sighting] = LRUCache(2 * MOST_STUDENTS)
_lock = threading.Lock()


def note(folder: Path, sighting: Sighting) -> None:
    with _lock:
        _seen[folder] = sighting


def at_question(place: str, run: Run, paused: Paused) -> Sighting:
    failed = len(run.all(AttemptFailed))
    trouble = (
        "A reply could not be used" if paused.problem else f"{failed} failed attempts" * (failed >= STUCK_ATTEMPTS)
    )
    return Sighting(f"{place}, question {paused.number}", True, trouble)


def last_seen(folder: Path) -> Sighting | None:
    with _lock:
        return _seen.get(folder)

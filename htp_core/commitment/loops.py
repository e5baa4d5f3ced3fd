"""Where an agent goes round in circles."""

from collections.abc import Sequence
from typing import NamedTuple

from htp_core.runs.events.episodes import Acted

LONGEST_PERIOD = 8


class Loop(NamedTuple):
    """Actions are numbered from 0, refused ones included."""

    start: int
    period: int
    end: int
    """The first action after it."""


def loops_in(acted: Sequence[Acted]) -> list[Loop]:
    """A loop is one action three times in a row, or a round of several twice, with the same observations each time."""
    turns, found, start = [(each.action, each.observation) for each in acted], [], 0
    while start < len(turns):
        loops = (_loop_at(turns, start, period) for period in range(1, LONGEST_PERIOD + 1))
        if loop := max(filter(None, loops), key=lambda loop: loop.end, default=None):
            found.append(loop)
        start = loop.end if loop else start + 1
    return found


def _loop_at(turns: list[tuple[str, str]], start: int, period: int) -> Loop | None:
    end = start + period
    while end < len(turns) and turns[end] == turns[end - period]:
        end += 1
    return Loop(start, period, end) if end - start >= max(3, 2 * period) else None

"""The boards that draw runs. A new one is a story in Python, a folder under `player`, and a line in `BOARDS`."""

from collections.abc import Sequence
from typing import Any

from htp_core.registry import Registry
from htp_core.runs import KINDS, Run
from htp_core.views.story import Board

BOARDS: Registry[Board[Any, Any]] = Registry(
    "board",
    {
        "hypertree": "htp_core.views.hypertree.story:HYPERTREE",
        "map": "htp_core.views.episodes.story:MAP",
        "transcript": "htp_core.views.transcript:TRANSCRIPT",
    },
)


def board_for(runs: Sequence[Run]) -> str:
    """Runs that name different boards stand side by side as transcripts, which any run has."""
    first, *others = {KINDS[run.header.settings.kind].board(run.header, run.header.settings) for run in runs}
    return "transcript" if others else first

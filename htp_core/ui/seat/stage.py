"""The picture beside the seat."""

from dataclasses import replace
from pathlib import Path

from htp_core.commitment.settings import PlaySettings
from htp_core.models.manual import Manual
from htp_core.runs import Run, engine, replay
from htp_core.runs.events.episodes import Planned
from htp_core.ui.answerers import visitor_name
from htp_core.ui.player import player

COLUMNS = (11, 9)
STYLES = Path(__file__).with_name("seat.css")


def show_stage(run: Run, draft: str | None) -> None:
    """A run that waits for an answer. On a map, the plan that is being clicked out is drawn as it grows."""
    settings = run.header.settings
    if draft and isinstance(settings, PlaySettings) and settings.traits.method == "planner":
        run = _until_planned(run, draft)
    player([run], above=128, follow=True, side=False)


def _until_planned(run: Run, draft: str) -> Run:
    """It ends before the plan's first action, so it shows nothing that is hidden. Nothing is saved."""
    events = replay.drive(run, engine, Manual(visitor_name(), draft)).run.events
    planned = (index for index in range(len(run.events), len(events)) if isinstance(events[index], Planned))
    return replace(run, events=events[: next(planned, len(run.events) - 1) + 1])

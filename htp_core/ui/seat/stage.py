"""The picture beside the seat."""

from dataclasses import replace

from htp_core.commitment.settings import PlaySettings
from htp_core.models.manual import Manual
from htp_core.runs import Run, engine, replay
from htp_core.runs.events import Event
from htp_core.runs.events.episodes import Planned
from htp_core.ui.answerers import visitor_name
from htp_core.ui.player import player
from htp_core.ui.seat.picks import Picks


def show_stage(run: Run, picks: Picks) -> None:
    """A run that waits for an answer. On a map, the plan that is being clicked out is drawn as it grows."""
    settings = run.header.settings
    if picks.menu and picks.made and isinstance(settings, PlaySettings) and settings.traits.method == "planner":
        run = _until_planned(run, picks.menu.reply(picks.made))
    player([run], follow=True, side=False, pickable=picks.targets, on_pick=picks.add)


class _Planned(Exception):
    """The plan has been read, and none of it is to be played."""


def _until_planned(run: Run, draft: str) -> Run:
    """It ends before the plan's first action, so it shows nothing that is hidden. Nothing is saved."""
    added: list[Event] = []

    def add(event: Event) -> None:
        added.append(event)
        if isinstance(event, Planned):
            raise _Planned

    try:
        replay.drive(run, engine, Manual(visitor_name(), draft), add)
    except _Planned:
        return replace(run, events=(*run.events, *added))
    return run

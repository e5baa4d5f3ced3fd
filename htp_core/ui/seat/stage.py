"""The picture beside the seat."""

from htp_core.classroom.seat import with_draft
from htp_core.runs import Run
from htp_core.ui.answerers import visitor_name
from htp_core.ui.player import player
from htp_core.ui.seat.picks import Picks


def show_stage(run: Run, picks: Picks) -> None:
    """A run that waits for an answer. On a map, the plan that is being clicked out is drawn as it grows."""
    shown = with_draft(run, picks.menu, picks.made, visitor_name())
    player([shown], follow=True, side=False, pickable=picks.targets, on_pick=picks.add)

"""What goes wrong in an episode, and at which step it first does. Both of its boards tell it alike."""

from htp_core.commitment.loops import Loop, loops_in
from htp_core.runs import Run
from htp_core.runs.events.episodes import Acted, AttemptFailed
from htp_core.views.episodes.scene import DrawnLoop


class Faults:
    """It is told each action and each failed attempt in turn, with its step."""

    def __init__(self, run: Run) -> None:
        self.first: dict[str, int] = {}
        self.loops: list[DrawnLoop] = []
        self._loop_of = {number: loop for loop in loops_in(run.all(Acted)) for number in range(loop.start, loop.end)}
        self._steps: list[int] = []

    def acted(self, event: Acted, step: int) -> str:
        """Gives a sentence on the loop that the action is in, once it has come round often enough to be one."""
        loop = self._loop_of.get(len(self._steps))
        self._steps.append(step)
        if not event.accepted:
            self.first.setdefault("refused", step)
        return self._went_round(loop, step) if loop else ""

    def failed(self, event: AttemptFailed, step: int) -> None:
        if event.cause:
            self.first.setdefault(event.cause, step)

    def _went_round(self, loop: Loop, step: int) -> str:
        length, least = len(self._steps) - loop.start, max(3, 2 * loop.period)
        if length < least:
            return ""
        if length == least:
            self.first.setdefault("loop", step)
            self.loops.append(DrawnLoop(period=loop.period, since=step, steps=self._steps[loop.start : -1]))
        self.loops[-1]["steps"].append(step)
        if loop.period == 1:
            return f"It is in a loop: the same action {length:,} times in a row."
        return f"It is in a loop: round {-(-length // loop.period):,} of the same {loop.period} actions."

"""A place in the player that a lesson points to."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from htp_core.errors import InputError
from htp_core.runs import Run
from htp_core.views.payload import PlayerData, player_data

_AT = re.compile(r"(?P<before>before )?(?P<kind>[a-z]+)(?: (?P<nth>[1-9]\d{0,5}))?")


@dataclass(frozen=True)
class Moment:
    runs: Sequence[Run]
    data: PlayerData
    """What the player gets for these runs."""
    pane: int
    tick: int

    @property
    def scene(self) -> dict[str, Any]:
        return dict(self.data["panes"][self.pane])

    @property
    def step(self) -> int:
        return self._ticks[self.tick][self.pane]

    @property
    def end(self) -> int:
        return len(self._ticks) - 1

    def tick_of(self, step: int) -> int:
        return next(tick for tick, steps in enumerate(self._ticks) if steps[self.pane] >= step)

    def steps_of(self, *kinds: str) -> list[int]:
        steps = enumerate(self.scene["steps"])
        return [index for index, step in steps if step.get("line", step.get("event")) in kinds]

    def next_step(self, *kinds: str) -> int:
        for index in self.steps_of(*kinds):
            if index > self.step and not self.scene["steps"][index].get("waiting"):
                return index
        raise InputError(f"no '{kinds[0]}' step follows step {self.step} of the run")

    def at(self, pane: int, place: str) -> "Moment":
        """`place` is "start", "end", a step's number, or a kind of step: "prune", "expand 2" or "before decide"."""
        if pane >= len(self.runs):
            raise InputError(f"there is no pane {pane + 1}")
        start, place = replace(self, pane=pane, tick=0), place.strip().lower()
        if place in ("start", "end"):
            return start if place == "start" else replace(start, tick=self.end)
        if place.isascii() and place.isdecimal() and len(place) < 10:
            return replace(start, tick=min(int(place), self.end))
        named = _AT.fullmatch(place)
        steps = start.steps_of(named["kind"])[int(named["nth"] or 1) - 1 :] if named else []
        if not named or not steps:
            raise InputError(f"the run has no step '{place}'")
        return replace(start, tick=max(start.tick_of(steps[0]) - bool(named["before"]), 0))

    @property
    def _ticks(self) -> list[list[int]]:
        return self.data["clocks"][0]["ticks"]


def find_moment(runs: Sequence[Run], pane: int, at: str) -> Moment:
    return Moment(runs, player_data(runs), 0, 0).at(pane, at)

"""The two clocks that keep episodes side by side in step. Each tick names the step that every pane shows."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Literal

from htp_core.views.episodes.scene import MapScene, MapShow
from htp_core.views.story import Clock, Step, Story

Times = dict[tuple[int, int], int]
"""The step that a pane shows from each time on. A time is a count, and a place among the steps with that count."""


def episode_clocks(stories: Sequence[Story[MapShow, MapScene]]) -> list[Clock]:
    clocks: dict[str, Callable[[list[Step[MapShow]]], Times]] = {"action": _by_action, "call": _by_call}
    if any(step.show["calls"] is None for story in stories for step in story.steps):
        del clocks["call"]
    return [{"name": name, "ticks": _ticks([timed(s.steps) for s in stories])} for name, timed in clocks.items()]


def _by_action(steps: list[Step[MapShow]]) -> Times:
    """Every step shows, and all panes take their nth action at once."""
    return {
        (actions, place): index
        for actions, group in groupby(range(len(steps)), lambda index: steps[index].show["actions"])
        for place, index in enumerate(group)
    }


def _by_call(steps: list[Step[MapShow]]) -> Times:
    """Two ticks a call: its plan, and what came of it. A baseline makes no calls, so its plans stand in for them."""
    count: Literal["calls", "round"] = "calls" if steps[-1].show["calls"] else "round"
    times: Times = {}
    for calls, group in groupby(range(len(steps)), lambda index: steps[index].show[count] or 0):
        indices = list(group)
        plan = next((index for index in indices if steps[index].show["event"] == "planned"), indices[0])
        times[calls, 0] = plan
        if indices[-1] != plan:
            times[calls, 1] = indices[-1]
    return times


def _ticks(panes: list[Times]) -> list[list[int]]:
    own = [sorted(times) for times in panes]
    return [
        [times[order[bisect_right(order, now) - 1]] for times, order in zip(panes, own, strict=True)]
        for now in sorted(set().union(*panes))
    ]

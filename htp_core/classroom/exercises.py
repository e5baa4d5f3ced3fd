"""The tasks that a student, or the whole room, can take the seat in without setting anything up."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from htp_core.commitment.settings import PlaySettings
from htp_core.experiments.tasks import generator_of, world_tasks
from htp_core.methods.settings import PlanSettings
from htp_core.models.rules import Rules
from htp_core.runs import Header, Run, Settings, Task, engine, new_header, replay
from htp_core.runs.events.common import RULES, Who
from htp_core.runs.events.episodes import AttemptFailed, Began
from htp_core.runs.folders import locate
from htp_core.worlds import WORLDS

EXERCISES = {
    "trip": "Plan a trip",
    "blocksworld": "Stack blocks",
    "coin": "Find the coin",
    "household": "Tidy a house",
    "textworld-coin": "TextWorldExpress",
    "alfworld": "ALFWorld",
}
TASKS = 100
SEED = 7
"""Not the samples' seed, so that a student has not watched these tasks being solved."""
FREE_PLAY = PlaySettings(strategy="hybrid-free-planner")
"""In each round, the player chooses whether to guess."""

_SIZE = 4
_CALLS_SAVED = 2


class Cost(NamedTuple):
    calls: int
    failed: int


def exercise_header(name: str, number: int, player: str, games: Sequence[Task] = ()) -> Header:
    settings: Settings
    if name in WORLDS:
        task, settings = (games or world_tasks(name, None, (), None, SEED))[number - 1], FREE_PLAY
    else:
        task, settings = generator_of(name)(SEED, number, _SIZE), PlanSettings(aids=True)
    return new_header(task, settings, Who(kind="manual", name=player), SEED)


def as_new_try(header: Header, folder: Path) -> Header:
    while locate([header], folder)[0].exists():
        header = header.anew(repeat=header.repeat + 1)
    return header


@cache
def first_task(name: str) -> int:
    """The number of the task that an exercise opens on."""
    return int(next(with_trade_off(world_tasks(name, None, (), None, SEED))).id) if name == "coin" else 1


def with_trade_off(tasks: Sequence[Task]) -> Iterator[Task]:
    """The maps on which rule-based guessing fails at times, but takes fewer calls than any careful play could.

    A careful player needs a call for each move of the shortest path, however lucky they are.
    """
    for task in tasks:
        guessed = _by_rules(task, "aggressive-planner")
        bold, began = cost_of(guessed), guessed.last(Began)
        if bold.failed and began and bold.calls < (began.path_length or 0):
            saved = rules_cost(task, "conservative-planner").calls - bold.calls
            if saved >= max(_CALLS_SAVED, bold.failed):
                yield task


def rules_cost(task: Task, strategy: str) -> Cost:
    return cost_of(_by_rules(task, strategy))


def _by_rules(task: Task, strategy: str) -> Run:
    return replay.drive(Run(new_header(task, PlaySettings(strategy=strategy), RULES), ()), engine, Rules()).run


def cost_of(run: Run) -> Cost:
    return Cost(run.api_calls or 0, len(run.all(AttemptFailed)))

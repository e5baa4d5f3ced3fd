"""The tasks that a student can take the seat in without setting anything up."""

from htp_core import domains, worlds
from htp_core.runs.events.common import Who
from htp_core.runs.events.episodes import PlaySettings
from htp_core.runs.events.planning import PlanSettings
from htp_core.runs.header import Header
from htp_core.runs.run import Run
from htp_core.ui import workspace
from htp_core.ui.answerers import STUDENT

EXERCISES = {"trip": "Plan a trip", "blocksworld": "Stack blocks", "coin": "Find the coin", "household": "Tidy a house"}
TASKS = 100

_SEED = 7
"""Not the samples' seed, so that a student has not watched these tasks being solved."""
_SIZE = 4


def exercise(name: str, number: int) -> Run:
    """A run with no answer yet. A task that the visitor has tried before gets a run of its own."""
    who = Who(kind="manual", name=STUDENT)
    if name in worlds.WORLDS:
        task = worlds.WORLDS[name].generate(_SEED)[number - 1]
        header = worlds.episode_header(task, PlaySettings(strategy="hybrid-free-planner"), who, _SEED)
    else:
        benchmark = domains.get_domain(name).benchmark
        assert benchmark is not None
        header = domains.planning_header(benchmark.generate(_SEED, number, _SIZE), PlanSettings(), who, _SEED)
    return Run(_not_begun(header), ())


def _not_begun(header: Header) -> Header:
    while (workspace.own_folder() / header.file_name).exists():
        header = header.model_copy(update={"repeat": header.repeat + 1})
    return header

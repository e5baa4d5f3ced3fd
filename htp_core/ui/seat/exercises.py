"""The tasks that a student can take the seat in without setting anything up."""

import streamlit as st

from htp_core.commitment.settings import PlaySettings
from htp_core.experiments.grid import benchmark_of
from htp_core.methods.settings import PlanSettings
from htp_core.runs import Run, Settings, new_header
from htp_core.runs.events.common import Who
from htp_core.runs.folders import locate
from htp_core.ui.answerers import STUDENT
from htp_core.ui.workspace import visitor
from htp_core.worlds import WORLDS

EXERCISES = {"trip": "Plan a trip", "blocksworld": "Stack blocks", "coin": "Find the coin", "household": "Tidy a house"}
TASKS = 100

_SEED = 7
"""Not the samples' seed, so that a student has not watched these tasks being solved."""
_SIZE = 4


def exercise(name: str, number: int) -> Run:
    """A run with no answer yet. A task that the visitor has tried before gets a run of its own."""
    settings: Settings
    if name in WORLDS:
        task, settings = WORLDS[name].generate(_SEED)[number - 1], PlaySettings(strategy="hybrid-free-planner")
    else:
        task, settings = benchmark_of(name).generate(_SEED, number, _SIZE), PlanSettings(aids=True)
    header = new_header(task, settings, Who(kind="manual", name=STUDENT), _SEED)
    while locate([header], visitor().folder)[0].exists():
        header = header.anew(repeat=header.repeat + 1)
    # The run keeps its id from one click to the next, until its first answer gives it a file.
    begun: Run | None = st.session_state.get("unsaved run")
    st.session_state["unsaved run"] = run = begun if begun and begun.header.key == header.key else Run(header, ())
    return run

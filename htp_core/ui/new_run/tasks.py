"""Choosing a task: a generated one, or one from an uploaded file."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

import streamlit as st

from htp_core.classroom import quotas
from htp_core.errors import InputError
from htp_core.experiments.grid import benchmark_of, planning_tasks, world_tasks
from htp_core.files import unpack_data
from htp_core.phrases import counted
from htp_core.runs import Task
from htp_core.ui import workspace
from htp_core.ui.choices import one_of
from htp_core.ui.drafts import drafted, held_files
from htp_core.ui.text import plain
from htp_core.ui.workspace import visitor
from htp_core.worlds import WORLDS

_GENERATED, _UPLOADED = "Generated", "From a file"
_LARGEST_SEED = 2**32 - 1
_MOST_LISTED = 100


def choose_task(name: str) -> tuple[Task | None, int]:
    """A task of a benchmark or a world, once there is one, and the run's seed."""
    benchmark = None if name in WORLDS else benchmark_of(name)
    sources = [_GENERATED, _UPLOADED] if benchmark or WORLDS[name].load else [_GENERATED]
    kept = one_of("source", sources, _GENERATED, scope=name)
    if st.segmented_control("Task", sources, required=True, label_visibility="collapsed", **kept) == _UPLOADED:
        return _uploaded(name, benchmark is not None and benchmark.takes_database), 0
    columns = st.columns(3 if benchmark else 2, wrap=False)
    kept = one_of("seed", range(_LARGEST_SEED + 1), 0)
    seed = columns[0].number_input("Seed", 0, _LARGEST_SEED, help="The same seed always gives the same tasks.", **kept)
    number = columns[1].number_input("Number", 1, 100, **one_of("number", range(1, 101), 1))
    if benchmark is None:
        return world_tasks(name, None, [str(number)], 1, seed)[0], seed
    kept = one_of("size", benchmark.sizes, None, scope=name)
    size = columns[2].selectbox(benchmark.size_unit.capitalize(), benchmark.sizes, None, placeholder="usual", **kept)
    return benchmark.generate(seed, number, size), seed


def _uploaded(name: str, takes_database: bool) -> Task | None:
    files = held_files("A task file, as its benchmark publishes it", f"{name} tasks")
    database = ""
    if takes_database and not workspace.is_classroom():
        label = "The database folder, for tasks with no reference information"
        database = st.text_input(label, **drafted("database", "")).strip()
    if not files:
        return None
    [(file_name, data)] = files.items()
    tasks, left_out = _load(name, file_name, data, database, quotas.unpacked_bytes(visitor()))
    if left_out:
        with st.expander(f"{counted(len(left_out), 'task')} cannot be used", expanded=len(left_out) == 1):
            for remark in left_out[:_MOST_LISTED]:
                st.caption(plain(remark))
    places = range(1, len(tasks) + 1)
    place: int = st.selectbox(
        "Task in the file",
        places,
        format_func=lambda at: f"{tasks[at - 1].id} ({tasks[at - 1].difficulty})",
        **one_of("task", places, 1, scope=f"{name} {file_name} {len(data)}"),
    )
    return tasks[place - 1]


@st.cache_resource(max_entries=8, ttl=3600, show_spinner="Reading the tasks")
def _load(name: str, file_name: str, data: bytes, database: str, most: int) -> tuple[Sequence[Task], list[str]]:
    unpack_data(data, file_name, most)
    left_out: list[str] = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / safe_name(file_name)
        path.write_bytes(data)
        tables = Path(database).expanduser() if database else None
        if name in WORLDS:
            tasks = world_tasks(name, path, (), None, 0, left_out.append)
        else:
            tasks = planning_tasks(name, path, (), None, 0, database=tables, warn=left_out.append)
    if not tasks:
        raise InputError(f"{file_name}: there is no task in it.")
    return tasks, left_out


def safe_name(name: str) -> str:
    """A browser may send any name. This one stays inside its folder."""
    return "".join(c if c.isalnum() or c in "._- " else "_" for c in name[-60:]).strip(". ") or "upload"

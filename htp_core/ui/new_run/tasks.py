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
    if st.segmented_control("Task", sources, default=_GENERATED, required=True) == _UPLOADED:
        return _uploaded(name, benchmark is not None and benchmark.takes_database), 0
    columns = st.columns(3)
    seed = columns[0].number_input("Seed", 0, _LARGEST_SEED, 0, help="The same seed always gives the same tasks.")
    number = columns[1].number_input("Number", 1, 100, 1)
    if benchmark is None:
        return world_tasks(name, None, [str(number)], 1, seed)[0], seed
    size = columns[2].selectbox(benchmark.size_unit.capitalize(), benchmark.sizes, None, placeholder="usual")
    return benchmark.generate(seed, number, size), seed


def _uploaded(name: str, takes_database: bool) -> Task | None:
    upload = st.file_uploader(
        "A task file, as its benchmark publishes it", max_upload_size=quotas.upload_megabytes(visitor())
    )
    database = ""
    if takes_database and not workspace.is_classroom():
        database = st.text_input("The database folder, for tasks with no reference information").strip()
    if upload is None:
        return None
    tasks, left_out = _load(name, upload.name, upload.getvalue(), database, quotas.unpacked_bytes(visitor()))
    if left_out:
        with st.expander(f"{counted(len(left_out), 'task')} cannot be used", expanded=len(left_out) == 1):
            for remark in left_out[:_MOST_LISTED]:
                st.caption(plain(remark))
    index = st.selectbox(
        "Task in the file", range(len(tasks)), format_func=lambda at: f"{tasks[at].id} ({tasks[at].difficulty})"
    )
    return tasks[index]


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

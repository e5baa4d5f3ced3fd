"""Choosing a task: a generated one, or one from a folder or an uploaded file."""

import hashlib
import tempfile
from collections.abc import Sequence
from pathlib import Path

import streamlit as st

from htp_core.classroom import quotas
from htp_core.classroom.memory import SizedCache
from htp_core.domains.domain import Benchmark
from htp_core.errors import InputError
from htp_core.experiments.tasks import benchmark_of, generator_of, planning_tasks, world_tasks
from htp_core.files import unpack_data
from htp_core.phrases import counted
from htp_core.runs import Task
from htp_core.ui import workspace
from htp_core.ui.choices import one_of
from htp_core.ui.drafts import drafted, held_files
from htp_core.ui.games import choose_games
from htp_core.ui.text import plain
from htp_core.ui.workspace import visitor
from htp_core.worlds import WORLDS

_GENERATED, _IN_FOLDER, _UPLOADED = "Generated", "From a folder", "From a file"
_LARGEST_SEED = 2**32 - 1
_MOST_LISTED = 100

_Beside = str | tuple[str, bytes]
"""The folder of a database, or the name and the content of a domain file."""

_loaded: SizedCache[tuple[Sequence[Task], list[str]]] = SizedCache(32)


def choose_task(name: str) -> tuple[Task | None, int]:
    """A task of a benchmark or a world, once there is one, and the run's seed."""
    benchmark = None if name in WORLDS else benchmark_of(name)
    world = WORLDS.get(name)
    offered = {
        _GENERATED: world.generate if world else benchmark and benchmark.generate,
        _IN_FOLDER: world and world.usual_folder,
        _UPLOADED: not world or world.load,
    }
    sources = [source for source, is_offered in offered.items() if is_offered]
    kept = one_of("source", sources, sources[0], scope=name)
    source = st.segmented_control("Task", sources, required=True, label_visibility="collapsed", **kept)
    if source == _UPLOADED:
        return _uploaded(name, benchmark), 0
    if source == _IN_FOLDER:
        games, left_out = choose_games(name)
        return _one_of(games, left_out, "Game", f"{name} {len(games)}") if games else None, 0
    sizes = world.rooms.allowed if world and world.rooms else None
    columns = st.columns(3 if benchmark or sizes else 2, wrap=False)
    kept = one_of("seed", range(_LARGEST_SEED + 1), 0)
    seed = columns[0].number_input("Seed", 0, _LARGEST_SEED, help="The same seed always gives the same tasks.", **kept)
    number = columns[1].number_input("Number", 1, 100, **one_of("number", range(1, 101), 1))
    if benchmark is None:
        rooms = columns[2].selectbox("Rooms", sizes, **one_of("rooms", sizes, sizes[-1])) if sizes else None
        return world_tasks(name, None, [str(number)], 1, seed, rooms=rooms)[0], seed
    kept = one_of("size", benchmark.sizes, None, scope=name)
    size = columns[2].selectbox(benchmark.size_unit.capitalize(), benchmark.sizes, None, placeholder="usual", **kept)
    return generator_of(name)(seed, number, size), seed


def _uploaded(name: str, benchmark: Benchmark | None) -> Task | None:
    takes_domain = benchmark is not None and benchmark.takes_domain
    domain = held_files("The PDDL domain file", f"{name} domain") if takes_domain else {}
    label = "A PDDL problem, or a .tar.gz of them" if takes_domain else "A task file, as its benchmark publishes it"
    files = held_files(label, f"{name} tasks")
    database: _Beside = next(iter(domain.items()), "")
    if benchmark and benchmark.takes_database and not workspace.is_classroom():
        label = "The database folder, for tasks with no reference information"
        database = st.text_input(label, **drafted("database", "")).strip()
    if not files or (takes_domain and not domain):
        return None
    [(file_name, data)] = files.items()
    tasks, left_out = _load(name, file_name, data, database, quotas.unpacked_bytes(visitor()))
    return _one_of(tasks, left_out, "Task in the file", f"{name} {file_name} {len(data)}")


def _one_of(tasks: Sequence[Task], left_out: Sequence[str], label: str, scope: str) -> Task:
    if left_out:
        with st.expander(f"{counted(len(left_out), 'task')} cannot be used", expanded=len(left_out) == 1):
            for remark in left_out[:_MOST_LISTED]:
                st.caption(plain(remark))
    places = range(1, len(tasks) + 1)
    place: int = st.selectbox(
        label,
        places,
        format_func=lambda at: f"{tasks[at - 1].id} ({tasks[at - 1].difficulty})",
        **one_of("task", places, 1, scope=scope),
    )
    return tasks[place - 1]


def _load(name: str, file_name: str, data: bytes, database: _Beside, most: int) -> tuple[Sequence[Task], list[str]]:
    key = name, file_name, hashlib.sha256(data).digest(), hashlib.sha256(ascii(database).encode()).digest(), most
    if loaded := _loaded.get(key):
        return loaded
    with st.spinner("Reading the tasks"):
        loaded = _read(name, file_name, data, database, most)
    return _loaded.put(key, loaded, sum(len(task.model_dump_json()) for task in loaded[0]))


def _read(name: str, file_name: str, data: bytes, database: _Beside, most: int) -> tuple[Sequence[Task], list[str]]:
    unpack_data(data, file_name, most)
    left_out: list[str] = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / safe_name(file_name)
        path.write_bytes(data)
        if isinstance(database, str):
            tables = Path(database).expanduser() if database else None
        else:
            unpack_data(database[1], database[0], most)
            (tables := Path(folder, ".domain", safe_name(database[0]))).parent.mkdir()
            tables.write_bytes(database[1])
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

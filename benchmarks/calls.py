"""Calls that go out together, against a fake server that takes 200 ms for each and replies as the rules would."""

import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.browsing import HTP
from benchmarks.tables import Row, Table, at_least, duration, times
from htp_core.experiments import grid, launch
from htp_core.experiments.batch import run_batch
from htp_core.experiments.tasks import planning_tasks
from htp_core.methods.settings import PlanSettings
from htp_core.models.choice import ModelChoice
from htp_core.models.server import ServerModel
from htp_core.runs import replay
from htp_core.runs.header import Header, Task
from htp_core.runs.kinds import engine
from htp_core.runs.reading import find_runs, load_run
from htp_core.runs.run import Run
from tests.fake_server import FakeServer, replies_of
from tests.methods.support import run_task

LATENCY = 0.2
WIDTH, WIDTH_TARGET = 4, 2
TASKS, WORKERS, WORKERS_TARGET = 64, 16, 12
_WIDE_TASKS = 10
_MOST_CITIES = 10
"""As in Natural Plan's hardest tasks. Small trips seldom have four hyperchains to keep."""
_WIDE = ((5, "llm"), (_MOST_CITIES, "llm"), (_MOST_CITIES, "probability"))


Way = Callable[[Path, int, Any], None]
"""Runs the batch into a folder, on so many workers, against a server."""


def measure(folder: Path) -> Iterator[Table]:
    ways: dict[str, Way] = {"`htp plan`, start-up included": _by_command, "`run_batch` alone": _in_process}
    with _server(_batch_tasks(), PlanSettings()) as server:
        _by_command(folder / "first", 1, server, count=1)  # compiles the bytecode
        _choice(server).answerer()  # imports the SDK
        # What does little but wait goes side by side, or this would take a quarter of an hour.
        with ThreadPoolExecutor(len(ways) + len(_WIDE)) as pool:
            slow = [pool.submit(_batch, way, folder, 1, server) for way in ways.values()]
            wide = [pool.submit(_wide_runs, folder, cities, pruning) for cities, pruning in _WIDE]
        fast = [_batch(way, folder, WORKERS, server) for way in ways.values()]
    columns = [f"One run at width {WIDTH}", "Serial", "Together", "Least speed-up", "Median", "Most"]
    yield Table(columns, [row.result() for row in wide])
    rows: list[Row] = [
        [name, duration(one.result()), duration(many), at_least(one.result() / many, WORKERS_TARGET)]
        for name, one, many in zip(ways, slow, fast, strict=True)
    ]
    yield Table([f"{TASKS} Trip tasks", "1 worker", f"{WORKERS} workers", "Speed-up"], rows)


def _wide_runs(folder: Path, cities: int, pruning: str) -> Row:
    tasks = planning_tasks("trip", None, (), _WIDE_TASKS, seed=0, size=cities)
    settings = PlanSettings.model_validate({"width": WIDTH, "pruning": pruning})
    with _server(tasks, settings) as server:
        choice = _choice(server)
        headers = grid.make_grid(tasks, [settings], choice, seed=0).headers
        serial = [_run(header, folder / "serial", choice, 1) for header in headers]
        together = [_run(header, folder / "together", choice, None) for header in headers]
    ratios = [one / other for one, other in zip(serial, together, strict=True)]
    middle = at_least(median(ratios), WIDTH_TARGET) if cities == _MOST_CITIES else times(median(ratios))
    seconds = (duration(median(each)) for each in (serial, together))
    return [f"{cities} cities, `--pruning {pruning}`", *seconds, times(min(ratios)), middle, times(max(ratios))]


def _run(header: Header, folder: Path, choice: ModelChoice, at_once: int | None) -> float:
    answerer = choice.answerer()
    assert isinstance(answerer, ServerModel)
    answerer.concurrency = at_once or answerer.concurrency
    began = time.perf_counter()
    run = replay.advance(launch.put(Run(header, ()), folder), engine, answerer).run
    seconds = time.perf_counter() - began
    assert _went_as_scripted(run), run
    return seconds


def _batch_tasks() -> Sequence[Task]:
    return planning_tasks("trip", None, (), TASKS, seed=0)


def _by_command(out: Path, workers: int, server: Any, count: int = TASKS) -> None:
    flags = {"count": count, "workers": workers, "model": "fake", "base-url": server.url, "out": out}
    command = [*HTP, "plan", "trip", *(f"--{name}={value}" for name, value in flags.items())]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def _in_process(out: Path, workers: int, server: Any) -> None:
    choice = _choice(server)
    list(run_batch(grid.make_grid(_batch_tasks(), [PlanSettings()], choice, seed=0).headers, out, choice, workers))


def _batch(way: Way, folder: Path, workers: int, server: Any) -> float:
    out, began = folder / f"{way.__name__}-{workers}", time.perf_counter()
    way(out, workers, server)
    seconds = time.perf_counter() - began
    assert [_went_as_scripted(load_run(path)) for path in find_runs(out)] == [True] * TASKS
    return seconds


def _went_as_scripted(run: Run) -> bool:
    return bool(run.finished) and run.api_calls == len(run.questions)


def _server(tasks: Sequence[Task], settings: PlanSettings) -> Any:
    runs = [run_task(task, **settings.model_dump()) for task in tasks]
    return FakeServer(replies_of(*runs), latency=LATENCY)


def _choice(server: Any) -> ModelChoice:
    return ModelChoice("fake", server.url, environment_key="never")

"""Runs as background jobs. A job belongs to the server and writes its file, so a closed tab loses nothing."""

import threading
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from htp_core.classroom import lending, quotas, references, shares
from htp_core.classroom.visitor import Visitor
from htp_core.errors import InputError, RunStopped
from htp_core.experiments import launch
from htp_core.models.choice import ModelChoice
from htp_core.runs import Answerer, Run, engine, replay

_QUICK_SECONDS = 1.0
_GRACE_SECONDS = 0.2
"""A run that is asked to stop may go on for so long, to record what follows from its last answer."""
_JOBS_KEPT = 2_000


@dataclass
class _Job:
    stop: threading.Event = field(default_factory=threading.Event)
    done: threading.Event = field(default_factory=threading.Event)
    problem: str | None = None
    is_paid: bool = False


_jobs: dict[Path, _Job] = {}
_lock = threading.Lock()


def keep(visitor: Visitor, run: Run) -> Path:
    """Where the visitor can go on with a run: its own file if that is theirs, else one with the same work or a copy."""
    quotas.check_work(visitor, run.header)
    if run.path and visitor.owns(run.path):
        return run.path
    quotas.check_room(visitor)
    return launch.put(launch.copy_of(run) if run.path else run, visitor.folder)


def start(visitor: Visitor, path: Path, choice: ModelChoice) -> None:
    """Go on with a run in the background. A quick run is over when this returns."""
    header = references.read(path, visitor).header
    quotas.check_work(visitor, header)
    quotas.check_room(visitor, new_runs=0)
    payer = choice.payer(header)
    job, limited = _Job(is_paid=payer.is_model), visitor.in_class
    answerer = choice.answerer_for(header, job.stop, partial(lending.answerer, visitor))
    with _lock:
        running = [other for other in _jobs if is_running(other)]
        if path in running:
            return
        own = sum(other.parent == path.parent for other in running)
        if limited and (own >= quotas.RUNS_AT_ONCE or len(running) >= quotas.CLASS_RUNS_AT_ONCE):
            raise InputError("Too many runs are going at once. Wait for one to end, then resume this one.")
        _jobs.pop(path, None)
        _jobs[path] = job
        for old in [other for other in list(_jobs)[:-_JOBS_KEPT] if not is_running(other)]:
            del _jobs[old]
    calls, seconds = (quotas.CALLS_A_START, quotas.SECONDS_A_START) if limited else (payer.call_limit, None)
    threading.Thread(target=_work, args=(visitor, path, job, answerer, calls, seconds), daemon=True).start()
    job.done.wait(0 if job.is_paid else _QUICK_SECONDS)


def is_running(path: Path | None) -> bool:
    job = _jobs.get(path) if path else None
    return job is not None and not job.done.is_set()


def count_running() -> int:
    return sum(not job.done.is_set() for job in list(_jobs.values()))


def stop(path: Path) -> None:
    """Calls under way are still recorded."""
    if job := _jobs.get(path):
        job.stop.set()


def stop_all_in(folder: Path) -> None:
    """Before a folder is deleted. It waits a moment for them, since a run that goes on would write there again."""
    going = [job for path, job in list(_jobs.items()) if path.is_relative_to(folder)]
    for job in going:
        job.stop.set()
    _wait_for(going, _QUICK_SECONDS)


def stop_and_wait(paths: Iterable[Path]) -> None:
    """When this returns, they have as a rule ended, unless a call is under way."""
    going = [job for path in paths if (job := _jobs.get(path))]
    for job in going:
        job.stop.set()
    _wait_for([job for job in going if not job.is_paid], _QUICK_SECONDS / 2)


def _wait_for(going: Iterable[_Job], seconds: float) -> None:
    until = time.monotonic() + seconds
    for job in going:
        job.done.wait(max(until - time.monotonic(), 0))


def is_stopping(path: Path | None) -> bool:
    """Whether it was asked to stop, and still waits for the calls under way."""
    job = _jobs.get(path) if path else None
    return job is not None and job.stop.is_set() and not job.done.is_set()


def awaits_answer(path: Path | None) -> bool:
    """Whether it has stopped, but for a model's answer that will be saved when it comes."""
    job = _jobs.get(path) if path else None
    return job is not None and job.is_paid and is_stopping(path)


def problem(path: Path | None) -> str | None:
    """Why the last job on this run could not go on, where the run's file does not say."""
    job = _jobs.get(path) if path else None
    return job.problem if job else None


def _work(visitor: Visitor, path: Path, job: _Job, answerer: Answerer, calls: int | None, seconds: int | None) -> None:
    stop_by: float | None = None

    def interrupt() -> None:
        nonlocal stop_by
        if job.stop.is_set():
            stop_by = stop_by or time.monotonic() + _GRACE_SECONDS
            if time.monotonic() > stop_by:
                raise RunStopped("Stopped on request.")

    def run_out() -> None:
        job.problem = f"In a classroom, a run stops after {seconds} seconds. It can be resumed."
        job.stop.set()

    deadline = threading.Timer(seconds or 0, run_out)
    deadline.daemon = True
    if seconds:
        deadline.start()
    try:
        with shares.in_background(visitor, interrupt):
            outcome = replay.advance(path, engine, answerer, calls, job.stop, check_size=quotas.size_check(visitor))
        if outcome.run.finished:
            job.problem = None
        if outcome.stopped and outcome.run.status != "stopped":
            raise RunStopped(outcome.stopped)  # a full disk cannot record its own reason
    except (InputError, RunStopped) as error:
        job.problem = str(error).replace(str(path), path.name)
    except Exception:
        job.problem = "The run ended on a fault in HTP Explorer. The terminal has the details."
        raise
    finally:
        deadline.cancel()
        job.done.set()

"""Runs as background jobs. A job belongs to the server and writes its file, so a closed tab loses nothing."""

import threading
from dataclasses import dataclass, field
from pathlib import Path

from htp_core.classroom import lending, quotas
from htp_core.classroom.visitor import Visitor
from htp_core.errors import InputError, RunStopped
from htp_core.experiments import launch
from htp_core.models.choice import ModelChoice
from htp_core.runs import Answerer, Run, engine, load_run, replay

_QUICK_SECONDS = 1.0


@dataclass
class _Job:
    stop: threading.Event = field(default_factory=threading.Event)
    done: threading.Event = field(default_factory=threading.Event)
    problem: str | None = None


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
    quotas.check_work(visitor, load_run(path).header)
    quotas.check_room(visitor, new_runs=0)
    job, limited = _Job(), visitor.in_class
    answerer = lending.answerer(visitor, choice, job.stop)
    with _lock:
        running = [other for other in _jobs if is_running(other)]
        if path in running:
            return
        own = sum(other.parent == path.parent for other in running)
        if limited and (own >= quotas.RUNS_AT_ONCE or len(running) >= quotas.CLASS_RUNS_AT_ONCE):
            raise InputError("Too many runs are going at once. Wait for one to end, then resume this one.")
        _jobs[path] = job
    calls, seconds = (quotas.CALLS_A_START, quotas.SECONDS_A_START) if limited else (choice.call_limit, None)
    threading.Thread(target=_work, args=(path, job, answerer, calls, seconds), daemon=True).start()
    job.done.wait(0 if choice.is_model else _QUICK_SECONDS)


def is_running(path: Path | None) -> bool:
    job = _jobs.get(path) if path else None
    return job is not None and not job.done.is_set()


def stop(path: Path) -> None:
    """Calls under way are still recorded."""
    if job := _jobs.get(path):
        job.stop.set()


def stop_all_in(folder: Path) -> None:
    """Before a folder is deleted. It waits a moment for them, since a run that goes on would write there again."""
    going = [job for path, job in list(_jobs.items()) if path.is_relative_to(folder)]
    for job in going:
        job.stop.set()
    for job in going:
        job.done.wait(_QUICK_SECONDS)


def is_stopping(path: Path | None) -> bool:
    """Whether it was asked to stop, and still waits for the calls under way."""
    job = _jobs.get(path) if path else None
    return job is not None and job.stop.is_set() and not job.done.is_set()


def problem(path: Path | None) -> str | None:
    """Why the last job on this run could not go on, where the run's file does not say."""
    job = _jobs.get(path) if path else None
    return job.problem if job else None


def _work(path: Path, job: _Job, answerer: Answerer, calls: int | None, seconds: int | None) -> None:
    deadline = threading.Timer(seconds or 0, job.stop.set)
    deadline.daemon = True
    if seconds:
        deadline.start()
    try:
        outcome = replay.advance(path, engine, answerer, calls, job.stop)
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

"""How much of the host's machine one of a class may use."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from cachetools import TTLCache, cached

from htp_core import limits, worlds
from htp_core.classroom.visitor import Visitor
from htp_core.errors import InputError, RunStopped
from htp_core.methods.settings import PlanSettings
from htp_core.runs import Header

UPLOAD_MEGABYTES = 5
UNPACKED_MEGABYTES = 10
TASK_CHARACTERS = 200_000
WIDTH = 16
"""Also the most branches."""
CALLS_A_START = 500
SECONDS_A_START = 300
RUNS_AT_ONCE = 4
CLASS_RUNS_AT_ONCE = 64
CORE_PERCENT = 20
"""For a visitor's pages, and again for their runs."""
CLASS_CORE_PERCENT = 30
"""For all long work together."""
SECONDS_A_PAGE = 10
RUN_MEGABYTES = 10
STORED_RUNS = 100
STORED_MEGABYTES = 50
CLASS_MEGABYTES = 2_000

_recount_bytes = 128 * 1024
_recount_seconds = 10


def upload_megabytes(visitor: Visitor) -> int:
    return UPLOAD_MEGABYTES if visitor.in_class else limits.FILE_BYTES // limits.MEGABYTE


def unpacked_bytes(visitor: Visitor) -> int:
    return UNPACKED_MEGABYTES * limits.MEGABYTE if visitor.in_class else limits.UNPACKED_BYTES


def check_work(visitor: Visitor, header: Header) -> None:
    """Before the engine runs on a header, which may have been uploaded."""
    if not visitor.in_class:
        return
    check_engine(visitor, header.task.domain)
    if any(name.endswith(".jinja") for name in header.edits or ()):
        raise InputError("In a classroom, a run that brings its own prompt templates can only be watched.")
    settings = header.settings
    if isinstance(settings, PlanSettings) and max(settings.width, settings.branches) > WIDTH:
        raise InputError(f"In a classroom, the width and the branches of a run are limited to {WIDTH}.")
    if isinstance(settings, PlanSettings) and (settings.depth or 0) > limits.ROUNDS:
        raise InputError(f"In a classroom, the depth of a run is limited to {limits.ROUNDS:,}.")
    if len(header.task.model_dump_json()) > TASK_CHARACTERS:
        raise InputError(f"In a classroom, a task with its knowledge is limited to {TASK_CHARACTERS:,} characters.")


def why_no_engine(visitor: Visitor, domain: str) -> str | None:
    """Why this visitor cannot play a world that needs an outside engine. Its runs can always be watched."""
    world = worlds.WORLDS.get(domain)
    if not (world and world.engine):
        return None
    if visitor.in_class:
        return (
            f"{world.title} runs on an outside engine, which a classroom cannot start. Its saved runs can be watched."
        )
    return world.engine.why_absent()


def check_engine(visitor: Visitor, domain: str) -> None:
    if problem := why_no_engine(visitor, domain):
        raise InputError(problem)


def check_room(visitor: Visitor, new_runs: int = 1, new_bytes: int = 0) -> None:
    """Before a visitor's folder grows."""
    if not visitor.in_class:
        return
    if new_runs > STORED_RUNS:
        raise InputError(f"That makes {new_runs:,} runs, and in a classroom each visitor may keep {STORED_RUNS}.")
    own = list(_sizes(visitor.folder))
    if len(own) + new_runs > STORED_RUNS or sum(own) + new_bytes > STORED_MEGABYTES * limits.MEGABYTE:
        raise InputError(
            f"You have reached the limit of {STORED_RUNS} runs or {STORED_MEGABYTES} MB. "
            "On the Runs page, download the runs that you want to keep, and delete some."
        )
    others = sum(size for name, size in _stored_by_each(visitor.folder.parent).items() if name != visitor.folder.name)
    if others + sum(own) > CLASS_MEGABYTES * limits.MEGABYTE:
        raise InputError(f"The class has used its {CLASS_MEGABYTES:,} MB for runs. Tell your teacher.")


def size_check(visitor: Visitor) -> Callable[[int], None]:
    """For one start of a run. It takes the size that the file is about to have, and stops a run that has no room."""
    counted_at: int | None = None

    def check(size: int) -> None:
        nonlocal counted_at
        if not visitor.in_class:
            return
        if size > RUN_MEGABYTES * limits.MEGABYTE:
            raise RunStopped(
                f"In a classroom, a run stops at {RUN_MEGABYTES} MB. Download it, and resume it on your own computer."
            )
        counted_at = counted_at or size  # whoever starts a run has just checked
        if size > counted_at + _recount_bytes:
            counted_at = size
            try:
                check_room(visitor, new_runs=0)
            except InputError as error:
                raise RunStopped(str(error)) from error

    return check


def is_too_large(visitor: Visitor, path: Path, size: int) -> bool:
    """To open. A run that stopped at its limit may have passed it by the answers that were under way."""
    return visitor.in_class and size > 2 * RUN_MEGABYTES * limits.MEGABYTE and visitor.owns(path)


@cached(TTLCache(4, _recount_seconds), lock=threading.Lock())
def _stored_by_each(of_class: Path) -> dict[str, int]:
    return {folder.name: sum(_sizes(folder)) for folder in of_class.glob("*")}


def _sizes(folder: Path) -> Iterator[int]:
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if ".jsonl" in entry.name:
                with suppress(FileNotFoundError):  # deleted meanwhile
                    yield entry.stat().st_size

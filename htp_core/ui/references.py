"""How a page's address names a run.

mine/FILE, shared/FILE, sample/FILE          a run file in one of the visitor's folders
play/WORLD/SEED/PROBLEM/SETTINGS             a rule-based episode, played anew from its seed
plan/DOMAIN/SEED/NUMBER/SIZE/SETTINGS        a rule-based plan for a generated task, made anew

SETTINGS is `name:value` pairs with commas between them; what is left out has its default.
"""

from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from htp_core import domains, worlds
from htp_core.errors import InputError
from htp_core.experiments.engine import engine
from htp_core.models.rules import Rules
from htp_core.runs.events.common import RULES
from htp_core.runs.events.episodes import PlaySettings
from htp_core.runs.events.planning import PlanSettings
from htp_core.runs.header import Header
from htp_core.runs.reading import SUFFIXES, load_run
from htp_core.runs.replay import drive
from htp_core.runs.run import Run
from htp_core.ui import workspace

Settings = TypeVar("Settings", PlanSettings, PlaySettings)

_WIDEST_ANEW = 16
"""An address alone must not be able to set off much work."""


def load(reference: str) -> Run:
    if reference.startswith(("play/", "plan/")):
        return _made_anew(reference)
    path = path_of(reference)
    state = path.stat()
    return _read(path, state.st_mtime_ns, state.st_size)


def path_of(reference: str) -> Path:
    place, _, name = reference.partition("/")
    folder = workspace.folders().get(place)
    # Checked as text first: on Windows, merely looking at a path such as \\host\share calls that host.
    if folder and name.isprintable() and not name.startswith("/") and not {"\\", ":"} & set(name):
        names = [name] if name.lower().endswith(SUFFIXES) else [name + suffix for suffix in SUFFIXES]
        for path in (folder / each for each in names if all(len(part.encode()) < 256 for part in each.split("/"))):
            if workspace.is_within(path, folder) and path.is_file():
                return path
    raise InputError(f"There is no run '{reference[:200]}' here. The Runs page lists those that you can open.")


def of_file(path: Path) -> str:
    """The reference to a run file in one of the visitor's folders."""
    for place, folder in reversed(workspace.folders().items()):
        if workspace.is_within(path, folder):
            name = path.resolve().relative_to(folder.resolve()).as_posix()
            return f"{place}/{name.removesuffix('.jsonl.gz') if place == 'sample' else name}"
    raise InputError(f"{path.name} is not in a folder that the app can open.")


def of_episode(world: str, seed: int, problem: str, settings: PlaySettings) -> str:
    return f"play/{world}/{seed}/{problem}/{_spelt(settings)}"


def of_plan(domain: str, seed: int, number: int, size: int, settings: PlanSettings) -> str:
    return f"plan/{domain}/{seed}/{number}/{size}/{_spelt(settings)}"


@lru_cache(maxsize=24)
def _read(path: Path, modified: int, size: int) -> Run:
    return load_run(path)


@lru_cache(maxsize=64)
def _made_anew(reference: str) -> Run:
    try:
        header = _header(*reference.split("/"))
    except InputError:
        raise
    except (ValueError, LookupError, ValidationError) as error:
        raise InputError(f"'{reference[:200]}' names no run that can be made from a seed.") from error
    return drive(Run(header, ()), engine, Rules()).run


def _header(*parts: str) -> Header:
    match parts:
        case ["play", world, seed, problem, spelt]:
            tasks = {task.id: task for task in worlds.WORLDS[world].generate(int(seed))}
            return worlds.episode_header(tasks[problem], _settings(PlaySettings, spelt), RULES, int(seed))
        case ["plan", domain, seed, number, size, spelt]:
            benchmark, settings = domains.get_domain(domain).benchmark, _settings(PlanSettings, spelt)
            if benchmark and int(size) in benchmark.sizes and max(settings.width, settings.branches) <= _WIDEST_ANEW:
                task = benchmark.generate(int(seed), int(number), int(size))
                return domains.planning_header(task, settings, RULES, int(seed))
    raise LookupError


def _spelt(settings: PlanSettings | PlaySettings) -> str:
    return ",".join(f"{name}:{value}" for name, value in settings.model_dump(exclude_defaults=True).items())


def _settings(kind: type[Settings], spelt: str) -> Settings:
    return kind.model_validate(dict(pair.split(":") for pair in spelt.split(",") if pair))

"""How a page's address names a run.

mine/FILE, shared/FILE, sample/FILE          a run file in one of the visitor's folders
play/WORLD/SEED/PROBLEM/SETTINGS             a rule-based episode, played anew from its seed
plan/DOMAIN/SEED/NUMBER/SIZE/SETTINGS        a rule-based plan for a generated task, made anew
same/SETTINGS/mine/FILE                      a rule-based episode, played anew on the problem of a run file

SETTINGS is `name:value` pairs with commas between them; what is left out has its default, except that `aids` is on.
"""

from collections.abc import Callable, Hashable
from contextlib import nullcontext
from pathlib import Path

from pydantic import ValidationError

from htp_core.classroom import quotas, shares
from htp_core.classroom.memory import SizedCache
from htp_core.classroom.visitor import Visitor, is_within
from htp_core.commitment.settings import PlaySettings
from htp_core.domains import DOMAINS
from htp_core.errors import InputError, RunStopped
from htp_core.experiments.tasks import generator_of
from htp_core.methods.settings import PlanSettings
from htp_core.models.rules import Rules
from htp_core.runs import SUFFIXES, Header, Run, Settings, engine, load_run, new_header
from htp_core.runs.events.common import RULES
from htp_core.runs.format1 import derived_id
from htp_core.runs.pacing import is_paced
from htp_core.runs.replay import drive
from htp_core.runs.writing import run_bytes
from htp_core.worlds import WORLDS

_WIDEST_ANEW = 16
"""An address alone must not be able to set off much work."""

_runs: SizedCache[tuple[object, Run]] = SizedCache(48)
"""By the bytes of their files, which take up three times as much in memory. Of a file, only one version is kept."""


def load(reference: str, visitor: Visitor) -> Run:
    if reference.startswith(("play/", "plan/")):
        _check_engine(reference.split("/")[1], visitor)
        return _kept(reference, None, lambda: _made_anew(reference), visitor)
    spelt, stored = _parts_of_same(reference)
    path = path_of(stored, visitor)
    run = read(path, visitor)
    if spelt is None:
        return run
    if run.header.imported:
        raise InputError("An imported run does not hold its game, so rules cannot play that again.")
    _check_engine(run.header.task.domain, visitor)
    return _kept((spelt, path), run.header, lambda: _played_again(spelt, run.header), visitor)


def read(path: Path, visitor: Visitor) -> Run:
    """The run in a file that the visitor may open. It is read again only when it has changed."""
    try:
        state = path.stat()
    except OSError as error:
        raise InputError(f"{path.name} cannot be read: {error.strerror}.") from error
    if quotas.is_too_large(visitor, path, state.st_size):
        raise InputError(f"{path.name} is too large to open in a classroom. The Runs page can download or delete it.")
    version = state.st_ino, state.st_mtime_ns, state.st_size
    return _kept(path, version, lambda: load_run(path), visitor, 0 if path.suffix == ".gz" else state.st_size)


def _kept(key: Hashable, version: object, make: Callable[[], Run], visitor: Visitor, size: int = 0) -> Run:
    if (known := _runs.get(key)) and known[0] == version:
        return known[1]
    with nullcontext() if is_paced() else shares.in_page(visitor):
        run = make()
    return _runs.put(key, (version, run), size or len(run_bytes(run)))[1]


def _check_engine(domain: str, visitor: Visitor) -> None:
    if domain in WORLDS and WORLDS[domain].engine:
        quotas.check_engine(visitor, domain)


def path_of(reference: str, visitor: Visitor) -> Path:
    place, _, name = reference.partition("/")
    folder = visitor.folders.get(place)
    # Checked as text first: on Windows, merely looking at a path such as \\host\share calls that host.
    if folder and name.isprintable() and not name.startswith("/") and not {"\\", ":"} & set(name):
        names = [name] if name.lower().endswith(SUFFIXES) else [name + suffix for suffix in SUFFIXES]
        for path in (folder / each for each in names if all(len(part.encode()) < 256 for part in each.split("/"))):
            if is_within(path, folder) and path.is_file():
                return path
    raise InputError(f"There is no run '{reference[:200]}' here. The Runs page lists those that you can open.")


def is_stored(reference: str, visitor: Visitor) -> bool:
    try:
        return path_of(reference, visitor).is_file()
    except InputError:
        return False


def of_file(path: Path, visitor: Visitor) -> str:
    """The reference to a run file in one of the visitor's folders."""
    for place, folder in reversed(visitor.folders.items()):
        if is_within(path, folder):
            name = path.resolve().relative_to(folder.resolve()).as_posix()
            return f"{place}/{name.removesuffix('.jsonl.gz') if place == 'sample' else name}"
    raise InputError(f"{path.name} is not in a folder that the app can open.")


def of_generated(domain: str, seed: int, task: str, size: int | None, settings: Settings) -> str:
    """A world's problems have no size."""
    parts = (settings.kind, domain, seed, task, size, _spelt(settings))
    return "/".join(str(part) for part in parts if part is not None)


def of_same_problem(reference: str, settings: PlaySettings) -> str:
    """A rule-based episode on the problem of a run file, which no seed may give."""
    return f"same/{_spelt(settings)}/{_parts_of_same(reference)[1]}"


def _parts_of_same(reference: str) -> tuple[str | None, str]:
    """The settings to play with, if any, and the reference of the file."""
    match reference.split("/", 2):
        case ["same", spelt, stored]:
            return spelt, stored
    return None, reference


def _made_anew(reference: str) -> Run:
    try:
        header = _header(*reference.split("/"))
    except InputError:
        raise
    except (ValueError, LookupError, ValidationError) as error:
        raise InputError(f"'{reference[:200]}' names no run that can be made from a seed.") from error
    return _by_rules(header)


def _played_again(spelt: str, stored: Header) -> Run:
    try:
        settings = PlaySettings.as_stored(_values(spelt))
    except (ValueError, LookupError) as error:
        raise InputError(f"'{spelt[:200]}' are not the settings of an episode.") from error
    return _by_rules(new_header(stored.task, settings, RULES, stored.seed))


def _by_rules(header: Header) -> Run:
    """The same address must name the same run in any process, so that its forks find it."""
    outcome = drive(Run(header.model_copy(update={"id": derived_id(header)}), ()), engine, Rules())
    if outcome.stopped:  # the fault of an engine or a solver must not be cached
        raise RunStopped(outcome.stopped)
    return outcome.run


def _header(*parts: str) -> Header:
    match parts:
        case ["play", world, seed, problem, spelt] if generate := WORLDS[world].generate:
            tasks = {task.id: task for task in generate(int(seed))}
            return new_header(tasks[problem], PlaySettings.as_stored(_values(spelt)), RULES, int(seed))
        case ["plan", domain, seed, number, size, spelt]:
            benchmark, settings = DOMAINS.named(domain).benchmark, PlanSettings.as_stored(_values(spelt))
            if benchmark and int(size) in benchmark.sizes and max(settings.width, settings.branches) <= _WIDEST_ANEW:
                return new_header(generator_of(domain)(int(seed), int(number), int(size)), settings, RULES, int(seed))
    raise LookupError


def _spelt(settings: Settings) -> str:
    return ",".join(f"{name}:{value}" for name, value in settings.spelt_out().items())


def _values(spelt: str) -> dict[str, str]:
    return dict(pair.split(":") for pair in spelt.split(",") if pair)

"""Finding the same work in a folder of runs. Work that is begun there is named by its key, so it is begun once."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from htp_core.errors import InputError
from htp_core.runs.events.common import Finished
from htp_core.runs.header import Header
from htp_core.runs.questions import fingerprint
from htp_core.runs.reading import load_run, parse_run
from htp_core.runs.run import Run
from htp_core.runs.writing import claim, save_run

_TAIL_BYTES = 64 * 1024


class _Begun(NamedTuple):
    path: Path
    key: str
    key_without_wording: str
    reworded: bool
    """It went on with other prompts than its key says."""
    origin: tuple[str, ...]


def locate(headers: Sequence[Header], folder: Path, even_reworded: bool = False) -> list[Path]:
    """The file of each run: one that holds the same work under any name that we give, or else a new one."""
    found = list(_namesakes(headers, folder))
    passed_over = {each.path for each in found if each.reworded and not even_reworded}
    begun = {each.key: each.path for each in found if each.path not in passed_over}

    def path_of(header: Header) -> Path:
        key = ending = header.key
        while (path := folder / f"{header.stem}-{ending[:10]}.jsonl") in passed_over:
            ending = fingerprint(ending)
        return begun[key] if key in begun and not path.exists() else path

    return list(map(path_of, headers))


def count_reworded(headers: Sequence[Header], folder: Path) -> int:
    """How many of these runs are not begun in a folder that holds the same work with other prompts."""
    found = list(_namesakes(headers, folder))
    keys, work = {each.key for each in found if not each.reworded}, {each.key_without_wording for each in found}

    def is_reworded(header: Header) -> bool:
        as_before = header.model_copy(update={"settings": header.settings.model_copy(update=header.settings.assumed)})
        forms = {header.settings: header, as_before.settings: as_before}.values()
        return header.key not in keys and any(h.key_without_wording in work and h.key not in keys for h in forms)

    return sum(map(is_reworded, headers)) if found else 0


def count_earlier_imports(headers: Sequence[Header], folder: Path) -> int:
    """How many other runs of these tasks, methods and models the folder holds from a log of the same name."""
    keys, origins = {header.key for header in headers}, set(map(_origin, headers))
    return sum(each.origin in origins and each.key not in keys for each in _namesakes(headers, folder))


def _origin(header: Header) -> tuple[str, ...]:
    log = header.imported
    return (log.file, header.answerer.name, header.task.id, header.stem) if log else ()


def is_finished(path: Path) -> bool:
    """By the file's last event, so that thousands can be asked."""
    with suppress(OSError, ValueError), path.open("rb") as file:
        file.seek(max(file.seek(0, os.SEEK_END) - _TAIL_BYTES, 0))
        return not Finished.model_validate_json(file.read().rstrip().rpartition(b"\n")[2]).scope
    return False


def create_at(run: Run, path: Path) -> Path:
    """Write a run, unless the file exists."""
    if not path.exists():
        with claim(path, wait=True):
            if not path.exists():
                save_run(run, path)
    return path


def _namesakes(headers: Sequence[Header], folder: Path) -> Iterator[_Begun]:
    """The files whose names begin like those of these runs."""
    stems = {header.stem for header in headers}
    for name in sorted(os.listdir(folder), reverse=True) if folder.is_dir() else ():  # noqa: PTH208
        if name.endswith(".jsonl") and name.rpartition("-")[0] in stems:
            with suppress(OSError, InputError):  # a damaged file holds no work to go on with
                path = folder / name
                yield _begun(path.absolute(), path.stat().st_mtime_ns)._replace(path=path)


@lru_cache(maxsize=10_000)
def _begun(path: Path, modified: int) -> _Begun:
    with path.open("rb") as file:
        first, reworded = file.readline(), any(b'"wording"' in line for line in file)
    run = load_run(path) if reworded else parse_run(first, path.name)  # nearly always, the header tells all
    header = run.header
    return _Begun(path, header.key, header.key_without_wording, run.wording != header.wording, _origin(header))

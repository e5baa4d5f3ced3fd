"""Finding the same work in a folder of runs. Work that is begun there is named by its key, so it is begun once."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from htp_core import limits
from htp_core.errors import InputError
from htp_core.runs.header import Header
from htp_core.runs.reading import parse_run
from htp_core.runs.run import Run
from htp_core.runs.writing import claim, save_run


def locate(headers: Sequence[Header], folder: Path) -> list[Path]:
    """The file of each run: one that holds the same work under any name that we give, or else a new one."""
    keys = [header.key for header in headers]
    names = [f"{header.stem}-{key[:10]}.jsonl" for header, key in zip(headers, keys, strict=True)]
    others = {key: path for path, key, _ in _namesakes(headers, folder, set(names))}
    return [
        others[key] if key in others and not (folder / name).exists() else folder / name
        for key, name in zip(keys, names, strict=True)
    ]


def count_reworded(headers: Sequence[Header], folder: Path) -> int:
    """How many of these runs are not begun in a folder that holds the same work with other prompts."""
    found = list(_namesakes(headers, folder, set()))
    keys, work = {key for _, key, _ in found}, {without_wording for *_, without_wording in found}
    return sum(header.key_without_wording in work and header.key not in keys for header in headers) if found else 0


def create_at(run: Run, path: Path) -> Path:
    """Write a run, unless the file exists."""
    if not path.exists():
        with claim(path, wait=True):
            if not path.exists():
                save_run(run, path)
    return path


def _namesakes(headers: Sequence[Header], folder: Path, but: set[str]) -> Iterator[tuple[Path, str, str]]:
    """The files whose names begin like those of these runs, each with its key, and with its key without wording."""
    stems = {header.stem for header in headers}
    for name in sorted(os.listdir(folder), reverse=True) if folder.is_dir() else ():  # noqa: PTH208
        if name.endswith(".jsonl") and name.rpartition("-")[0] in stems and name not in but:
            with suppress(OSError, InputError):  # a damaged file holds no work to go on with
                path = folder / name
                yield path, *_keys(path.absolute(), path.stat().st_mtime_ns)


@lru_cache(maxsize=10_000)
def _keys(path: Path, modified: int) -> tuple[str, str]:
    with path.open("rb") as file:
        header = parse_run(file.readline(limits.FILE_BYTES), path.name).header
    return header.key, header.key_without_wording

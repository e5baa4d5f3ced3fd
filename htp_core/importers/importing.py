"""From files of any known format to run files in a folder."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from htp_core import limits
from htp_core.errors import InputError
from htp_core.experiments.launch import check_folder
from htp_core.files import Unusable, read_data, some_usable
from htp_core.importers import IMPORTERS
from htp_core.importers.importer import Given, Log
from htp_core.runs import Run
from htp_core.runs.writing import save_run


class UnknownFormat(InputError):
    def __init__(self, name: str) -> None:
        super().__init__(f"{name}: not a format that can be imported. The known ones are: {known_formats()}.")


def known_formats() -> str:
    return "; ".join(importer.title for importer in IMPORTERS.values())


def read_log(path: Path, given: Given) -> list[Run | Unusable]:
    """The runs in one file. Raises `InputError` if it holds none."""
    log = Log(path, read_data(path), given)
    name = next((name for name, importer in IMPORTERS.items() if importer.recognises(log)), None)
    if name is None:
        raise UnknownFormat(log.name)
    named = replace(log, format=name)
    vars(named)["rows"] = log.rows  # parsed once
    if not (runs := some_usable(list(IMPORTERS[name].read(named)))):
        raise InputError(f"{log.name}: it is in the format of {IMPORTERS[name].title}, but holds no run.")
    return runs


def store(run: Run, folder: Path) -> Run:
    """The run with its place in the folder. The same record again takes the same place."""
    path = folder / f"{run.header.stem}-{run.header.key[:10]}.jsonl"
    save_run(run, path)
    return replace(run, path=path)


def import_logs(paths: Sequence[Path], given: Given, folder: Path) -> Iterator[Run | Unusable]:
    """Each run once it is stored. A file that was found in a folder and has no known format was not `asked` for."""
    check_folder(folder)
    for path, named in _files(paths):
        try:
            runs = read_log(path, given)
        except InputError as error:
            unknown = isinstance(error, UnknownFormat) and not named
            yield Unusable(path.name, f"{path}: not a known format." if unknown else str(error), asked=not unknown)
            continue
        yield from (run if isinstance(run, Unusable) else store(run, folder) for run in runs)


def _files(paths: Sequence[Path]) -> list[tuple[Path, bool]]:
    files: dict[Path, bool] = {}
    for path in paths:
        inside = sorted(each for each in path.rglob("[!.]*") if each.is_file()) if path.is_dir() else None
        files |= {path: True} if inside is None else {each: False for each in inside if each not in files}
    if len(files) > limits.FILES:
        raise InputError(f"More files than the limit of {limits.FILES:,}.")
    return list(files.items())

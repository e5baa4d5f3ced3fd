"""From files of any known format to run files in a folder."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from htp_core import limits
from htp_core.errors import InputError
from htp_core.experiments.launch import check_folder
from htp_core.files import Unusable, read_data, some_usable, visible_files
from htp_core.importers import IMPORTERS
from htp_core.importers.importer import Given, Log
from htp_core.phrases import counted
from htp_core.runs import Header, Run
from htp_core.runs.folders import count_earlier_imports
from htp_core.runs.writing import save_run

_LOG_SUFFIXES = (".json", ".jsonl", ".txt", ".gz")


class NoLog(InputError):
    """The file can be read, and is something else."""


class BadFile(Unusable):
    """A whole file that the user named."""


def known_formats() -> str:
    return "; ".join(importer.title for importer in IMPORTERS.values())


def read_log(path: Path, given: Given) -> list[Run | Unusable]:
    """The runs in one file. Raises `InputError` if it holds none."""
    log = Log(path, read_data(path), given)
    if log.first.get("type") == "header":
        raise NoLog(f"{log.name}: this is a run of HTP Explorer already, and opens as it is.")
    name = next((name for name, importer in IMPORTERS.items() if importer.recognises(log)), None)
    if name is None:
        raise NoLog(f"{log.name}: not a format that can be imported. The known ones are: {known_formats()}.")
    named = replace(log, format=name)
    vars(named)["rows"] = log.rows  # parsed once
    if not (runs := some_usable(list(IMPORTERS[name].read(named)))):
        raise InputError(f"{log.name}: it is in the format of {IMPORTERS[name].title}, but holds no run.")
    return runs


def place_of(run: Run, folder: Path) -> Path:
    """The same record again takes the same place."""
    return folder / f"{run.header.stem}-{run.header.key[:10]}.jsonl"


def store(run: Run, folder: Path) -> Run:
    save_run(run, path := place_of(run, folder))
    return replace(run, path=path)


def on_earlier_imports(headers: Sequence[Header], folder: Path) -> list[str]:
    """A warning, if an edited log has left its earlier runs behind."""
    if not (count := count_earlier_imports(headers, folder)):
        return []
    return [
        f"The folder also holds {counted(count, 'run')} of the same tasks, from another import of a file of this name. "
        "Such runs may count as repeats. If that file was an earlier version, delete them on the Runs page."
    ]


def import_logs(paths: Sequence[Path], given: Given, folder: Path) -> Iterator[Run | Unusable]:
    """Each run once it is stored. A file that was found in a folder and has no known format was not `asked` for."""
    check_folder(folder)
    for path, named in _files(paths):
        try:
            runs = read_log(path, given)
        except InputError as error:
            asked = named or (path.name.lower().endswith(_LOG_SUFFIXES) and not isinstance(error, NoLog))
            yield BadFile(str(path), str(error)) if named else Unusable(str(path), str(error), asked)
            continue
        yield from (run if isinstance(run, Unusable) else store(run, folder) for run in runs)


def _files(paths: Sequence[Path]) -> list[tuple[Path, bool]]:
    files: dict[Path, bool] = {}
    for path in paths:
        inside = visible_files(path) if path.is_dir() else None
        files |= {path: True} if inside is None else {each: False for each in inside if each not in files}
    if len(files) > limits.FILES:
        raise InputError(f"More files than the limit of {limits.FILES:,}.")
    return list(files.items())

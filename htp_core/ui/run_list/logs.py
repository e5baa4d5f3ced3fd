"""Importing an uploaded log into the visitor's folder."""

import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from streamlit.runtime.uploaded_file_manager import UploadedFile

from htp_core.classroom import quotas
from htp_core.files import remarks_on, unpack_data, usable
from htp_core.importers import IMPORTERS
from htp_core.importers.importer import Given
from htp_core.importers.importing import on_earlier_imports, place_of, read_log, store
from htp_core.phrases import counted, listed
from htp_core.runs.writing import run_bytes
from htp_core.ui import references
from htp_core.ui.new_run.tasks import safe_name
from htp_core.ui.workspace import visitor


@dataclass(frozen=True)
class ImportedLog:
    reference: str
    kind: str
    """Those of its first run."""
    summary: str
    remarks: list[str]
    new_paths: frozenset[Path]
    """The runs that the folder did not hold before this upload."""


def import_upload(log: UploadedFile, tasks: UploadedFile | None, model: str, before: ImportedLog | None) -> ImportedLog:
    """`before` is the same upload with other tasks or another name, whose runs these replace."""
    folder = visitor().folder
    with tempfile.TemporaryDirectory() as temporary:
        given = Given(_on_disk(tasks, Path(temporary, "tasks")) if tasks else None, answered_by=model)
        records = read_log(_on_disk(log, Path(temporary, "log")), given)
    runs, earlier = usable(records), before.new_paths if before else frozenset()
    paths = frozenset(place_of(run, folder) for run in runs)
    new_paths = frozenset(path for path in paths if path in earlier or not path.exists())
    size = sum(len(run_bytes(run)) for run in runs) if visitor().in_class and not earlier else 0
    quotas.check_room(visitor(), len(new_paths) - len(earlier), size)
    for run in runs:
        store(run, folder)
    for path in earlier - paths:
        path.unlink(missing_ok=True)
    first = runs[0]
    assert first.header.imported
    outcomes = [f"{count:,} {status}" for status, count in Counter(run.status for run in runs).most_common()]
    who = listed(list(dict.fromkeys(run.answered_by for run in runs)))
    title = IMPORTERS[first.header.imported.format].title
    summary = f"{counted(len(runs), 'run')} from {title}, answered by {who}: {listed(outcomes)}."
    reference = references.of_file(place_of(first, folder))
    remarks = [*on_earlier_imports([run.header for run in runs], folder), *remarks_on(records)]
    return ImportedLog(reference, first.header.settings.kind, summary, remarks, new_paths)


def _on_disk(upload: UploadedFile, folder: Path) -> Path:
    unpack_data(upload.getvalue(), upload.name, quotas.unpacked_bytes(visitor()))
    folder.mkdir()
    (path := folder / safe_name(upload.name)).write_bytes(upload.getvalue())
    return path

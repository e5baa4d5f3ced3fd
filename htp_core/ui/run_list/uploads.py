"""Adding run files, logs and public sets to the visitor's folder."""

from dataclasses import replace
from pathlib import Path

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from htp_core.classroom import quotas
from htp_core.errors import InputError
from htp_core.files import unpack
from htp_core.importers.importing import known_formats
from htp_core.importers.sources import SOURCES
from htp_core.runs import KINDS, load_run, parse_run
from htp_core.runs.folders import create_at, locate
from htp_core.runs.reading import is_run_file
from htp_core.runs.writing import run_bytes
from htp_core.ui import references
from htp_core.ui.fetching import offer_fetch
from htp_core.ui.page import link, page_state, reporting
from htp_core.ui.run_list.logs import import_upload
from htp_core.ui.text import plain
from htp_core.ui.uploaded import checked
from htp_core.ui.workspace import visitor
from htp_core.views.payload import story_of

_MOST_REMARKS = 20


def offer_upload() -> None:
    megabytes = quotas.upload_megabytes(visitor())
    with st.popover("Upload", icon=":material/upload:"), st.container(width=440):
        uploads = st.file_uploader(
            "Run files, or other people's logs",
            accept_multiple_files=True,
            max_upload_size=megabytes,
            help=plain(f"A log is recognised by its content. The known formats are: {known_formats()}."),
        )
        refused, results = st.container(), st.container()
        with st.expander("What a log does not tell"):
            model = st.text_input("The model that made it", max_chars=100).strip()
            tasks = st.file_uploader("Its tasks, to check plans that come without them", max_upload_size=megabytes)
        for upload in uploads:
            with refused, reporting(), results:
                checked(upload, megabytes)
                if is_run_file(unpack(upload.getvalue(), upload.name, quotas.unpacked_bytes(visitor()))[0]):
                    _take_run(upload)
                else:
                    _take_log(upload, tasks and checked(tasks, megabytes), model)


def offer_public_sets() -> None:
    if not visitor().in_class:
        with st.popover("Fetch", icon=":material/cloud_download:"), st.container(width=480, gap="xsmall"):
            for name, source in SOURCES.items():
                offer_fetch(name)
                st.caption(plain(f"{source.about} {source.credit}"))


def _take_run(upload: UploadedFile) -> None:
    taken = page_state().setdefault("uploaded", {})
    if upload.file_id not in taken:
        taken[upload.file_id] = _keep(upload.getvalue(), upload.name)
    reference, kind, truncated = taken[upload.file_id]
    if _offer_link(upload.name, reference, kind) and truncated:
        st.warning(plain(f"{upload.name} is cut short. It is kept up to its last whole event."))


def _take_log(upload: UploadedFile, tasks: UploadedFile | None, model: str) -> None:
    """A log is imported again when its model or its tasks are changed."""
    taken, given = page_state().setdefault("imported", {}), (tasks and tasks.file_id, model)
    imported_with, log = taken.get(upload.file_id, (None, None))
    if imported_with != given:
        with st.spinner("Importing"):
            taken[upload.file_id] = given, (log := import_upload(upload, tasks, model, log))
    if _offer_link(upload.name, log.reference, log.kind):
        st.caption(plain(log.summary))
    if log.remarks:
        more = [f"And {len(log.remarks) - _MOST_REMARKS:,} more."] * (len(log.remarks) > _MOST_REMARKS)
        st.warning("\n\n".join(map(plain, [*log.remarks[:_MOST_REMARKS], *more])))


def _offer_link(name: str, reference: str, kind: str) -> bool:
    if is_stored := references.is_stored(reference):
        link(KINDS[kind].page, f":material/play_arrow: **{plain(f'Open {name}')}**", {"run": reference})
    else:
        st.caption(plain(f"{name} has been deleted. Upload it again to get it back."))
    return is_stored


def _keep(data: bytes, name: str) -> tuple[str, str, bool]:
    """Store an upload. Another run with the same id keeps its file, and this one gets the next name."""
    run = parse_run(data, name, most=quotas.unpacked_bytes(visitor()))
    story_of(replace(run, path=Path(name)))  # with a path, a contradiction in it is reported under the file's name
    quotas.check_room(visitor())
    folder, whole = visitor().folder, run_bytes(run)
    path = first = folder / run.header.file_name
    if _holds(same_work := locate([run.header], folder, even_reworded=True)[0], whole):
        path = same_work
    number = 1
    while path.exists() and not _holds(path, whole):
        number += 1
        path = first.with_stem(f"{first.stem}-{number}")
    create_at(run, path)
    return references.of_file(path), run.header.settings.kind, run.truncated


def _holds(path: Path, whole: bytes) -> bool:
    """The file is read as a run first, since an earlier format wrote the same run in other bytes."""
    try:
        return run_bytes(load_run(path)) == whole
    except InputError:
        return False

"""Adding run files to the visitor's folder."""

from dataclasses import replace
from pathlib import Path

import streamlit as st

from htp_core.classroom import quotas
from htp_core.errors import InputError
from htp_core.runs import KINDS, load_run, parse_run
from htp_core.runs.folders import create_at, locate
from htp_core.runs.writing import run_bytes
from htp_core.ui import references
from htp_core.ui.page import link, page_state, reporting
from htp_core.ui.text import plain
from htp_core.ui.workspace import visitor
from htp_core.views.payload import story_of


def offer_upload() -> None:
    with st.popover("Upload", icon=":material/upload:"), st.container(width=420):
        uploads = st.file_uploader(
            "Run files", accept_multiple_files=True, max_upload_size=quotas.upload_megabytes(visitor())
        )
        taken = page_state().setdefault("uploaded", {})
        for upload in uploads:
            with reporting():
                if upload.file_id not in taken:
                    taken[upload.file_id] = _keep(upload.getvalue(), upload.name)
                reference, kind, truncated = taken[upload.file_id]
                if not references.is_stored(reference):
                    st.caption(plain(f"{upload.name} has been deleted. Upload it again to get it back."))
                    continue
                link(KINDS[kind].page, plain(f"Open {upload.name}"), {"run": reference})
                if truncated:
                    st.warning(plain(f"{upload.name} is cut short. It is kept up to its last whole event."))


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

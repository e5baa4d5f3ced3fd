"""What a visitor has typed or uploaded and that has no place in an address. It outlasts leaving the page, and a reload.

It is held in the server's memory for some hours, and never written to disk. A model's key must not be put here.
"""

import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

import streamlit as st
from cachetools import TTLCache
from streamlit.runtime.uploaded_file_manager import UploadedFile

from htp_core import limits
from htp_core.classroom import quotas
from htp_core.errors import InputError
from htp_core.phrases import counted, shortened
from htp_core.ui.text import plain
from htp_core.ui.uploaded import checked, release
from htp_core.ui.workspace import visitor

Files = dict[str, bytes]

_SECONDS = 12 * 3600
_BYTES = 256 * limits.MEGABYTE
_MOST_FILES = 20


def _size(value: object) -> int:
    return 200 + (sum(map(len, value.values())) if isinstance(value, dict) else len(str(value)))


_drafts: TTLCache[tuple[Path, str], object] = TTLCache(_BYTES, _SECONDS, getsizeof=_size)
_lock = threading.Lock()


def drafted(key: str, default: object) -> dict[str, Any]:
    """The arguments that make a widget keep its value. It must be given no default of its own."""
    draft(key, default)
    return {"key": key, "persist_state": "session"}


def draft(key: str, default: object) -> Any:
    """The session's value under this key. A new session starts with the one that the visitor last had."""
    place = visitor().folder, key
    with _lock:
        last = _drafts.get(place, default)
    value = st.session_state.setdefault(key, last)
    if value != last:
        with _lock, suppress(ValueError):  # larger than the whole store
            _drafts[place] = value
    return value


def held_files(label: str, key: str, several: bool = False) -> Files:
    """An uploader whose files stay until they are removed. Streamlit's own drops them with the page."""
    files: Files = draft(key, {})
    turn = st.session_state.setdefault(f"{key} turn", 0)

    megabytes = quotas.upload_megabytes(visitor())

    def take() -> None:
        sent = st.session_state.get(f"{key} {turn}") or []
        held, refusals = st.session_state[key], []
        for upload in sent if isinstance(sent, list) else [sent]:
            try:
                held = _with(held if several else {}, checked(upload, megabytes))
            except InputError as error:
                refusals.append(str(error))
            release(upload)
        if sent:
            # A new key empties the uploader.
            st.session_state.update({key: held, f"{key} turn": turn + 1, f"{key} refusals": refusals})

    def remove(name: str) -> None:
        st.session_state[key] = {other: data for other, data in st.session_state[key].items() if other != name}

    is_full = len(files) >= _MOST_FILES
    st.file_uploader(
        label,
        accept_multiple_files=several,
        max_upload_size=megabytes,
        key=f"{key} {turn}",
        on_change=take,
        disabled=is_full,
    )
    for refusal in st.session_state.pop(f"{key} refusals", [])[:_MOST_FILES]:
        st.error(plain(refusal))
    if is_full:
        st.caption(f"It holds {counted(len(files), 'file')}. Remove some to add others.")
    for name in files:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.markdown(f":material/description: {plain(shortened(name, 60))}", width="stretch")
            st.button("Remove", key=f"remove {key} {name}", on_click=remove, args=(name,))
    return files


def _with(held: Files, upload: UploadedFile) -> Files:
    files, most = held | {upload.name: upload.getvalue()}, quotas.UPLOAD_MEGABYTES
    if visitor().in_class and sum(map(len, files.values())) > most * limits.MEGABYTE:
        raise InputError(
            f"{shortened(upload.name, 60)} was left out: in a classroom, these files may take {most} MB in all."
        )
    return files

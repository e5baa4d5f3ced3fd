"""What a visitor has typed or uploaded and that has no place in an address. It outlasts leaving the page, and a reload.

It is held in the server's memory for some hours, and never written to disk. A model's key must not be put here.
"""

import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

import streamlit as st
from cachetools import TTLCache

from htp_core import limits
from htp_core.classroom import quotas
from htp_core.phrases import counted, shortened
from htp_core.ui.text import plain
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

    def take() -> None:
        sent = st.session_state.get(f"{key} {turn}") or []
        new = {each.name: each.getvalue() for each in (sent if isinstance(sent, list) else [sent])}
        if new:
            st.session_state[key] = st.session_state[key] | new if several else new
            st.session_state[f"{key} turn"] = turn + 1  # a new key empties the uploader

    def remove(name: str) -> None:
        st.session_state[key] = {other: data for other, data in st.session_state[key].items() if other != name}

    is_full = len(files) >= _MOST_FILES
    megabytes = quotas.upload_megabytes(visitor())
    st.file_uploader(
        label,
        accept_multiple_files=several,
        max_upload_size=megabytes,
        key=f"{key} {turn}",
        on_change=take,
        disabled=is_full,
    )
    if is_full:
        st.caption(f"It holds {counted(len(files), 'file')}. Remove some to add others.")
    for name in files:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.markdown(f":material/description: {plain(shortened(name, 60))}", width="stretch")
            st.button("Remove", key=f"remove {key} {name}", on_click=remove, args=(name,))
    return files

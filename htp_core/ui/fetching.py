"""The button that downloads and imports a public set."""

from collections import Counter

import streamlit as st

from htp_core.files import Unusable
from htp_core.importers.sources import SOURCES
from htp_core.phrases import counted
from htp_core.ui.page import page_state, reporting
from htp_core.ui.text import plain
from htp_core.ui.workspace import visitor


def offer_fetch(name: str, label: str = "") -> None:
    """One of a class gets no button. Once the runs are in the host's folder, the page is drawn again."""
    source, told = SOURCES[name], page_state().setdefault("fetched", {})
    if visitor().in_class:
        st.caption(f"Only the host can download these runs, with `htp fetch {name}`.")
        return
    label = label or f"Get the {source.title} runs ({source.megabytes:g} MB)"
    hint = plain(f"Downloads from GitHub, and checks each file's sum. {source.credit}")
    if st.button(label, key=f"fetch_{name}", icon=":material/cloud_download:", help=hint):
        told.pop(name, None)
        with reporting():
            told[name] = _fetch(name)
        if name in told:
            st.rerun()
    if name in told:
        st.success(plain(told[name]))


def _fetch(name: str) -> str:
    from htp_core.importers.fetching import fetch

    bar = st.progress(0.0)
    try:
        results = fetch(name, visitor().folder, lambda doing, share: bar.progress(share, f"{doing}…"))
        unusable = Counter(isinstance(result, Unusable) for result in results)
    finally:
        bar.empty()
    left_out = f" {counted(unusable[True], 'record')} could not be read." if unusable[True] else ""
    return f"{counted(unusable[False], 'run')} imported.{left_out} {SOURCES[name].credit}"

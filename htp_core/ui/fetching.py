"""The button that downloads and imports a public set."""

import streamlit as st

from htp_core.classroom import fetches
from htp_core.importers.sources import SOURCES
from htp_core.phrases import counted
from htp_core.ui.text import plain
from htp_core.ui.workspace import visitor


def offer_fetch(name: str) -> None:
    """One of a class gets no button. Once the runs are in the host's folder, the page is drawn again."""
    source, folder = SOURCES[name], visitor().folder
    if visitor().in_class:
        st.caption(f"Only the host can download these runs, with `htp fetch {name}`.")
        return
    fetch = fetches.latest(name, folder)
    if fetch and not fetch.done.is_set():
        _follow(fetch)
        return
    st.button(
        f"Get the {source.title} runs ({source.megabytes:g} MB)",
        key=f"fetch_{name}",
        icon=":material/cloud_download:",
        help=plain(f"Downloads from GitHub, and checks each file's sum. {source.credit}"),
        on_click=fetches.start,
        args=(name, folder),
    )
    if fetch and fetch.problem:
        st.error(plain(fetch.problem))
    elif fetch:
        left_out = f" {counted(fetch.unusable, 'record')} could not be read." if fetch.unusable else ""
        st.success(plain(f"{counted(fetch.runs, 'run')} imported.{left_out} {source.credit}"))


@st.fragment(run_every=1)
def _follow(fetch: fetches.Fetch) -> None:
    if fetch.done.is_set():
        st.rerun()
    st.progress(fetch.share, f"{fetch.doing}…" + f" {counted(fetch.runs, 'run')} so far" * bool(fetch.runs))

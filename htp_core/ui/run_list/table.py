"""The filters and the table. On a narrow screen, the style sheet makes a card of each row."""

import math
from collections.abc import Sequence
from pathlib import Path

import streamlit as st

from htp_core.phrases import counted, shortened
from htp_core.runs import KINDS
from htp_core.ui import workspace
from htp_core.ui.choices import accepted, one_of
from htp_core.ui.page import link
from htp_core.ui.run_list.entries import EARLIER, Entry
from htp_core.ui.run_list.ticks import tick_box
from htp_core.ui.text import plain

STYLES = Path(__file__).with_name("run_list.css")
_PLACES = {"mine": "Mine", "shared": "Shared", "sample": "Samples"}
_ROWS_A_PAGE = 10
_HEADINGS = ("Task", "Method", "Answered by", "Result", "Calls", "Saved")
_RESULT = {
    "solved": ":green[✓ solved]",
    "failed": ":red[✕ failed]",
    "unchecked": "? unchecked",
    "running": ":blue[► running]",
}


def filtered(entries: Sequence[Entry]) -> tuple[list[Entry], str]:
    """Draws the filters. Gives the entries that pass them, and a text that differs for each setting of them."""
    places = [place for place in _PLACES if place in workspace.folders()]
    kept = one_of("whose", places, None)
    place = st.segmented_control("Whose", places, format_func=_PLACES.__getitem__, label_visibility="collapsed", **kept)
    passed = [entry for entry in entries if place in (None, entry.row["place"])]
    setting = [place]
    for name, field in (("task", "title"), ("answerer", "answerer"), ("result", "status")):
        values, label = sorted({getattr(entry, field) for entry in entries}), f"Any {name}"
        kept = one_of(name, values, None)
        if wanted := st.selectbox(label, values, None, placeholder=label, label_visibility="collapsed", **kept):
            passed = [entry for entry in passed if getattr(entry, field) == wanted]
        setting.append(wanted)
    search = st.text_input("Search", placeholder="Search", label_visibility="collapsed", **accepted("search", str, ""))
    words = search.casefold().split()
    return [entry for entry in passed if entry.has_words(words)] if words else passed, str([*setting, words])


def show_table(entries: Sequence[Entry], filters: str) -> Sequence[Entry]:
    """Draws one page of the entries, and gives those that are on it. Other `filters` start on the first page."""
    if not entries:
        st.info("No run matches. Clear a filter, start one under New run, or upload one.")
        return []
    table = st.container(key="run_rows", gap=None)
    pages = math.ceil(len(entries) / _ROWS_A_PAGE)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        kept = one_of("page", range(1, pages + 1), 1, scope=filters)
        first = (st.pagination(pages, **kept) - 1) * _ROWS_A_PAGE
        in_view = entries[first : first + _ROWS_A_PAGE]
        st.caption(counted(len(entries), "run"), width="content")
        if any(entry.place == EARLIER for entry in in_view):
            st.caption(
                "· An earlier sample has the first release's prompts, and was since recorded anew.", width="content"
            )
    with table:
        with st.container(key="run_headings"):
            for heading in _HEADINGS:
                st.caption(heading)
        for number, entry in enumerate(in_view):
            with st.container(key=f"run_row_{number}"):
                _show_row(entry)
    return in_view


def _show_row(entry: Entry) -> None:
    tick_box(entry)
    shown = [entry.parent, entry.reference] if entry.parent else entry.reference
    query = {"run": shown} | ({"pane": "2"} if entry.parent and entry.wish else {})  # a phone shows one pane
    link(KINDS[str(entry.row["kind"])].page, f":blue[**{plain(shortened(entry.name, 64))}**]", query)
    st.markdown(plain(f"{entry.method}\n“{shortened(entry.wish, 60)}”" if entry.wish else entry.method))
    st.markdown(plain(shortened(entry.answerer, 44)))
    st.markdown(_RESULT.get(entry.status, f"… {entry.status}"))
    st.markdown(entry.calls)
    st.caption(f"{entry.origin}, {entry.date}")

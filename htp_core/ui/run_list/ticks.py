"""Ticking runs, and opening, downloading or deleting them. Ticks outlast a search, but not the page."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import streamlit as st

from htp_core.classroom import jobs
from htp_core.errors import InputError, RunStopped
from htp_core.phrases import counted, listed, shortened
from htp_core.runs import KINDS, fingerprint
from htp_core.runs.writing import claim
from htp_core.ui import references, viewer
from htp_core.ui.page import page_state, reporting
from htp_core.ui.run_list.entries import Entry
from htp_core.ui.text import plain
from htp_core.ui.workspace import visitor
from htp_core.views.payload import MOST_PANES

_MOST_NAMED = 20


def tick_box(entry: Entry) -> None:
    key = f"tick {entry.reference}"

    def note() -> None:
        others = [each for each in _ticked() if each != entry.reference]
        page_state().update(ticked=[*others, entry.reference] if st.session_state[key] else others, outcome="")

    st.session_state[key] = entry.reference in _ticked()
    st.checkbox(plain(f"Choose {_named(entry)}"), key=key, label_visibility="collapsed", on_change=note)


def show_actions(entries: Sequence[Entry], passed: Sequence[Entry], in_view: Sequence[Entry]) -> None:
    """For the ticked ones among the entries. `passed` are those that the filters let through."""
    by_reference = {entry.reference: entry for entry in entries}
    ticked = [by_reference[each] for each in _ticked() if each in by_reference]
    if not ticked and not page_state().get("outcome"):
        st.caption("Click a task to play it. Tick runs to compare, download or delete them.")
        return
    with st.container(key="action_bar", gap="xsmall"), reporting():
        if not ticked:
            st.info(plain(page_state().pop("outcome")))
            return
        not_shown, not_deleted = _why_not_shown(ticked), _why_not_deleted(ticked)
        unseen = [_named(entry) for entry in ticked if entry not in in_view]
        remarks = [f"Ticked, but not on this page: {listed(unseen, 3)}." if unseen else "", not_shown, not_deleted]
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            if st.button("Open side by side" if len(ticked) > 1 else "Open", type="primary", disabled=bool(not_shown)):
                viewer.open_runs([entry.reference for entry in ticked])
            if not not_shown:
                _offer_downloads(ticked)
            if not not_deleted:
                _offer_delete(ticked)
            own = [entry.reference for entry in passed if entry.place == "mine"]
            if len(own) > MOST_PANES and not set(own) <= set(_ticked()):
                st.button(f"Tick all {len(own):,} of mine", on_click=page_state().update, kwargs={"ticked": own})
            st.button(f"Untick {len(ticked):,}", on_click=page_state().update, kwargs={"ticked": []})
            if any(remarks):
                st.container(key="tick_remarks").caption(plain(" ".join(filter(None, remarks))))


def _ticked() -> list[str]:
    return list(page_state().get("ticked", ()))


def _named(entry: Entry) -> str:
    return f"{shortened(entry.name, 40)} ({entry.method})"


def _why_not_shown(ticked: Sequence[Entry]) -> str:
    if len(ticked) > MOST_PANES:
        return f"At most {MOST_PANES} runs open or download together."
    nouns = list(dict.fromkeys(f"{KINDS[str(entry.row['kind'])].noun}s" for entry in ticked))
    return f"{listed(nouns).capitalize()} cannot be shown side by side." if len(nouns) > 1 else ""


def _offer_downloads(ticked: Sequence[Entry]) -> None:
    """A run that cannot be opened must not keep Delete from being drawn."""
    try:
        viewer.save_menu([references.load(entry.reference) for entry in ticked])
    except (InputError, RunStopped):
        for entry in (each for each in ticked if references.is_stored(each.reference)):
            offer_file(references.path_of(entry.reference), plain(f"Download {_named(entry)}"))


def offer_file(path: Path, label: str) -> None:
    st.download_button(label, path.read_bytes, path.name, key=f"download {fingerprint(str(path))}", on_click="ignore")


def _why_not_deleted(ticked: Sequence[Entry]) -> str:
    paths = [references.path_of(entry.reference) for entry in ticked]
    if not all(map(visitor().owns, paths)):
        return "Only your own runs can be deleted."
    return "A run must be stopped before it is deleted." if any(map(jobs.is_running, paths)) else ""


def _offer_delete(ticked: Sequence[Entry]) -> None:
    """The button's key holds the runs that are named above it, so a click never deletes others."""
    with st.popover("Delete"), st.container(width=440):
        with st.container(key="to_delete"):
            lines = [f"{_named(e)}, {shortened(e.answerer, 44)}, {e.date}" for e in ticked[:_MOST_NAMED]]
            rest = Counter(f"{e.origin}, by {shortened(e.answerer, 44)}" for e in ticked[_MOST_NAMED:])
            lines += [f"{count:,} more: {which}" for which, count in rest.items()]
            st.markdown("\n".join(f"- {plain(line)}" for line in lines))
        label, key = (
            f"Delete {counted(len(ticked), 'run')} for good",
            f"delete {fingerprint([e.reference for e in ticked])}",
        )
        st.button(label, type="primary", key=key, on_click=_delete, args=(ticked,))


def _delete(entries: Sequence[Entry]) -> None:
    state, deleted, problems = page_state(), [], []
    for entry in (each for each in entries if references.is_stored(each.reference)):
        try:
            delete_file(references.path_of(entry.reference))
            deleted.append(_named(entry))
        except (InputError, RunStopped, OSError) as error:
            problems.append(f"{_named(entry)} was not deleted: {getattr(error, 'strerror', error)}")
    state["ticked"] = []
    if deleted or problems:
        state["outcome"] = " ".join([f"Deleted {listed(deleted, 3)}."] * bool(deleted) + problems[:3])


def delete_file(path: Path) -> None:
    with claim(path):
        path.unlink(missing_ok=True)

"""The list of runs: filtering it, choosing from it, and adding to it."""

import math
from collections.abc import Sequence
from pathlib import Path

import streamlit as st

from htp_core.analysis.rows import settings_of
from htp_core.classroom import jobs, quotas
from htp_core.errors import InputError
from htp_core.phrases import counted, shortened
from htp_core.runs import KINDS, Row, load_run, parse_run
from htp_core.runs.folders import create_at, locate
from htp_core.runs.writing import claim, run_bytes
from htp_core.ui import references, viewer, workspace
from htp_core.ui.page import link, reporting
from htp_core.ui.text import plain
from htp_core.ui.workspace import visitor
from htp_core.views.payload import MOST_PANES, story_of

PLACES = {"mine": "Mine", "shared": "Shared", "sample": "Samples"}
_ROWS_A_PAGE = 10
_COLUMNS = (0.5, 4, 5.2, 5.2, 2, 1.1, 1.9)
_RESULT = {"solved": ":green[✓ solved]", "failed": ":red[✕ failed]", "unchecked": "? unchecked"}
_SEARCHED = ("domain", "task", "label", "answered_by", "path", "source", "difficulty", "status")


def filtered(rows: Sequence[Row]) -> list[Row]:
    """The filters, for a horizontal container, and the rows that pass them: the visitor's own first, newest on top."""
    places = [place for place in PLACES if place in workspace.folders()]
    place = st.segmented_control("Whose", places, format_func=PLACES.__getitem__, label_visibility="collapsed")
    wanted = {"place": place}
    for column, name, width in (
        ("domain", "Any task", 160),
        ("answered_by", "Any answerer", 230),
        ("status", "Any result", 150),
    ):
        values = sorted({str(row[column]) for row in rows})
        wanted[column] = st.selectbox(name, values, None, placeholder=name, label_visibility="collapsed", width=width)
    words = st.text_input("Search", placeholder="Search", label_visibility="collapsed").casefold().split()
    kept = [row for row in rows if all(value in (None, row[column]) for column, value in wanted.items())]
    if words:
        kept = [
            row for row in kept if all(word in " ".join(str(row[c]) for c in _SEARCHED).casefold() for word in words)
        ]
    kept.sort(key=lambda row: str(row["created"]), reverse=True)
    return sorted(kept, key=lambda row: places.index(str(row["place"])))


def show_rows(rows: Sequence[Row], everything: Sequence[Row]) -> None:
    if not rows:
        st.info("No run matches. Clear a filter, start one under New run, or upload one.")
        return
    table, foot = st.container(key="run_rows", gap=None), st.container(horizontal=True, vertical_alignment="center")
    pages = math.ceil(len(rows) / _ROWS_A_PAGE)
    first = (foot.pagination(pages, key=f"page of {pages}") - 1) * _ROWS_A_PAGE
    foot.caption(counted(len(rows), "run"), width="content")
    parents = {row["id"]: str(row["reference"]) for row in everything}
    with table:
        for column, name in zip(
            st.columns(_COLUMNS), ("", "Task", "Method", "Answered by", "Result", "Calls", "Where"), strict=True
        ):
            column.caption(name)
        for row in rows[first : first + _ROWS_A_PAGE]:
            _show_row(row, parents.get(row["parent"]))
    with foot, reporting():
        _act_on_ticked([each for each in _ticked() if _exists(each)])


def offer_upload() -> None:
    with st.popover("Upload", icon=":material/upload:"), st.container(width=420):
        uploads = st.file_uploader(
            "Run files", accept_multiple_files=True, max_upload_size=quotas.upload_megabytes(visitor())
        )
        taken = st.session_state.setdefault("uploaded", {})
        for upload in uploads:
            with reporting():
                if upload.file_id not in taken:
                    taken[upload.file_id] = _keep(upload.getvalue(), upload.name)
                reference, kind, truncated = taken[upload.file_id]
                link(KINDS[kind].page, plain(f"Open {upload.name}"), {"run": reference})
                if truncated:
                    st.warning(plain(f"{upload.name} is cut short. It is kept up to its last whole event."))


def _keep(data: bytes, name: str) -> tuple[str, str, bool]:
    """Store an upload. Another run with the same id keeps its file, and this one gets the next name."""
    run = parse_run(data, name, most=quotas.unpacked_bytes(visitor()))
    story_of(run)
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


def _ticked() -> list[str]:
    ticked: list[str] = st.session_state.setdefault("ticked", [])
    return ticked


def _exists(reference: str) -> bool:
    try:
        return references.path_of(reference).is_file()
    except InputError:
        return False


def _show_row(row: Row, parent: str | None) -> None:
    reference, ticked = str(row["reference"]), _ticked()
    name = shortened(f"{row['domain']} {row['task']}", 34)
    tick, task, method, who, result, calls, where = st.columns(_COLUMNS, vertical_alignment="center")
    st.session_state[f"tick {reference}"] = reference in ticked
    tick.checkbox(
        plain(f"Choose {name}, {row['label']}"),
        key=f"tick {reference}",
        label_visibility="collapsed",
        on_change=ticked.remove if reference in ticked else ticked.append,
        args=(reference,),
    )
    with task:
        link(
            KINDS[str(row["kind"])].page,
            f":primary[**{plain(name)}**]",
            {"run": [parent, reference] if parent else reference},
        )
    method.markdown(plain(f"{'Fork: ' if row['fork'] else ''}{_method(row)}"))
    who.markdown(plain(shortened(str(row["answered_by"]), 44)))
    result.markdown(_RESULT.get(str(row["status"]), "… cut short" if row["truncated"] else f"… {row['status']}"))
    calls.markdown(str(row["api_calls"]))
    where.markdown(str(row["created"])[:10] if row["place"] == "mine" else str(row["place"]))


def _method(row: Row) -> str:
    settings = settings_of(row)
    aids = {True: ", with aids", False: ", without aids", None: ""}
    return settings.pane_title + aids[getattr(settings, "aids", None)]


def _act_on_ticked(ticked: Sequence[str]) -> None:
    st.space("stretch")
    if not ticked:
        st.caption("Click a task to play it. Tick runs to compare, download or export them.", width="content")
        return
    if st.button("Open side by side" if len(ticked) > 1 else "Open", type="primary", disabled=len(ticked) > MOST_PANES):
        viewer.open_runs(ticked)
    if len(ticked) <= MOST_PANES:
        viewer.save_menu([references.load(each) for each in ticked])
    paths = [references.path_of(each) for each in ticked]
    if all(map(visitor().owns, paths)) and not any(map(jobs.is_running, paths)):
        with st.popover("Delete"):
            if st.button(f"Delete {counted(len(paths), 'run')} for good"):
                for path in paths:
                    with claim(path):
                        path.unlink(missing_ok=True)
                _ticked().clear()
                st.rerun()
    st.button(f"Untick {len(ticked)}", on_click=_ticked().clear)

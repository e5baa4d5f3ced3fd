"""How a page lays out a finding and its chart, shows a table, and offers what can be saved."""

import re
from collections.abc import Callable, Mapping, Sequence
from html import escape
from itertools import groupby, zip_longest
from pathlib import Path
from typing import Any, Literal

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from htp_core.analysis.notes import noted
from htp_core.analysis.rows import to_csv
from htp_core.analysis.sets import ResultSet
from htp_core.analysis.tables import PAPERS, Table
from htp_core.ui.page import link
from htp_core.ui.results.address import Address
from htp_core.ui.results.chart import offer_pictures
from htp_core.ui.text import plain
from htp_core.views.results.view import View, domain_title, runs_of

_FEW_COLUMNS = 4
"""A table with more is shown on a phone as a card for each row."""


def use_styles() -> None:
    st.html(Path(__file__).with_name("results.css"))


def lay_out() -> tuple[DeltaGenerator, DeltaGenerator, DeltaGenerator]:
    """Room for a headline, under it for a chart, and for a panel beside the chart or below it."""
    finding = st.container(key="finding")
    with st.container(horizontal=True, key="analysis"):
        plot = st.container(key="plot", gap="xxsmall")
        return finding, plot, st.container(key="panel", border=True, gap="xsmall")


def player_link(
    label: str,
    results: ResultSet[Any],
    references: Sequence[str],
    key: str = "watch",
    step: int | None = None,
    width: Literal["stretch", "content"] = "stretch",
) -> None:
    """A link names the very runs that were on show, and Back from it returns to the page's address."""
    with st.container(key=key, width=width):
        query = {"run": references} | ({} if step is None else {"step": [str(step)]})
        link(results.kind.page, f":material/play_arrow: {plain(label)}", query)


def show_table(table: Table) -> None:
    if not table.rows:
        return
    table = table.footnoted()
    if table.title:
        st.markdown(f"##### {plain(table.title)}")
    headings = table.headings
    head = "".join(f"<th>{escape(heading)}</th>" for heading in headings)
    bodies = ""
    for group, pairs in groupby(zip_longest(table.rows, table.groups), key=lambda pair: pair[1]):
        title = (
            f'<tr class="group"><th colspan="{len(headings)}" scope="rowgroup">{escape(group)}</th></tr>'
            if group
            else ""
        )
        lines = "".join(_line(row, headings) for row, _ in pairs)
        bodies += f'<tbody class="{"published" if group and group.startswith(PAPERS) else ""}">{title}{lines}</tbody>'
    look = "grouped" if table.groups else "cards" if len(headings) > _FEW_COLUMNS else ""
    st.html(f'<table class="figures {look}"><thead><tr>{head}</tr></thead>{bodies}</table>')
    if table.note:
        st.caption(plain(table.note))


def _line(row: Mapping[str, str], headings: Sequence[str]) -> str:
    cells = "".join(f'<td data-heading="{escape(each)}">{escape(row.get(each, ""))}</td>' for each in headings)
    return f"<tr>{cells}</tr>"


def only_common(address: Address) -> bool:
    """What `offer_common` is set to. A view needs that before the switch can be drawn."""
    return address.one("tasks", "a choice of tasks", ("common", "all")) == "common"


def offer_common(address: Address, view: View, is_on: bool) -> None:
    if view.common:
        about = "These did not all run the same tasks. Only figures on the same tasks can be compared."
        shown = address.widget("tasks", is_on, lambda on: {"tasks": None if on else "all"})
        st.toggle(f"Only the {view.common} in common", help=about, **shown)


def offer_downloads(
    view: View,
    results: ResultSet[Any],
    tab: str,
    prefix: str,
    every_run: Callable[[], pd.DataFrame],
    every_name: str,
    more: Mapping[str, Callable[[], str]] | None = None,
) -> None:
    """`prefix` begins the names of the view's CSV files. `more` are further files, by their titles."""
    name, noun = _file_name(prefix, tab), "count" if results.is_counted else "run"
    with st.popover("Save", icon=":material/download:", key="save"), st.container(key="downloads", gap="xsmall"):
        if view.figure:
            picture = _file_name(results.domain, tab, results.first["answered_by"])
            offer_pictures(picture, f"{domain_title(results)}: {tab}", view.headline, view.full_caption)
        files = {f"Every {noun} of these results": (lambda: to_csv(every_run()), every_name)}
        if view.variants:
            own = {"The figures of this view": (view.table_csv, f"{name}.csv")}
            files = own | {f"The {noun}s behind them": (view.runs_csv, f"{name}-{noun}s.csv")} | files
        files |= {title: (data, _file_name(title.replace("'", "")) + ".csv") for title, data in (more or {}).items()}
        for label, (data, file_name) in files.items():
            st.download_button(f"{label}, as CSV", data, file_name, on_click="ignore", width="stretch")


def noted_runs(results: ResultSet[Any]) -> pd.DataFrame:
    return runs_of([noted(results, each) for each in results.variants]).sort_index()


def offer_remarks(remarks: Sequence[str]) -> None:
    if remarks:
        with st.popover("Left out", icon=":material/info:", key="remarks"):
            st.markdown("\n\n".join(map(plain, remarks)))


def _file_name(*parts: str) -> str:
    return re.sub(r"\W+", "-", " ".join(parts).lower())[:100].strip("-")

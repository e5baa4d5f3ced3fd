"""The page's layout: what to look at on top, the chart beside its controls, and the numbers below."""

from pathlib import Path

import pandas as pd
import streamlit as st

from htp_core.errors import InputError
from htp_core.experiments.plans.sets import PlanSet
from htp_core.experiments.plans.tables import Table
from htp_core.experiments.results import to_csv
from htp_core.ui.benchmarks import comparisons, trends
from htp_core.ui.benchmarks.analysis import Analysis
from htp_core.ui.benchmarks.behind import runs_behind
from htp_core.ui.benchmarks.sources import benchmarks, sources
from htp_core.ui.results import chart
from htp_core.ui.text import plain

ANALYSES = {
    "Methods": comparisons.methods,
    "Difficulty": trends.difficulty,
    "Ablations": comparisons.ablations,
    "Pruning": trends.pruning,
    "Cost": comparisons.cost,
}
_FIRST_DOMAIN = "trip"
"""Its rule-based results vary the most, so it has the most to show."""


def show() -> None:
    st.html(Path(__file__).with_name("screen.css"))
    toolbar = st.container(horizontal=True, vertical_alignment="center")
    with toolbar:
        view, domain = _pick_view(), _pick_domain()
        found = sources(domain)
        if not found.sets:
            raise InputError(f"There are no results yet. Make some with: htp plan {domain} --count 20")
        title = st.selectbox("Results", found.sets, label_visibility="collapsed")
    results = found.sets[title]

    headline = st.container(key="takeaway")
    main, side = st.columns([3, 1.08])
    controls = side.container(key="controls", border=True, gap="xsmall")
    with controls:
        analysis = ANALYSES[view](results, [other for other in found.sets.values() if other is not results])
    headline.markdown(plain(analysis.takeaway))
    if analysis.cells:
        with main:
            # A click is forgotten when the cells change, since its number would then mean another.
            scope = hash((title, domain, *((cell.title, cell.group.beam) for cell in analysis.cells)))
            clicked = chart(analysis.figure, f"chart {view} {scope}", clickable=True)
            st.caption(plain(f"{analysis.caption} {found.left_out}"))
        with controls:
            runs_behind(analysis.cells, int(clicked[0]) if clicked else 0)
    with toolbar:
        _downloads(results, analysis, view)
    _details(analysis)


def _pick_view() -> str:
    return st.segmented_control(
        "Analysis",
        list(ANALYSES),
        default=next(iter(ANALYSES)),
        required=True,
        key="view",
        bind="query-params",
        label_visibility="collapsed",
    )


def _pick_domain() -> str:
    by_title = benchmarks()
    title = st.selectbox(
        "Benchmark",
        by_title,
        index=list(by_title.values()).index(_FIRST_DOMAIN),
        key="benchmark",
        bind="query-params",
        label_visibility="collapsed",
        width=230,
    )
    return by_title[title]


def _downloads(results: PlanSet, analysis: Analysis, view: str) -> None:
    with st.popover("CSV", icon=":material/download:"):
        name = f"{results.domain}-runs.csv"
        st.download_button("Every run of these results", lambda: to_csv(results.rows), name, on_click="ignore")
        for table in analysis.tables[:1]:
            frame = pd.DataFrame(table.rows, columns=list(table.columns))
            text = to_csv(frame.assign(**{"Answered by": results.who, "Tasks": results.tasks}))
            st.download_button(
                "The table below the chart", text, f"{results.domain}-{view.lower()}.csv", on_click="ignore"
            )


def _details(analysis: Analysis) -> None:
    st.markdown("#### Run this with your own model")
    if analysis.gaps:
        st.markdown(plain("\n".join(analysis.gaps)))
    st.code(analysis.command, language=None, wrap_lines=True)
    st.caption(
        "Put a model's name for MODEL, and add `--tasks FILE` for a benchmark's own tasks. "
        "The runs then appear in the list of results."
    )
    for table in analysis.tables:
        _table(table)


def _table(table: Table) -> None:
    if table.rows:
        st.markdown(f"#### {plain(table.title)}")
        rows = [list(map(plain, row)) for row in table.rows]
        st.table(pd.DataFrame(rows, columns=list(map(plain, table.columns))), border="horizontal", hide_index=True)
        st.caption(plain(table.note))

"""The page's layout: what to look at on top, the chart beside its controls, and the numbers below."""

from pathlib import Path

import pandas as pd
import streamlit as st

from htp_core.analysis.methods import PlanSet
from htp_core.analysis.rows import to_csv
from htp_core.domains import DOMAINS
from htp_core.errors import InputError
from htp_core.ui.benchmarks import comparisons, trends
from htp_core.ui.benchmarks.analysis import Analysis
from htp_core.ui.benchmarks.drilldown import runs_behind
from htp_core.ui.results.display import chart, offer_remarks, show_table, use_styles
from htp_core.ui.results.sources import sources
from htp_core.ui.text import plain

ANALYSES = {
    "Methods": comparisons.baselines,
    "Difficulty": trends.difficulty,
    "Ablations": comparisons.without_modules,
    "Pruning": trends.pruning,
    "Cost": comparisons.cost,
}
_FIRST_DOMAIN = "trip"
"""Its rule-based results vary the most, so it has the most to show."""


def show() -> None:
    st.html(Path(__file__).with_name("screen.css"))
    use_styles()
    toolbar = st.container(horizontal=True, vertical_alignment="center")
    with toolbar:
        view, domain = _pick_view(), _pick_domain()
        found = sources("plan", domain)
        if not found.sets:
            raise InputError(f"There are no results yet. Make some with: htp plan {domain} --count 20")
        key = found.pick(lambda each: f"{each.who}, {each.source}", memory=f"picked {domain}")
        offer_remarks(found.remarks)
    results = found.sets[key]

    headline = st.container(key="finding")
    main, side = st.columns([3, 1.08])
    controls = side.container(key="controls", border=True, gap="xsmall")
    with controls:
        analysis = ANALYSES[view](results, [other for other in found.sets.values() if other is not results])
    headline.markdown(plain(analysis.finding))
    if analysis.cells:
        with main:
            # A click is forgotten when the cells change, since its number would then mean another.
            scope = hash((key, domain, *((cell.title, cell.variant.settings.beam) for cell in analysis.cells)))
            clicked = chart(analysis.figure, f"chart {view} {scope}")
            st.caption(plain(analysis.caption))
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
    by_title = {domain.title: name for name, domain in DOMAINS.items() if domain.benchmark}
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
            frame = pd.DataFrame(table.rows)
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
        show_table(table)

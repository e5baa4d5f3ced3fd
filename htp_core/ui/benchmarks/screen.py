"""The page's layout: what to look at on top, the chart beside its controls, and the numbers below."""

from dataclasses import replace
from pathlib import Path

import streamlit as st

from htp_core.domains import DOMAINS
from htp_core.errors import InputError
from htp_core.ui.benchmarks.analysis import ANALYSES, Analysis
from htp_core.ui.benchmarks.drilldown import runs_behind
from htp_core.ui.results.display import (
    chart,
    noted_runs,
    offer_common,
    offer_downloads,
    offer_remarks,
    only_common,
    show_table,
    use_styles,
)
from htp_core.ui.results.sources import sources
from htp_core.ui.text import plain
from htp_core.views.results.plan_choice import PlanChoice

_FIRST_DOMAIN = "trip"
"""Its rule-based results vary the most, so it has the most to show."""


def show() -> None:
    st.html(Path(__file__).with_name("screen.css"))
    use_styles()
    toolbar = st.container(horizontal=True, vertical_alignment="center")
    with toolbar:
        tab, domain = _pick_view(), _pick_domain()
        found = sources("plan", domain)
        if not found.sets:
            raise InputError(f"There are no results yet. Make some with: htp plan {domain} --count 20")
        key = found.pick(lambda each: ", ".join([each.who, each.source, *each.terms]), memory=f"picked {domain}")
        offer_remarks(found.remarks)
    results = found.sets[key]

    headline = st.container(key="finding")
    main, side = st.columns([3, 1.08])
    controls = side.container(key="controls", border=True, gap="xsmall")
    others = [other for other in found.sets.values() if other is not results]
    with controls:
        analysis = ANALYSES[tab](PlanChoice(results, others, only_common(key)))
        view = analysis.view
        offer_common(view, key)
    headline.markdown(plain(view.headline))
    if view.figure and view.cells:
        with main:
            # A click is forgotten when the cells change, since its number would then mean another.
            scope = hash((key, domain, *((cell.title, cell.variant.settings.beam) for cell in view.cells)))
            clicked = chart(view.figure, f"chart {tab} {scope}")
            st.caption(plain(view.full_caption))
        with controls:
            runs_behind(view.cells, int(clicked[0]) if clicked else 0)
    with toolbar:
        offer_downloads(view, f"{domain}-{tab.lower()}", lambda: noted_runs(results), f"{domain}-runs.csv")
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


def _details(analysis: Analysis) -> None:
    st.markdown("#### Run this with your own model")
    if analysis.gaps:
        st.markdown(plain("\n".join(analysis.gaps)))
    st.code(analysis.command, language=None, wrap_lines=True)
    st.caption(
        "Put a model's name for MODEL, and add `--tasks FILE` for a benchmark's own tasks. "
        "The runs then appear in the list of results."
    )
    for part in analysis.view.parts:
        table = part.table.remarking(part.selection.remark)
        show_table(replace(table, title=f"{part.selection.results.origin} · {table.title}"))
    for table in analysis.published:
        show_table(table)

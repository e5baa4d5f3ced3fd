"""The page's layout: what to look at on top, the chart beside its controls, and the numbers below."""

from dataclasses import replace
from pathlib import Path

import streamlit as st

from htp_core.domains import DOMAINS
from htp_core.errors import InputError
from htp_core.ui.benchmarks.analysis import ANALYSES, Analysis
from htp_core.ui.benchmarks.drilldown import runs_behind
from htp_core.ui.results.address import Address
from htp_core.ui.results.chart import chart, frame
from htp_core.ui.results.display import (
    lay_out,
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
_IN_ADDRESS = (
    ("benchmark",),
    ("results",),
    ("view", "tasks", "search", "paper", "reach", "measure", "input_price", "output_price"),
    ("runs",),
    ("task",),
    ("beside",),
)


def show() -> None:
    st.html(Path(__file__).with_name("screen.css"))
    use_styles()
    address = Address("Benchmarks", _IN_ADDRESS, lasting=("view", "measure", "input_price", "output_price"))
    toolbar = st.container(key="results_bar", horizontal=True, vertical_alignment="center")
    with toolbar:
        tab, domain = _pick_view(address), _pick_domain(address)
        found = sources("plan", domain)
        if not found.sets:
            raise InputError(f"There are no results yet. Make some with: htp plan {domain} --count 20")
        results = found.pick(address, lambda each: ", ".join([each.who, each.source, *each.terms]))
        offer_remarks(found.remarks)

    finding, plot, panel = lay_out()
    others = [other for other in found.sets.values() if other is not results]
    choice = PlanChoice(results, others, only_common(address), frame=frame())
    with panel:
        analysis = ANALYSES[tab](address, choice)
        view = analysis.view
        offer_common(address, view, choice.only_common)
    finding.markdown(plain(view.headline))
    if view.figure and view.cells:
        with plot:
            chart(view.figure, lambda point: address.change({"runs": view.cells[int(point[0])].title}))
            st.caption(plain(view.full_caption))
        with panel:
            runs_behind(address, results, view.cells)
    with toolbar:
        shown = view if view.cells else replace(view, figure=None)
        offer_downloads(shown, results, tab, domain, lambda: noted_runs(results), f"{domain}-runs.csv")
    _details(analysis)


def _pick_view(address: Address) -> str:
    tab = address.one("view", "a tab", ANALYSES)
    shown = address.widget("view", tab)
    st.segmented_control("Analysis", list(ANALYSES), required=True, label_visibility="collapsed", **shown)
    return tab


def _pick_domain(address: Address) -> str:
    """Going back to a benchmark brings back the results that were chosen for it."""
    by_title = {domain.title: name for name, domain in DOMAINS.items() if domain.benchmark}
    title = address.one("benchmark", "a benchmark", by_title, usual=DOMAINS[_FIRST_DOMAIN].title)
    chosen = st.session_state.setdefault("results by benchmark", {})
    chosen[title] = address.get("results")
    address.select(
        "Benchmark",
        "benchmark",
        {title: title for title in by_title},
        title,
        lambda new: {"benchmark": new, "results": chosen.get(new)},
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

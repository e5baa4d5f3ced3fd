"""The page's layout: what to look at on top, the chart beside its controls, and the numbers below."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st

from htp_core.analysis.beside_paper import NO_REPLICATION, TABLE_1_DOMAINS, TO_FILL, BesidePaper, can_stand_beside
from htp_core.analysis.flips import flip_tables
from htp_core.analysis.index import Listing
from htp_core.analysis.methods import PlanSet
from htp_core.analysis.models import twin_of
from htp_core.analysis.public import REPLIES, counts_behind
from htp_core.analysis.shipped import SHIPPED
from htp_core.domains import DOMAINS
from htp_core.domains.verdicts import OWN_DOMAIN
from htp_core.errors import InputError
from htp_core.experiments.tasks import generating_domains
from htp_core.ui.benchmarks.analysis import (
    ANALYSES,
    FAILURES,
    METHODS,
    MODELS,
    TRADE_OFF,
    VARIANTS,
    Analysis,
    failing,
    own_command,
    variant_command,
)
from htp_core.ui.benchmarks.drilldown import opened_by, runs_behind
from htp_core.ui.benchmarks.flipped import pick_pair, show_flipped
from htp_core.ui.benchmarks.offered import PUBLIC_NAME, Offer, benchmarks, offer_runs, plan_sources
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
from htp_core.ui.results.failures import FAILURE_CHOICES, Room, show_failures
from htp_core.ui.results.sources import SAMPLE_RUNS, visible_results
from htp_core.ui.text import plain
from htp_core.views.charts.plan_overview import FAULT
from htp_core.views.results.failures import KIND
from htp_core.views.results.plan_choice import PlanChoice, PlanView
from htp_core.views.results.plan_variants import variants
from htp_core.views.results.view import View, grouped_csv

_TABS = list(dict.fromkeys([MODELS, METHODS, "Difficulty", FAILURES, *ANALYSES]))
_OF_MODELS, _OF_RULES = "blocksworld", "trip"
"""The benchmarks that have the most to show: four models with their twin, and the rule-based results that vary."""
_IN_ADDRESS = (
    ("benchmark",),
    ("results",),
    (
        "view",
        "method",
        "tasks",
        "search",
        "paper",
        "reach",
        "against",
        "measure",
        "input_price",
        "output_price",
        "prices_for",
    ),
    ("runs",),
    ("task",),
    ("beside",),
    *FAILURE_CHOICES,
)
_LASTING = ("view", "method", "against", "measure", "input_price", "output_price", "prices_for")


def show() -> None:
    st.html(Path(__file__).with_name("screen.css"))
    use_styles()
    address, listing = Address("Benchmarks", _IN_ADDRESS, _LASTING), visible_results()
    toolbar = st.container(key="results_bar", horizontal=True, vertical_alignment="center")
    with toolbar:
        tab = _pick_view(address, listing)
        offer = _pick_benchmark(address, listing, tab)
        domain = offer.domain
        found = plan_sources(domain, offer.within(listing))
        if not found.sets:
            raise InputError(f"There are no results yet. Make some with: htp plan {domain} --count 20")
        results = found.pick(address, lambda each: ", ".join([each.who, each.source, *each.terms]))
        offer_remarks(found.remarks)

    others = tuple(other for other in found.sets.values() if other is not results)
    twins = plan_sources(twin, listing).sets.values() if tab == MODELS and (twin := twin_of(domain)) else ()
    elsewhere = tuple(_of_other_benchmarks(results, listing)) if tab == METHODS else ()
    choice = PlanChoice(results, others, only_common(address), frame=frame(), twins=tuple(twins), elsewhere=elsewhere)
    room = lay_out()
    special = {FAILURES: _show_failures, VARIANTS: _show_variants}
    analysis = special.get(tab, partial(_show, tab=tab))(address, choice, room)
    shipped = next((name for name, each in found.sets.items() if each.origin == SHIPPED), None)
    own = next((name for name, each in found.sets.items() if each.is_imported and name != PUBLIC_NAME), None)
    with room[2] if analysis.view.figure else room[1]:
        if own and results is found.sets.get(PUBLIC_NAME):
            st.button("See your imported runs", on_click=address.change, args=({"results": own},), key="to_imported")
        if results.is_imported and shipped:
            rules = {"results": shipped, "view": METHODS if tab == MODELS else tab}
            st.button("See our rule-based results", on_click=address.change, args=(rules,), key="to_rules")
        if results.origin == SHIPPED and tab in (METHODS, TRADE_OFF):
            _offer_samples(address, found.sets)
    if tab == MODELS:
        with room[2]:
            _introduce(analysis.view)
    if results.is_imported and not results.is_counted:  # the counts are where a visitor with no runs begins
        analysis = replace(analysis, beside_paper=None)
    with toolbar:
        _offer_downloads(analysis, results, tab)
    _details(analysis, domain)
    if analysis.beside_paper:
        _show_beside_paper(analysis.beside_paper, results, tab)


def _offer_samples(address: Address, sets: Mapping[str, PlanSet]) -> None:
    """Rules cannot run the baselines, so with no key these are the only runs of them."""
    methods = {name: each.rows["method"].nunique() for name, each in sets.items() if each.origin == SAMPLE_RUNS}
    if (most := max(methods.values(), default=0)) > 1:
        fullest = {"results": max(methods, key=methods.__getitem__)}
        st.button(
            f"See a model's samples of {most} methods", on_click=address.change, args=(fullest,), key="to_samples"
        )


def _of_other_benchmarks(results: PlanSet, listing: Listing) -> Iterator[PlanSet]:
    for domain in TABLE_1_DOMAINS if can_stand_beside(results) else ():
        if domain != results.domain:
            yield from plan_sources(domain, listing).sets.values()


def _pick_view(address: Address, listing: Listing) -> str:
    """A bare address opens on the models. Any other that names no tab was made when Methods came first."""
    if address.is_bare:
        address.assume("view", MODELS)
    is_named = address.get("view") == VARIANTS or any(row["kind"] == "plan" and row["variant"] for row in listing.rows)
    tabs = _TABS + [VARIANTS] * is_named
    tab = address.one("view", "a tab", tabs, usual=METHODS)
    shown = address.widget("view", tab)
    st.segmented_control("Analysis", tabs, required=True, label_visibility="collapsed", **shown)
    return tab


def _pick_benchmark(address: Address, listing: Listing, tab: str) -> Offer:
    """Going back to a benchmark brings back the results that were chosen for it. The public counts stay on show."""
    by_title, of_models = benchmarks(listing), tab in (MODELS, FAILURES)
    usual = DOMAINS[_OF_MODELS if of_models else _OF_RULES].title
    address.assume("benchmark", usual)
    title = address.one("benchmark", "a benchmark", by_title, usual=usual)
    if of_models and by_title[title].domain in REPLIES:
        address.assume("results", PUBLIC_NAME)
    chosen = st.session_state.setdefault("results by benchmark", {})
    chosen[title] = address.get("results")

    def results_for(new: str) -> str | None:
        if chosen[title] == PUBLIC_NAME and by_title[new].domain in REPLIES:
            return PUBLIC_NAME
        return None if chosen.get(new) == PUBLIC_NAME else chosen.get(new)

    address.select(
        "Benchmark",
        "benchmark",
        {title: title for title in by_title},
        title,
        lambda new: {"benchmark": new, "results": results_for(new)},
        label_visibility="collapsed",
        width=210,
    )
    return by_title[title]


def _show(address: Address, choice: PlanChoice, room: Room, tab: str) -> Analysis:
    finding, plot, panel = room
    with panel:
        analysis = ANALYSES[tab](address, choice)
        view = analysis.view
        offer_common(address, view, choice.only_common)
    finding.markdown(plain(view.headline))
    if not (isinstance(view, PlanView) and view.figure and view.cells):
        return replace(analysis, view=replace(view, figure=None))
    with plot:
        chart(view.figure, partial(_clicked, address, view))
        st.caption(plain(view.full_caption))
    with panel:
        runs_behind(address, choice.results, view.cells)
    return analysis


def _show_variants(address: Address, choice: PlanChoice, room: Room) -> Analysis:
    (finding, plot, panel), results = room, choice.results
    with panel:
        pair = pick_pair(address, results)
        view = variants(choice, pair)
        offer_common(address, view, choice.only_common)
        if pair:
            show_flipped(results, pair)
    finding.markdown(plain(view.headline))
    if view.figure:
        with plot:
            chart(view.figure, partial(_clicked, address, view))
            st.caption(plain(view.full_caption))
    return Analysis(view, variant_command(results), list(flip_tables(results)) if pair else ())


def _clicked(address: Address, view: PlanView, point: Sequence[Any]) -> None:
    if point[0] == FAULT:
        address.change({"view": FAILURES, "by": KIND, "group": point[1]})
    else:
        address.change({"runs": view.cells[int(point[0])].title})


def _show_failures(address: Address, choice: PlanChoice, room: Room) -> Analysis:
    results = choice.results
    with room[2]:
        selection = failing(address, choice)
    methods = {each.settings.method_name for each in selection.variants}
    view = show_failures(address, selection, opened_by, partial(offer_runs, results.domain, methods), room)
    with room[2]:
        offer_common(address, view, choice.only_common)
    return Analysis(view, own_command(results))


def _introduce(view: View) -> None:
    for name in dict.fromkeys(part.selection.results.domain for part in view.parts):
        if name in DOMAINS and name != OWN_DOMAIN:
            st.caption(f"**{DOMAINS[name].title}.** {DOMAINS[name].about}")


def _offer_downloads(analysis: Analysis, results: PlanSet, tab: str) -> None:
    view, domain, beside = analysis.view, results.domain, analysis.beside_paper
    more = (
        {f"The paper's {beside.name} with ours": partial(grouped_csv, beside.tables, NO_REPLICATION)} if beside else {}
    )
    if results.is_counted:
        offer_downloads(view, results, tab, domain, lambda: counts_behind(results.rows), f"{domain}-counts.csv", more)
    else:
        offer_downloads(view, results, tab, domain, lambda: noted_runs(results), f"{domain}-runs.csv", more)


def _details(analysis: Analysis, domain: str) -> None:
    if analysis.command:
        st.markdown("#### Run this with your own model")
        if analysis.gaps:
            st.markdown(plain("\n".join(analysis.gaps)))
        st.code(analysis.command, language=None, wrap_lines=True)
        is_ours = domain in generating_domains()
        tasks = "add `--tasks FILE` for a benchmark's own tasks" if is_ours else "give the paths of your files"
        st.caption(f"Put a model's name for MODEL, and {tasks}. The runs then appear in the list of results.")
    for part in analysis.view.parts:
        results, table = part.selection.results, part.table.remarking(part.selection.remark)
        twin = results.domain != analysis.view.parts[0].selection.results.domain
        whose = [results.origin, *([DOMAINS[results.domain].title] if twin else [])]
        show_table(replace(table, title=" · ".join([*whose, table.title])))
    for table in analysis.more_tables:
        show_table(table)


def _show_beside_paper(beside: BesidePaper, results: PlanSet, tab: str) -> None:
    st.markdown("#### Beside the paper")
    absent = ""
    if not can_stand_beside(results):
        absent = (
            " Only runs that were made here, without checker feedback, stand in these columns: choose such results."
        )
    more = " For TravelPlanner, Tables 4 to 6 are under Difficulty, and Table 7 is under Cost." * (tab == METHODS)
    st.markdown(plain(NO_REPLICATION + absent + more))
    for table in beside.tables:
        show_table(table)
    if beside.commands:
        st.markdown(plain(TO_FILL))
        st.code("\n".join(beside.commands), language=None, wrap_lines=True)

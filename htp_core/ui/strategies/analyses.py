"""Each tab's own controls, around the view that they choose."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from htp_core.analysis.costs import Weights
from htp_core.analysis.published.commitment import paper_rows, tables_beside
from htp_core.phrases import counted
from htp_core.ui.results.display import show_table
from htp_core.ui.results.failures import show_failures
from htp_core.ui.strategies.drilldown import explore
from htp_core.ui.strategies.toolbar import Toolbar
from htp_core.ui.text import plain
from htp_core.views.results import play_comparisons
from htp_core.views.results.play_agents import across_sets
from htp_core.views.results.play_choice import PlayChoice, PlayView
from htp_core.views.results.view import View

_PRICES = {"call_price": "Cost of a call", "failure_price": "Cost of a failure"}

Show = Callable[[PlayChoice], PlayView]


def with_panel(show: Show, bar: Toolbar, by_length: bool = False) -> PlayView:
    explore(bar, view := show(bar.choice), by_length)
    return view


def with_prices(show: Show, bar: Toolbar) -> PlayView:
    prices = {key: 1.0 if (price := bar.address.price(key)) is None else price for key in _PRICES}
    view = show(replace(bar.choice, weights=Weights(*prices.values())))
    with explore(bar, view), st.container(horizontal=True, wrap=False):
        for key, label in _PRICES.items():
            bar.address.price_input(label, key, prices[key], step=0.5)
    return view


def trade_off(bar: Toolbar) -> PlayView:
    results = bar.choice.results
    model = bar.address.one("paper", "a model of the paper", paper_rows(results), usual="")
    usual = "shown" if results.is_imported else "hidden"
    together = (
        bool(bar.others) and bar.address.one("others", "a choice of results", ("shown", "hidden"), usual) == "shown"
    )
    choice = replace(bar.choice, papers_model=model)
    view = across_sets(choice, bar.others) if together else play_comparisons.trade_off(choice)
    controls = explore(bar, view)
    if bar.others:
        switch = bar.address.widget("others", together, lambda on: {"others": "shown" if on else "hidden"})
        controls.toggle(f"With {counted(len(bar.others), 'other set')} of results", **switch)
    if papers := play_comparisons.papers(results, view.variants):
        shown = bar.address.widget("paper", model if model in papers else None)
        controls.pills("Overlay the paper's figures for", papers, **shown)
    return view


def dials(bar: Toolbar) -> PlayView:
    swept = play_comparisons.swept_dials(bar.choice.results)
    dial = bar.address.one("dial", "a dial", swept)
    view = play_comparisons.dials(replace(bar.choice, dial=dial))
    controls = explore(bar, view)
    if swept:
        titles = {dial: title for dial, (title, _, _) in play_comparisons.DIALS.items()}
        controls.pills("Dial", swept, required=True, format_func=titles.__getitem__, **bar.address.widget("dial", dial))
    return view


def failures(bar: Toolbar) -> View:
    view = show_failures(bar.address, bar.choice.select(play_comparisons.with_baselines(bar.choice)))
    for part in view.parts:
        show_table(part.table)
    return view


def table(bar: Toolbar) -> PlayView:
    view = play_comparisons.figures(bar.choice)
    st.container(key="finding").markdown(plain(view.headline))
    for each in [view.parts[0].table.remarking(view.full_caption), *tables_beside(bar.choice.results)]:
        show_table(each)
    return view

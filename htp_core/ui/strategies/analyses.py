"""Each tab's own controls, around the view that they choose."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from htp_core.analysis.costs import Weights
from htp_core.analysis.published.commitment import tables_beside
from htp_core.ui.results.display import show_table
from htp_core.ui.strategies.drilldown import explore
from htp_core.ui.strategies.toolbar import Toolbar
from htp_core.ui.text import plain
from htp_core.views.results import play_comparisons
from htp_core.views.results.play_choice import PlayChoice, PlayView

_PRICES = {"call price": "Cost of a call", "failure price": "Cost of a failure"}
_DEAREST = 1e9

Show = Callable[[PlayChoice], PlayView]


def with_panel(show: Show, bar: Toolbar, by_length: bool = False) -> PlayView:
    explore(bar, view := show(bar.choice), by_length)
    return view


def with_prices(show: Show, bar: Toolbar) -> PlayView:
    view = show(replace(bar.choice, weights=Weights(*(st.session_state.get(key, 1.0) for key in _PRICES))))
    for column, (key, label) in zip(explore(bar, view).columns(2), _PRICES.items(), strict=True):
        column.number_input(label, 0.0, _DEAREST, 1.0, 0.5, "%g", key=key, persist_state="session")
    return view


def trade_off(bar: Toolbar) -> PlayView:
    key = f"paper {bar.key}"
    view = play_comparisons.trade_off(replace(bar.choice, papers_model=st.session_state.get(key) or ""))
    controls = explore(bar, view)
    if papers := play_comparisons.papers(bar.choice.results, view.variants):
        controls.pills("Overlay the paper's figures for", papers, key=key)
    return view


def dials(bar: Toolbar) -> PlayView:
    key = f"dial {bar.key}"
    view = play_comparisons.dials(replace(bar.choice, dial=st.session_state.get(key) or ""))
    controls = explore(bar, view)
    if swept := play_comparisons.swept_dials(bar.choice.results):
        titles = {dial: title for dial, (title, _, _) in play_comparisons.DIALS.items()}
        controls.pills("Dial", swept, default=swept[0], required=True, format_func=titles.__getitem__, key=key)
    return view


def table(bar: Toolbar) -> PlayView:
    view = play_comparisons.figures(bar.choice)
    st.container(key="finding").markdown(plain(view.headline))
    for each in [view.parts[0].table.remarking(view.full_caption), *tables_beside(bar.choice.results)]:
        show_table(each)
    return view

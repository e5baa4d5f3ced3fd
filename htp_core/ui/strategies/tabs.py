"""The page's analyses, of which only the open one is computed."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import streamlit as st

from htp_core.ui.results.display import noted_runs, offer_common, offer_downloads, use_styles
from htp_core.ui.strategies import analyses
from htp_core.ui.strategies.head_to_head import head_to_head
from htp_core.ui.strategies.toolbar import Toolbar, toolbar
from htp_core.views.results import play_comparisons, play_prices
from htp_core.views.results.view import View

ANALYSES: dict[str, Callable[[Toolbar], View]] = {
    "Trade-off": analyses.trade_off,
    "Head to head": head_to_head,
    "Costs": partial(analyses.with_prices, play_prices.costs),
    "Who wins when": partial(analyses.with_prices, play_prices.winners),
    "Dials": analyses.dials,
    "Path length": partial(analyses.with_panel, play_comparisons.path_length, by_length=True),
    "Causes of failure": partial(analyses.with_panel, play_comparisons.causes),
    "Failed runs": analyses.failures,
    "Guesses": partial(analyses.with_panel, play_comparisons.guesses),
    "Accuracy and tokens": partial(analyses.with_panel, play_comparisons.accuracy),
    "Tables": analyses.table,
}


def show() -> None:
    st.html(Path(__file__).with_name("strategies.css"))
    use_styles()
    bar = toolbar()
    address, results = bar.address, bar.choice.results
    name, names = address.one("view", "a tab", ANALYSES), {name: name for name in ANALYSES}
    with bar.row:
        address.select("Analysis", "view_list", names, name, lambda new: {"view": new}, label_visibility="collapsed")
    tabs = dict(zip(names, st.tabs(list(names), **address.widget("view", name)), strict=True))
    with tabs[name], st.container(gap="xsmall"):
        view = ANALYSES[name](bar)
    with bar.row:
        offer_common(address, view, bar.choice.only_common)
        offer_downloads(
            view,
            results,
            name,
            "episodes",
            lambda: noted_runs(results).dropna(axis="columns", how="all"),
            "episodes.csv",
        )

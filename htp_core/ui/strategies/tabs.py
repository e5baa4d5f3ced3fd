"""The page's analyses, of which only the open one is computed."""

from pathlib import Path

import streamlit as st

from htp_core.analysis.measures import PATH_LENGTH
from htp_core.ui.results.display import use_styles
from htp_core.ui.strategies import analyses, prices
from htp_core.ui.strategies.head_to_head import head_to_head
from htp_core.ui.strategies.toolbar import Choice

ANALYSES = {
    "Trade-off": analyses.trade_off,
    "Head to head": head_to_head,
    "Costs": prices.costs,
    "Who wins when": prices.winners,
    "Dials": analyses.dials,
    "Path length": analyses.path_length,
    "Causes of failure": analyses.causes,
    "Guesses": analyses.guesses,
    "Accuracy and tokens": analyses.accuracy,
    "Tables": analyses.table,
}
_ON_A_MAP = (analyses.path_length, analyses.causes, analyses.guesses)


def show_analyses(choice: Choice) -> None:
    st.html(Path(__file__).with_name("strategies.css"))
    use_styles()
    for tab, show in zip(st.tabs(list(ANALYSES), key="view", bind="query-params"), ANALYSES.values(), strict=True):
        if tab.open:
            with tab, st.container(gap="xsmall"):
                if show in _ON_A_MAP and not all(each.estimate(PATH_LENGTH) for each in choice.shown):
                    st.info("It takes a map to count this, and this world has none.")
                else:
                    show(choice)

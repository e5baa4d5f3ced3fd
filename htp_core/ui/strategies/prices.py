"""The analyses that put a price on calls and on failures."""

import streamlit as st

from htp_core.analysis import findings
from htp_core.analysis.costs import COST, priced, winning_ranges, winning_ranges_by_noise
from htp_core.ui.strategies.drilldown import explore, in_focus
from htp_core.ui.strategies.toolbar import Choice
from htp_core.views.charts.strategy_figures import stacked_chart
from htp_core.views.charts.winners import winners_chart

_PRICES = (0, 0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 7, 10, 20, 50, 100)
_SLIDERS = {"call price": "Cost of a call", "failure price": "Cost of a failure"}
_ONLY_BASELINES = "Baselines make no calls, so there is nothing to weigh. Choose a planner or a formalizer."


def costs(choice: Choice) -> None:
    call, failure = _prices()
    ranked = priced(choice.shown, call, failure)
    if not ranked:
        st.info(_ONLY_BASELINES)
        return
    parts = {
        "Spent on calls": [each.calls.value * call for each in ranked],
        "Spent on failures": [each.failed.value * failure for each in ranked],
    }
    focus = in_focus(choice, ranked, ranked[0])
    figure = stacked_chart(ranked, parts, COST, "Cost per problem", focus.name)
    caption = "Costs are in any unit you like. Whiskers are 95% intervals."
    with explore(choice, ranked, focus, findings.cheapest(ranked), figure, caption):
        for column, (key, label) in zip(st.columns(2), _SLIDERS.items(), strict=True):
            column.select_slider(label, _PRICES, 1, key=key, persist_state="session")


def winners(choice: Choice) -> None:
    by_noise = winning_ranges_by_noise(choice.shown, choice.results.variants)
    rows = {f"{noise * 100:g}%": row for noise, row in by_noise.items()} or {"": winning_ranges(choice.shown)}
    first = next(iter(rows.values()))
    if not first:
        st.info(_ONLY_BASELINES)
        return
    call, failure = _prices()
    figure = winners_chart(rows, "Noise in the priors" if by_noise else "", failure / call if call else None)
    among = list({won.winner.name: won.winner for row in rows.values() for won in row}.values())
    caption = "The lowest mean cost wins, however narrowly. The dashed line is at the prices set under Costs."
    if not by_noise:
        caption += " These strategies were not played at several levels of prior noise."
    at = f"At {next(iter(rows))} noise, " if by_noise else ""
    explore(choice, among, in_focus(choice, among), at + findings.winners(first), figure, caption)


def _prices() -> list[float]:
    return [st.session_state.get(key, 1) for key in _SLIDERS]

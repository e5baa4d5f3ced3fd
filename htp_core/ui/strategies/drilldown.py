"""From a point on a chart to its episodes, by mouse or by keyboard."""

from collections.abc import Sequence
from typing import Any

import plotly.graph_objects as go
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from htp_core.analysis.measures import CALLS, FAILED, SOLVED
from htp_core.analysis.strategies import PlayVariant, by_path_length, path_name
from htp_core.ui import viewer
from htp_core.ui.results.display import chart
from htp_core.ui.results.sources import reference_of
from htp_core.ui.strategies.toolbar import Toolbar
from htp_core.ui.text import plain
from htp_core.views.results.play_choice import PlayView


def lay_out(finding: str) -> tuple[DeltaGenerator, DeltaGenerator]:
    """The finding as a headline, and under it room for a chart and for a panel beside it."""
    with st.container(key="finding"):
        st.markdown(plain(finding))
    with st.container(horizontal=True, key="analysis"):
        return st.container(key="plot", gap="xxsmall"), st.container(key="panel", width=360, border=True, gap="xsmall")


def clicked(figure: go.Figure) -> Any:
    """Show a chart, and return what was clicked on it, once: the next run draws it with nothing selected."""
    clicks = st.session_state.setdefault("clicks", 0)
    point = chart(figure, f"chart {clicks}")
    if point is not None:
        st.session_state.clicks += 1
    return point


def explore(bar: Toolbar, view: PlayView, by_length: bool = False) -> DeltaGenerator:
    """A chart whose points carry a variant's name, and the panel of its episodes. Returns room for controls."""
    if not (view.figure and view.focus):
        st.info(plain(view.headline))
        return st.container()
    plot, panel = lay_out(view.headline)
    with plot:
        if point := clicked(view.figure):
            st.session_state[f"focus {bar.key}"] = point[0]
            if by_length:
                st.session_state.length = int(point[1])
            st.rerun()
        st.caption(plain(view.full_caption))
    with panel:
        controls = st.container(gap="xxsmall")
        _panel(bar, view.variants, view.focus, by_length)
    return controls


def _panel(bar: Toolbar, among: Sequence[PlayVariant], variant: PlayVariant, by_length: bool) -> None:
    st.session_state.strategy = variant.name
    st.selectbox(
        "Click a point, or choose a strategy",
        [each.name for each in among],
        key="strategy",
        on_change=lambda: st.session_state.update({f"focus {bar.key}": st.session_state.strategy}),
    )
    if by_length:
        groups = by_path_length(variant)
        length = st.selectbox("Shortest path", groups, format_func=path_name, key="length")
        variant = groups[length]
    else:
        st.caption(
            variant.settings.traits.description
            + " It is told which connections are likely: the priors." * variant.settings.has_priors
        )
    names = bar.choice.results.headings
    figures = {names[each]: variant.written(each).partition(" ") for each in (CALLS, FAILED, SOLVED)}
    st.markdown("  \n".join(f"{name}: **{value}** {interval}" for name, (value, _, interval) in figures.items()))
    st.caption(f"Means per problem, 95% intervals, n = {variant.n}.")
    _episode_picker(variant)


def _episode_picker(variant: PlayVariant) -> None:
    rows = variant.rows.sort_values([FAILED, CALLS], ascending=False, kind="stable")
    repeats = rows["task_key"].duplicated().any()
    titles = [
        f"Problem {row['task']}"
        + (f", repeat {row['repeat']}" if repeats else "")
        + f": {row[CALLS]} call{'s' * (row[CALLS] != 1)}, {row[FAILED]:g} failed{'' if row[SOLVED] else ', unsolved'}"
        for row in rows[["task", "repeat", FAILED, CALLS, SOLVED]].to_dict("records")
    ]
    place = st.selectbox("Its episodes, hardest first", range(len(titles)), format_func=titles.__getitem__)
    if st.button("Watch this episode", type="primary", icon=":material/play_arrow:", width="stretch"):
        viewer.open_runs([reference_of(variant, rows.iloc[place])])

"""From a point on a chart to its episodes, by mouse or by keyboard."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from htp_core.analysis.measures import CALLS, FAILED, SOLVED
from htp_core.analysis.strategies import PlayVariant, by_path_length, path_name
from htp_core.phrases import counted, shortened
from htp_core.ui.results.chart import chart
from htp_core.ui.results.display import lay_out, player_link
from htp_core.ui.results.sources import reference_of, run_name
from htp_core.ui.strategies.toolbar import Toolbar
from htp_core.ui.task_names import goal_for_id
from htp_core.ui.text import plain
from htp_core.views.results.play_choice import PlayView


def explore(bar: Toolbar, view: PlayView, by_length: bool = False) -> DeltaGenerator:
    """A chart whose points carry a variant's name, and the panel of its episodes. Returns room for controls."""
    if not (view.figure and view.focus):
        st.info(plain(view.headline))
        return st.container()
    finding, plot, panel = lay_out()
    finding.markdown(plain(view.headline))

    def focus_on(point: Sequence[Any]) -> None:
        bar.address.change({"focus": point[0], "length": f"{point[1]:g}" if by_length else None})

    with plot:
        chart(view.figure, focus_on)
        st.caption(plain(view.full_caption))
    with panel:
        controls = st.container(gap="xxsmall")
        _panel(bar, view, view.focus, by_length)
    return controls


def _panel(bar: Toolbar, view: PlayView, variant: PlayVariant, by_length: bool) -> None:
    address, listed = bar.address, {"focus": variant.name}
    names = {each.name: each.name for each in view.variants}
    address.select("Click a point, or choose a strategy", "focus", names, variant.name)
    if by_length:
        groups = {str(length): group for length, group in by_path_length(variant).items()}
        listed["length"] = length = address.one("length", "a path length", groups)
        titles = {length: path_name(int(length)) for length in groups}
        address.select("Shortest path", "length", titles, length, lambda new: listed | {"length": new})
        variant = groups[length]
    else:
        priors = " It is told which connections are likely: the priors." * variant.settings.has_priors
        # A chart of one set says at its foot how the calls were inferred.
        notes = variant.rows["calls_from"].dropna().unique() if len(view.parts) > 1 else []
        st.caption(plain(" ".join([variant.settings.traits.description + priors, *notes]).strip()))
    headings = next(part for part in view.parts if view.focus in part.selection.variants).selection.results.headings
    figures = {headings[each]: variant.written(each).partition(" ") for each in (CALLS, FAILED, SOLVED)}
    st.markdown("  \n".join(f"{name}: **{value}** {interval}" for name, (value, _, interval) in figures.items()))
    st.caption(f"Means per problem, 95% intervals, n = {variant.n}.")
    _episode_picker(bar, variant, listed)


def _paid(row: "pd.Series[Any]") -> str:
    calls = "calls unknown" if pd.isna(row[CALLS]) else counted(row[CALLS], "call")
    failed = "" if pd.isna(row[FAILED]) else f", {row[FAILED]:g} failed"
    return calls + failed + ", unsolved" * bool(row["status"] == "failed")


def _title(variant: PlayVariant, row: "pd.Series[Any]", repeat: str) -> str:
    """A goal is long, so the figures go before it."""
    if goal := goal_for_id(row.to_dict(), reference_of(variant, row)):
        return f"{_paid(row)}: {goal}{repeat}"
    return f"Problem {shortened(row['task'], 18)}{repeat}: {_paid(row)}"


def _episode_picker(bar: Toolbar, variant: PlayVariant, listed: dict[str, str]) -> None:
    """`listed` says whose episodes these are. The address keeps it with a chosen one, since a default can move."""
    rows = variant.rows.sort_values([FAILED, CALLS], ascending=False, kind="stable")
    repeats = rows["task_key"].duplicated().any()
    by_name = {run_name(variant, row): row for _, row in rows.iterrows()}
    titles = {
        name: _title(variant, row, f", repeat {row['repeat']}" if repeats else "") for name, row in by_name.items()
    }
    name = bar.address.one("episode", "an episode", titles)
    bar.address.select("Its episodes, hardest first", "episode", titles, name, lambda new: listed | {"episode": new})
    player_link("Watch this episode", bar.choice.results, [reference_of(variant, by_name[name])])

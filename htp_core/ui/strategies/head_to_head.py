"""Two strategies on the same problems, and the problems on which they differ most."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from htp_core.analysis.comparisons import gaps_by_task
from htp_core.analysis.measures import CALLS, FAILED
from htp_core.analysis.strategies import PlayVariant
from htp_core.analysis.tables import Table
from htp_core.ui import viewer
from htp_core.ui.results.display import show_table
from htp_core.ui.results.sources import reference_of
from htp_core.ui.strategies.drilldown import clicked, lay_out
from htp_core.ui.strategies.toolbar import Toolbar
from htp_core.ui.text import plain
from htp_core.views.results import play_comparisons
from htp_core.views.results.play_choice import PlayView

_LISTED = 5


def head_to_head(bar: Toolbar) -> PlayView:
    keys = {side: f"{side} {bar.key}" for side in ("First", "Second")}
    first_name, second_name = (st.session_state.get(key, "") for key in keys.values())
    choice = replace(bar.choice, pair=(first_name, second_name))
    view = play_comparisons.head_to_head(choice)
    if not (pair := play_comparisons.chosen_pair(choice)):
        st.info(plain(view.headline))
        return view
    plot, panel = lay_out(view.headline)
    for (side, key), each in zip(keys.items(), pair, strict=True):
        st.session_state[key] = each.name
        panel.selectbox(side, [each.name for each in choice.results.variants], key=key, persist_state="session")
    if not view.figure:
        return view
    first, second = view.variants
    gaps, bubble = gaps_by_task(first, second), f"bubble {bar.key} {first.name} {second.name}"
    with plot:
        if point := clicked(view.figure):
            st.session_state[bubble] = point
            st.rerun()
        show_table(Table("", view.parts[0].table.rows))
        st.caption(plain(view.full_caption))
    with panel:
        if point := st.session_state.get(bubble):
            st.button(
                "Back to all problems",
                on_click=lambda: st.session_state.pop(bubble),
                icon=":material/undo:",
                type="tertiary",
            )
            gaps = gaps[(gaps[CALLS] == point[0]) & (gaps[FAILED] == point[1])]
        else:
            st.markdown("**Watch where they differ most**")
        _list_problems(first, second, gaps)
    return view


def _list_problems(first: PlayVariant, second: PlayVariant, gaps: pd.DataFrame) -> None:
    ids = dict(zip(first.rows["task_key"], first.rows["task"], strict=True))
    titles = {
        str(key): f"Problem {ids[key]}: calls {calls:+.3g}, failed {failed:+.3g}"
        for key, calls, failed in zip(gaps.index, gaps[CALLS], gaps[FAILED], strict=True)
    }
    keys, wanted = list(titles), None
    for key in keys[:_LISTED]:
        if st.button(plain(titles[key]), key=f"watch {key}", icon=":material/play_arrow:", width="stretch"):
            wanted = key
    if others := keys[_LISTED:]:
        more = f"Or one of {len(others)} more"
        other = st.selectbox(more, others, None, titles.__getitem__, placeholder=more, label_visibility="collapsed")
        wanted = wanted or other
    if wanted:
        viewer.open_runs(
            [reference_of(each, each.rows[each.rows["task_key"] == wanted].iloc[0]) for each in (first, second)]
        )

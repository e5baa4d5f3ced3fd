"""Two strategies on the same problems, and the problems on which they differ most."""

import pandas as pd
import streamlit as st

from htp_core.analysis import findings, tables
from htp_core.analysis.comparisons import gaps_by_task
from htp_core.analysis.measures import CALLS, FAILED
from htp_core.analysis.strategies import PlayVariant, rivals
from htp_core.ui import viewer
from htp_core.ui.results.display import show_table
from htp_core.ui.results.sources import reference_of
from htp_core.ui.strategies.drilldown import clicked, lay_out
from htp_core.ui.strategies.toolbar import Choice
from htp_core.ui.text import plain
from htp_core.views.charts.strategy_figures import gaps_chart

_LISTED = 5
_HEIGHT = 330


def head_to_head(choice: Choice) -> None:
    results = choice.results
    usual = rivals(choice.shown) or rivals(results.variants)
    if usual is None:
        st.info("These results hold one strategy. Play another on the same problems to compare the two.")
        return
    by_name = {each.name: each for each in results.variants}
    keys = {side: f"{side} {choice.key}" for side in ("First", "Second")}
    first, second = (
        by_name.get(st.session_state.get(key, ""), each) for key, each in zip(keys.values(), usual, strict=True)
    )
    plot, panel = lay_out(findings.contrast(first, second, results.calls_name))
    for (side, key), each in zip(keys.items(), (first, second), strict=True):
        st.session_state[key] = each.name
        panel.selectbox(side, by_name, key=key, persist_state="session")
    gaps = gaps_by_task(first, second)
    if gaps.empty:
        return
    bubble = f"bubble {choice.key} {first.name} {second.name}"
    with plot:
        if point := clicked(gaps_chart(gaps, results.headings, _HEIGHT)):
            st.session_state[bubble] = point
            st.rerun()
        show_table(tables.paired_table("", results, first, second))
        st.caption(plain(f"Answered by: {results.who}. n = {len(gaps)}. A bubble counts problems: click to list them."))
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

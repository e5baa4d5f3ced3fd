"""Two strategies on the same problems, and the problems on which they differ most."""

from dataclasses import replace
from functools import partial

import pandas as pd
import streamlit as st

from htp_core.analysis.comparisons import gaps_by_task
from htp_core.analysis.measures import CALLS, FAILED
from htp_core.analysis.strategies import PlayVariant
from htp_core.analysis.tables import Table
from htp_core.ui.results.chart import chart
from htp_core.ui.results.display import lay_out, player_link, show_table
from htp_core.ui.results.sources import reference_of
from htp_core.ui.strategies.toolbar import Toolbar
from htp_core.ui.text import plain
from htp_core.views.results import play_comparisons
from htp_core.views.results.play_choice import PlayView

_SIDES = ("first", "second")
_LISTED = 5


def head_to_head(bar: Toolbar) -> PlayView:
    address, names = bar.address, {each.name: each.name for each in bar.choice.results.variants}
    first_name, second_name = (address.one(side, "a strategy", names, usual="") for side in _SIDES)
    choice = replace(bar.choice, pair=(first_name, second_name))
    view = play_comparisons.head_to_head(choice)
    if not (pair := play_comparisons.chosen_pair(choice)):
        st.info(plain(view.headline))
        return view
    finding, plot, panel = lay_out()
    finding.markdown(plain(view.headline))
    sides = {side: each.name for side, each in zip(_SIDES, pair, strict=True)}
    with panel:
        for side, name in sides.items():
            address.select(side.capitalize(), side, names, name)
    if not view.figure:
        return view
    first, second = view.variants
    gaps = gaps_by_task(first, second)
    with plot:
        chart(view.figure, lambda point: address.change(sides | {"bubble": _bubble(*point)}))
        show_table(Table("", view.parts[0].table.rows))
        st.caption(plain(view.full_caption))
    with panel:
        bubbles = pd.Series(list(map(_bubble, gaps[CALLS], gaps[FAILED])), gaps.index)
        if bubble := address.one("bubble", "a bubble", set(bubbles), usual=""):
            back = partial(address.change, {"bubble": None})
            st.button("Back to all problems", icon=":material/undo:", type="tertiary", on_click=back)
            gaps = gaps[bubbles == bubble]
        else:
            st.markdown("**Watch where they differ most**")
        _list_problems(bar, first, second, gaps)
    return view


def _bubble(calls: float, failed: float) -> str:
    return f"{calls:g},{failed:g}"


def _list_problems(bar: Toolbar, first: PlayVariant, second: PlayVariant, gaps: pd.DataFrame) -> None:
    ids = dict(zip(first.rows["task_key"], first.rows["task"], strict=True))
    titles = {
        str(key): f"Problem {ids[key]}: calls {calls:+.3g}, failed {failed:+.3g}"
        for key, calls, failed in zip(gaps.index, gaps[CALLS], gaps[FAILED], strict=True)
    }
    chosen = bar.address.one("problem", "a problem", titles, usual="")
    others = {key: titles[key] for key in list(titles)[_LISTED:]}

    def offer(key: str, place: str) -> None:
        pair = [reference_of(each, each.rows[each.rows["task_key"] == key].iloc[0]) for each in (first, second)]
        player_link(titles[key], bar.choice.results, pair, place)

    for at, key in enumerate(list(titles)[:_LISTED]):
        offer(key, f"watch-{at}")
    if others:
        more, value = f"Or one of {len(others)} more", chosen if chosen in others else None
        bar.address.select(more, "problem", others, value, placeholder=more, label_visibility="collapsed")
        if value:
            offer(value, "watch")

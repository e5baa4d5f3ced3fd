"""One question, and the ways to answer it: by clicking, in plain fields, or by pasting a reply to its prompt."""

from collections.abc import Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from htp_core.runs import Paused, Run
from htp_core.ui.choices import note_in_address
from htp_core.ui.joining import note_question
from htp_core.ui.seat import briefing
from htp_core.ui.seat.clicking import click
from htp_core.ui.seat.picks import Picks
from htp_core.ui.seat.writing import fill_in, paste
from htp_core.ui.text import plain
from htp_core.views.seat import heading, option_namer

_CLICK, _WRITE, _PASTE = "Click", "Write", "Copy and paste"


def take_answer(run: Run, paused: Paused, picks: Picks, before: str = "") -> str | None:
    """The reply, in the rerun in which it is given. `before` tells of an answer that it is to replace."""
    question, menu = paused.question, picks.menu
    form = question.form() if question.form else None
    note_in_address(picks.in_address)
    note_question(run, paused)
    st.markdown(f"#### {plain(heading(run, paused))}")
    replies = []
    # With a key of its own, each question starts at its top and on its first tab.
    with st.container(key=f"seat_question {picks.key}"):
        if before:
            st.caption(f"**It was:** {plain(before)}")
        if paused.problem:
            st.warning(plain(f"That reply could not be used. {paused.problem}"))
        ways = [way for way, offered in ((_CLICK, menu), (_WRITE, form), (_PASTE, True)) if offered]
        tabs = _opened_tabs(ways, picks.key)
        if menu:
            with tabs[_CLICK]:
                briefing.show_state(run, paused, picks.made)
                replies.append(click(question, menu, picks, option_namer(run, paused)))
        if form and _WRITE in tabs:
            with tabs[_WRITE]:
                replies.append(fill_in(question, form, picks.key))
        if _PASTE in tabs:
            with tabs[_PASTE]:
                replies.append(paste(paused.prompt, picks.key))
        briefing.show_background(run, form)
    return next((reply for reply in replies if reply is not None), None)


def _opened_tabs(ways: Sequence[str], question: str) -> dict[str, DeltaGenerator]:
    """Filling them all would make each click dearer. One that has been open stays filled, and so keeps its typing."""
    tabs = dict(zip(ways, st.tabs(ways, key=f"way {question}", on_change="rerun"), strict=True))
    asked, before = st.session_state.get("ways opened", (None, ()))
    opened = [way for way, tab in tabs.items() if tab.open or way == ways[0] or (asked == question and way in before)]
    st.session_state["ways opened"] = question, opened
    return {way: tabs[way] for way in opened}

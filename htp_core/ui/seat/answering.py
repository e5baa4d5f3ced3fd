"""One question, and the ways to answer it: by clicking, in plain fields, or by pasting a reply to its prompt."""

import streamlit as st

from htp_core.runs import Paused, Run
from htp_core.ui.joining import note_question
from htp_core.ui.seat import briefing
from htp_core.ui.seat.clicking import click
from htp_core.ui.seat.desk import attend
from htp_core.ui.seat.picks import Picks
from htp_core.ui.seat.writing import fill_in, paste
from htp_core.ui.text import plain
from htp_core.views.seat import heading, option_namer

_CLICK, _WRITE, _PASTE = "Click", "Write", "Copy and paste"


def take_answer(run: Run, paused: Paused, picks: Picks, before: str = "") -> str | None:
    """The reply, in the rerun in which it is given. `before` tells of an answer that it is to replace."""
    question, menu = paused.question, picks.menu
    form = question.form() if question.form else None
    attend(picks.in_address)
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
        tabs = dict(zip(ways, st.tabs(ways), strict=True))
        if menu:
            with tabs[_CLICK]:
                briefing.show_state(run, paused, picks.made)
                replies.append(click(question, menu, picks, option_namer(run, paused)))
        if form:
            with tabs[_WRITE]:
                replies.append(fill_in(question, form, picks.key))
        with tabs[_PASTE]:
            replies.append(paste(paused.prompt, picks.key))
        briefing.show_background(run, form)
    return next((reply for reply in replies if reply is not None), None)

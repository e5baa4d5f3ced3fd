"""What the person at the seat needs to know besides the question: the task, and how things stand."""

import html
import re
from collections.abc import Sequence

import streamlit as st

from htp_core.runs import Form, Paused, Run
from htp_core.runs.events.episodes import Began
from htp_core.runs.events.pictures import BlocksFrame
from htp_core.ui.text import plain
from htp_core.views.payload import task_text
from htp_core.views.seat import fresh_failure, table_top


def show_state(run: Run, paused: Paused, picks: Sequence[str]) -> None:
    """What the picture beside the seat does not show, and the next click depends on."""
    if began := run.last(Began):
        _brief_episode(run, began)
    elif frame := table_top(run, paused, picks):
        _draw_blocks(frame)


def show_background(run: Run, form: Form | None) -> None:
    if form and form.background:
        st.expander("What you have to go on").text(form.background)
    if not run.last(Began):
        st.expander("The task in words", expanded=True).text(task_text(run))


def _brief_episode(run: Run, began: Began) -> None:
    costs = "" if run.api_calls else " Each plan costs a call, and a rejected action is a failed attempt."
    st.markdown(f"**Goal: {plain(began.goal)}.**{costs}")
    if latest := fresh_failure(run):
        st.markdown(f":red[**✕ Attempt {latest.attempt} failed.**] {plain(latest.reason)}")


def _draw_blocks(frame: BlocksFrame) -> None:
    towers = "".join(f"<div>{''.join(map(_block, reversed(tower)))}</div>" for tower in frame.towers)
    hand = f"<p>In the hand:{_block(frame.held) if frame.held else ' nothing'}</p>"
    st.html(f'<div class="table-top"><section>{towers}</section>{hand}</div>')


def _block(name: str) -> str:
    colour = name if re.fullmatch("[a-z]+", name) else "gray"
    return f'<b style="border-left-color: {colour}">{html.escape(name)}</b>'

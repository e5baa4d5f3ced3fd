"""Holding a page's computing to its visitor's share."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from htp_core.classroom import memory, shares
from htp_core.runs.pacing import is_paced
from htp_core.ui.stale_widgets import forget_stale_widgets
from htp_core.ui.workspace import is_served, visitor


@contextmanager
def page_work() -> Iterator[None]:
    """Around a page's body, and around a fragment's. Inside another, it adds nothing."""
    if is_paced():
        yield
        return
    if is_served():  # AppTest runs in its caller's process
        memory.keep_sweeping()
    with shares.in_page(visitor(), _end_if_replaced):
        forget_stale_widgets()
        yield


def _end_if_replaced() -> None:
    """Streamlit ends a script when it touches the session after a later click, or after its tab has closed."""
    st.session_state.get("page shown")

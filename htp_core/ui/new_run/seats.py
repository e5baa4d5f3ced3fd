"""Several runs that the visitor answers themselves, one at a time."""

from collections.abc import Sequence
from contextlib import suppress

import streamlit as st

from htp_core.errors import InputError
from htp_core.phrases import counted
from htp_core.ui import references
from htp_core.ui.page import link
from htp_core.ui.text import plain


def show_seats(shown: Sequence[str]) -> None:
    runs = {each: references.load(each) for each in shown}
    st.session_state["seats"] = list(runs)
    st.subheader(f"You answer {counted(len(runs), 'run')}, one at a time")
    st.markdown("After each, New run leads back to this list.")
    for reference, run in runs.items():
        with st.container(border=True, gap=None):
            action = "see how you did" if run.finished else "go on" if run.api_calls else "begin"
            label = f":blue[**{plain(run.header.settings.pane_title)}: {action} →**]"
            link("Be the model", label, {"run": reference})
            state = run.status.capitalize() if run.finished else "It waits for you"
            st.caption(f"{state}, after {counted(run.api_calls or 0, 'answer')}.")
    with st.container(horizontal=True, vertical_alignment="center"):
        offer_another(shown[0])
        if all(run.finished for run in runs.values()):
            link("New run", ":blue[**See them side by side →**]", {"run": list(runs)})


def offer_another(reference: str) -> None:
    """The way back to the form that a run came from."""
    form = {"what": references.load(reference).header.task.domain}
    st.button("Start another", on_click=st.query_params.from_dict, args=(form,))


def remind_of_seats() -> None:
    """The way back to the list that was last shown."""
    if shown := st.session_state.get("seats"):
        with suppress(InputError):  # one of them was deleted
            waiting = sum(not references.load(each).finished for each in shown)
            said = f"Still to answer: {waiting} of your {len(shown)} runs" if waiting else "The runs that you answered"
            link("New run", f":blue[**{said} →**]", {"answer": shown})

"""Take the model's seat: in an exercise, in a run of your own, or at one question of any run."""

import streamlit as st

from htp_core.classroom import jobs
from htp_core.runs import KINDS
from htp_core.ui import progress, references, viewer
from htp_core.ui.page import link, page, switch
from htp_core.ui.seat.exercises import EXERCISES, TASKS, exercise
from htp_core.ui.seat.forking import change_answer
from htp_core.ui.seat.playing import sit
from htp_core.ui.seat.scoreboard import show_scoreboard
from htp_core.ui.seat.stage import STYLES
from htp_core.ui.text import plain

with page("Be the model"):
    st.html(STYLES)
    reference, parent = st.query_params.get("run"), st.query_params.get("parent")
    if reference is None:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            name = switch("Exercise", EXERCISES, "exercise")
            number = st.selectbox(
                "Task", range(1, TASKS + 1), format_func="Task {}".format, width=130, label_visibility="collapsed"
            )
            st.caption("Wherever the method would call a language model, it asks you.")
        sit(exercise(name, number))
    elif "fork" in st.query_params:
        change_answer(reference, st.query_params["fork"])
    elif progress.any_running([reference]):
        progress.show_running([reference])
    else:
        run = references.load(reference)
        if run.finished and parent:
            viewer.open_runs([parent, reference])
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            if st.button("Try another task"):
                st.query_params.clear()
                st.rerun()
            st.caption(plain(jobs.problem(run.path) or "Every answer is saved. The Runs page brings you back here."))
            if run.finished:
                link(KINDS[run.header.settings.kind].page, "Replay it, and change an answer →", {"run": reference})
                viewer.save_menu([run])
        if run.finished:
            show_scoreboard(run)
        else:
            sit(run)

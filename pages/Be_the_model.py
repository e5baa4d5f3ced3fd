"""Take the model's seat: in an exercise, in homework, in your own run, at one question of any run, or to amend."""

import streamlit as st

from htp_core.classroom import jobs
from htp_core.ui import progress, references, viewer
from htp_core.ui.homework.places import PARAMETER
from htp_core.ui.homework.screen import HOMEWORK_STYLES, offer_homework, show_homework
from htp_core.ui.page import link, page
from htp_core.ui.seat.amending import amend_plan, show_amended
from htp_core.ui.seat.desk import STYLES, toolbar, turn_away_haste
from htp_core.ui.seat.exercises import choose_exercise, forget_unsaved, open_another
from htp_core.ui.seat.forking import change_answer, compare
from htp_core.ui.seat.playing import sit
from htp_core.ui.seat.scoreboard import show_scoreboard
from htp_core.ui.text import plain
from htp_core.views.names import wish_of

with page("Be the model"):
    st.html(STYLES)
    st.html(HOMEWORK_STYLES)
    turn_away_haste()
    reference, parent = st.query_params.get("run"), st.query_params.get("parent")
    if reference is not None:
        forget_unsaved()
    if PARAMETER in st.query_params:
        show_homework()
    elif reference is None:
        with toolbar():
            run = choose_exercise()
            st.container(key="desk_tip").caption("Wherever the method would call a language model, it asks you.")
            offer_homework()
        sit(run)
    elif "fork" in st.query_params:
        change_answer(reference, st.query_params["fork"])
    elif "amend" in st.query_params:
        amend_plan(reference, st.query_params["amend"])
    elif progress.any_running([reference]):
        progress.show_running([reference])
    elif (run := references.load(reference)).finished and wish_of(run):
        show_amended(reference, parent)
    elif run.finished and parent:
        compare(parent, reference)
    else:
        with toolbar():
            if parent and wish_of(run):
                link("Hypertree", "← The original", {"run": parent})
            else:
                st.button("Try another task", on_click=open_another, args=(run.header,))
            st.container(key="desk_tip").caption("Every answer is saved. The Runs page brings you back here.")
            if run.finished:
                viewer.save_menu([run])
            elif run.status == "stopped" and wish_of(run):
                progress.resume_menu([reference])
        if problem := progress.why_stopped(run) if wish_of(run) else jobs.problem(run.path):
            st.warning(plain(problem))
        if run.finished:
            show_scoreboard(run, reference)
        else:
            sit(run)

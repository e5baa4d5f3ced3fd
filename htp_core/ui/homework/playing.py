"""The seat at a homework task. The rules do not help here, and a run is neither saved elsewhere nor forked."""

import streamlit as st

from htp_core.classroom.seat import OneAnswer
from htp_core.errors import InputError, RunStopped
from htp_core.homework.assignment import Problem
from htp_core.homework.workbook import LONGEST_REPLY, Workbook
from htp_core.models.manual import Manual
from htp_core.phrases import counted
from htp_core.runs import Run, engine, replay
from htp_core.ui.homework.places import move_to
from htp_core.ui.homework.tries import may_try_again, new_try, standing
from htp_core.ui.page import reporting
from htp_core.ui.player import player
from htp_core.ui.seat.answering import take_answer
from htp_core.ui.seat.desk import desk, toolbar
from htp_core.ui.seat.picks import Picks
from htp_core.ui.seat.stage import show_stage
from htp_core.ui.text import plain


def play(workbook: Workbook, name: str, number: int) -> None:
    problem, tries = workbook.assignment.task[number - 1], workbook.tries(number)
    run = tries[-1]
    with toolbar():
        st.button("Homework", icon=":material/arrow_back:", key="to_homework", on_click=move_to, args=(name,))
        where = f"Task {number}, try {len(tries)} of {problem.tries}."
        st.container(key="homework_goal").markdown(f"{where} **{problem.goal}** {_used(problem, run)}")
    if run.finished:
        _show_result(workbook, name, number, run)
    else:
        _sit(workbook, name, number, run)


def _used(problem: Problem, run: Run) -> str:
    spent = problem.spent(run)
    said = {"calls": counted(spent["calls"], "call"), "failed_attempts": f"{spent.get('failed_attempts')} failed"}
    parts = [said[key] for key in problem.limits if key in said]
    return f"Used: {', '.join(parts)}." if parts and not run.finished else ""


def _sit(workbook: Workbook, name: str, number: int, run: Run) -> None:
    problem, outcome = workbook.assignment.task[number - 1], replay.drive(run, engine, Manual())
    if outcome.stopped:
        raise RunStopped(outcome.stopped)
    if (paused := outcome.paused) is None:  # the app was stopped between its last answer and its end
        workbook.answer(run, Manual())
        st.rerun()
    stage, seat = desk()
    picks = Picks.at(run, paused)
    with stage:
        show_stage(outcome.run, picks)
    with seat, reporting():
        is_lost = problem.is_out_of_reach(run)
        if is_lost:
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                st.markdown(":red[**✕ This try can no longer meet the goal.**]", width="content")
                if may_try_again(workbook, number):
                    new_try(workbook, name, number, "Try a new task")
        if (reply := take_answer(outcome.run, paused, picks)) is not None:
            if len(reply) > LONGEST_REPLY:
                raise InputError(f"In homework, a reply can have {LONGEST_REPLY:,} characters at most.")
            workbook.answer(run, OneAnswer(paused, Manual(workbook.student, reply)))
            st.rerun()
        with st.container(key="seat_help", horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
            st.caption(plain(problem.text or problem.heading), width="stretch")
            if may_try_again(workbook, number) and not is_lost:
                with st.popover("Give up", key=f"give up {run.header.id}"):  # so that it is shut in the next try
                    st.markdown("This try is then used up, and you get another task.")
                    new_try(workbook, name, number, "Try a new task")


def _show_result(workbook: Workbook, name: str, number: int, run: Run) -> None:
    stage, seat = desk()
    with seat, reporting(), st.container(key="scores"):
        st.subheader(plain(workbook.assignment.task[number - 1].heading))
        st.markdown(standing(workbook, number))
        if run.finished and not run.success:
            st.markdown(plain(run.finished.reason))
        again = may_try_again(workbook, number)
        with st.container(horizontal=True, gap="xsmall"):
            if again:
                new_try(workbook, name, number, "Try a new task")
            st.button("Back to the homework", type="secondary" if again else "primary", on_click=move_to, args=(name,))
    with stage:
        player([run], follow=True, side=False, key="standing")

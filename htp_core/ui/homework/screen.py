"""Which assignment the address names, and whose work it is."""

import os
from pathlib import Path

import streamlit as st

from htp_core.classroom import roster
from htp_core.errors import InputError
from htp_core.files import read_text
from htp_core.homework import opened
from htp_core.homework.assignment import Assignment, parse_assignment
from htp_core.homework.served import SHIPPED, VARIABLE, served, shipped_names
from htp_core.homework.workbook import Workbook
from htp_core.phrases import counted
from htp_core.ui.homework.places import LIST, PAGE, PARAMETER, move_to
from htp_core.ui.homework.playing import play
from htp_core.ui.homework.sheet import show_sheet
from htp_core.ui.page import link, reporting
from htp_core.ui.text import plain
from htp_core.ui.uploaded import checked
from htp_core.ui.workspace import visitor

HOMEWORK_STYLES = Path(__file__).with_name("homework.css")

_UPLOAD_MEGABYTES = 1


def offer_homework() -> None:
    """A button for the toolbar. A class has it only if its teacher has set homework."""
    if visitor().in_class and not os.environ.get(VARIABLE):
        return
    st.button("Homework", icon=":material/assignment:", key="to_homework", on_click=move_to, args=(LIST,))


def show_homework() -> None:
    name, assignments = st.query_params[PARAMETER], _assignments()
    if name == LIST and visitor().in_class and len(assignments) == 1:
        name = next(iter(assignments))
    if name not in assignments:
        with st.container(key="homework"):
            if name != LIST:
                st.warning("The homework that the address names is not here.")
            _show_list(assignments)
        return
    assignment, me = assignments[name], visitor()
    if not (student := me.name or opened.typed_name(me.folder)):
        with st.container(key="homework"):
            _ask_name(assignment)
        return
    workbook, task = Workbook(assignment, student, me.folder), st.query_params.get("task", "")
    if task in (str(number) for number in range(1, len(assignment.task) + 1)) and workbook.tries(int(task)):
        play(workbook, name, int(task))
    else:
        with st.container(key="homework"):
            show_sheet(workbook, name)


def _assignments() -> dict[str, Assignment]:
    """Those that are served and, for the host alone, those that were opened and the shipped ones."""
    me = visitor()
    try:
        found = served()
    except InputError as error:
        if me.in_class and not me.is_teacher:  # the message may quote a right answer
            raise InputError("The homework's file has a fault. Tell your teacher. Your work is kept.") from error
        raise
    if me.in_class:
        return found
    shipped = {name: parse_assignment(read_text(SHIPPED / f"{name}.toml"), name) for name in shipped_names()}
    return found | {
        name: each for name, each in (opened.opened_files(me.folder) | shipped).items() if name not in found
    }


def _show_list(assignments: dict[str, Assignment]) -> None:
    link(PAGE, "← Exercises")
    st.subheader("Homework")
    if not visitor().in_class:
        with reporting():
            _open_a_file()
    elif not assignments:
        st.info("Your teacher has set no homework here.")
    for name, assignment in assignments.items():
        with st.container(border=True, horizontal=True, vertical_alignment="center", wrap=False):
            parts = [counted(len(assignment.task), "task"), counted(len(assignment.question), "question")]
            parts += [f"about {counted(assignment.minutes, 'minute')}"] if assignment.minutes else []
            parts += ["comes with HTP Explorer"] * (name in shipped_names() and not visitor().in_class)
            st.markdown(f"**{plain(assignment.title)}**  \n{' · '.join(parts)}", width="stretch")
            st.button("Open", key=f"open {name}", on_click=move_to, args=(name,))


def _open_a_file() -> None:
    upload = st.file_uploader("Open the file that your teacher gave you", max_upload_size=_UPLOAD_MEGABYTES)
    if upload:
        with st.spinner("Checking that its goals can be met"):
            name = opened.keep_file(visitor().folder, checked(upload, _UPLOAD_MEGABYTES).getvalue(), upload.name)
        move_to(name)
        st.rerun()


def _ask_name(assignment: Assignment) -> None:
    st.subheader(plain(assignment.title))
    with st.form("homework name"):
        typed = st.text_input("Your name", max_chars=roster.LONGEST_NAME)
        st.markdown("Type your full name, as your teacher knows it. Your tasks are drawn from it.")
        if st.form_submit_button("Begin", type="primary"):
            with reporting():
                opened.keep_name(visitor().folder, typed)
                st.rerun()

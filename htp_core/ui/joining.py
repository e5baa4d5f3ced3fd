"""A live class, as the app's pages meet it: they ask a student's name, and tell the teacher where the student is."""

import streamlit as st

from htp_core.classroom import presence, roster, teacher
from htp_core.errors import InputError, RunStopped
from htp_core.runs import Paused, Run
from htp_core.ui.text import plain
from htp_core.ui.workspace import visitor
from htp_core.views.seat import domain_title

_NEED_A_NAME = ("Be the model", "New run")


def link_to_class() -> None:
    """Those pages are not Streamlit's, and its own links to other addresses open a new tab."""
    if teacher.is_class_live():
        path, label = ("teacher", "Teacher") if visitor().is_teacher else ("join", "Class")
        st.container(key="class_link", width="content").html(f'<a href="{path}">{label}</a>')


def admit(page: str) -> None:
    """A visitor with no name may look around, but makes no runs."""
    if not teacher.is_class_live() or (me := visitor()).is_teacher:
        return
    if me.name:
        lesson = st.query_params.get("lesson", "")[:40] if page == "Learn" else ""
        presence.note(me.folder, presence.Sighting(f"{page}: {lesson}" if lesson else page))
    elif page in _NEED_A_NAME:
        _ask_name()
        st.stop()


def note_question(run: Run, paused: Paused) -> None:
    if (me := visitor()).name:
        place = "Homework" if "homework" in st.query_params else "Be the model"
        title = domain_title(run.header.task.domain)
        presence.note(me.folder, presence.at_question(f"{place}: {title}", run, paused))


def _ask_name() -> None:
    with st.form("join", width=520):
        st.subheader("Join the class")
        name = st.text_input("Your name", max_chars=roster.LONGEST_NAME)
        st.markdown(roster.NOTICE)
        if st.form_submit_button("Join", type="primary"):
            try:
                roster.join(visitor().folder, name)
            except (InputError, RunStopped) as error:
                st.error(plain(str(error)))
            else:
                st.rerun()

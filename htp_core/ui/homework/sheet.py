"""An assignment as a student sees it: their tasks, the questions, and Hand in."""

import streamlit as st

from htp_core.classroom import roster
from htp_core.errors import InputError, RunStopped
from htp_core.homework import opened
from htp_core.homework.assignment import Query
from htp_core.homework.class_marks import graded_hand_in
from htp_core.homework.hand_in import LONGEST_ANSWER, Answer, file_stem
from htp_core.homework.workbook import Workbook
from htp_core.phrases import counted
from htp_core.runs import fingerprint
from htp_core.ui.homework.places import LIST, PAGE, move_to
from htp_core.ui.homework.tries import may_try_again, new_try, standing
from htp_core.ui.page import link, page_state, reporting
from htp_core.ui.text import plain
from htp_core.ui.workspace import visitor


def show_sheet(workbook: Workbook, name: str) -> None:
    assignment = workbook.assignment
    _top_row(workbook)
    st.subheader(plain(assignment.title))
    about = f" · about {counted(assignment.minutes, 'minute')}" if assignment.minutes else ""
    st.markdown(f"**{plain(workbook.student)}**{about} · each answer is saved when you leave it")
    if assignment.text:
        st.markdown(plain(assignment.text))
    for number in range(1, len(assignment.task) + 1):
        with st.container(border=True, key=f"homework_task_{number}"), reporting():
            _task(workbook, name, number)
    answers = workbook.answers
    for number, query in enumerate(assignment.question, 1):
        with st.container(border=True, key=f"homework_question_{number}"):
            _question(workbook, number, query, answers.get(number))
    with st.container(key="action_bar"), reporting():
        if problem := page_state().pop("unsaved answer", ""):
            st.error(plain(f"Your answer was not saved. {problem}"))
        _hand_in(workbook)


def _top_row(workbook: Workbook) -> None:
    me = visitor()
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        if me.in_class:
            link(PAGE, "← Exercises")
        else:
            st.button("← All homework", type="tertiary", on_click=move_to, args=(LIST,))
        st.space("stretch")
        if me.name:
            return
        with st.popover("More"):
            st.button("Change the name", on_click=opened.keep_name, args=(me.folder, None))
            if me.is_teacher or not me.in_class:  # its seed would tell a student of the class their maps
                file_name = f"{file_stem(workbook.assignment.title)}.toml"
                text = workbook.assignment.without_answers()
                st.download_button("Download it without the answers", text, file_name, on_click="ignore")


def _task(workbook: Workbook, name: str, number: int) -> None:
    problem, tries = workbook.assignment.task[number - 1], workbook.tries(number)
    st.markdown(f"**Task {number}. {plain(problem.heading)}** · {_points(problem.points)}")
    st.markdown(f"**Goal:** {problem.goal} {plain(problem.text)}")
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.markdown(standing(workbook, number), width="stretch")
        if tries and not tries[-1].finished:
            st.button("Go on", key=f"go on {number}", type="primary", on_click=move_to, args=(name, number))
        elif may_try_again(workbook, number):
            new_try(workbook, name, number, "Try again" if tries else "Start")
        else:
            st.button("Replay", key=f"replay {number}", on_click=move_to, args=(name, number))


def _question(workbook: Workbook, number: int, query: Query, answer: Answer | None) -> None:
    key = f"answer {fingerprint([workbook.assignment.key, workbook.student, number, query.options])}"

    def save() -> None:
        given = st.session_state[key]
        chosen = Answer.choosing(query, given) if isinstance(given, int) else None
        try:
            workbook.set_answer(number, chosen or Answer(text=(given or "")[:LONGEST_ANSWER]))
        except (InputError, RunStopped) as error:
            page_state()["unsaved answer"] = str(error)

    label = f"**Question {number}** · {_points(query.points)}  \n{plain(query.question)}"
    if query.options:
        st.session_state[key] = answer.chosen_in(query) if answer else None
        places = range(len(query.options))
        st.radio(label, places, None, lambda index: plain(query.options[index]), key=key, on_change=save)
    else:
        st.session_state.setdefault(key, answer.text if answer else "")
        st.text_area(label, key=key, height=130, max_chars=LONGEST_ANSWER, on_change=save)


def _hand_in(workbook: Workbook) -> None:
    assignment, is_served = workbook.assignment, bool(visitor().name)
    met = sum(workbook.is_met(number) for number in range(1, len(assignment.task) + 1))
    done = f"{met} of {counted(len(assignment.task), 'goal')} met"
    if assignment.question:
        answered = sum(number <= len(assignment.question) for number in workbook.answers)
        done += f", {answered} of {counted(len(assignment.question), 'question')} answered"
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        said = st.container(width="stretch")
        pressed = st.button("Hand in", type="primary", key="hand_in")
    if pressed and is_served:
        workbook.hand_in()
        if student := roster.student_in(workbook.visitor_folder):
            graded_hand_in(student, assignment)  # now, so that the teacher never waits for a whole class's replays
    elif pressed:
        _download(workbook, done)
    handed = workbook.handed_in() if is_served else None
    if handed is None:
        said.markdown(f"{done}." + " Not handed in yet." * is_served)
    elif workbook.has_changed_since(handed):
        said.markdown(f"{done}. :orange[**! Changed since you handed in.**] Hand in again.")
    else:
        said.markdown(f"{done}. :green[**✓ Handed in.**] You can still change it.")


@st.dialog("Hand in")
def _download(workbook: Workbook, done: str) -> None:
    """A step of its own, so that an answer that was still being typed is saved before the file is made."""
    hand_in = workbook.as_hand_in()
    st.markdown(f"**{plain(workbook.student)}:** {done}.")
    st.markdown("Send this one file to your teacher. It holds your finished tries and your answers.")
    data, kind = hand_in.to_bytes(), "application/json"
    st.download_button("Download the file", data, hand_in.file_name, kind, on_click="ignore", type="primary")


def _points(points: float) -> str:
    return f"{points:g} point{'s' * (points != 1)}"

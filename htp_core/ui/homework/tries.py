"""How a student stands at one task, and the button that takes them on."""

import streamlit as st

from htp_core.homework.workbook import Workbook
from htp_core.phrases import counted
from htp_core.ui.homework.places import move_to


def standing(workbook: Workbook, number: int) -> str:
    """In Markdown."""
    problem, tries = workbook.assignment.task[number - 1], workbook.tries(number)
    if met := next(filter(problem.is_met_by, tries), None):
        return f":green[**✓ Goal met:**] {problem.outcome(met)}."
    if not tries:
        return f"○ Not begun. You have {counted(problem.tries, 'try', 'tries')}."
    if not tries[-1].finished:
        return f":blue[**► Under way:**] try {len(tries)} of {problem.tries}."
    left = problem.tries - len(tries)
    more = f"You have {counted(left, 'try', 'tries')} left." if left else "You have no try left."
    return f":red[**✕ Goal not met:**] {problem.outcome(tries[-1])}. {more}"


def may_try_again(workbook: Workbook, number: int) -> bool:
    return len(workbook.tries(number)) < workbook.assignment.task[number - 1].tries and not workbook.is_met(number)


def new_try(workbook: Workbook, name: str, number: int, label: str) -> None:
    attempt = len(workbook.tries(number)) + 1
    if st.button(label, key=f"begin {number} {attempt}", type="primary"):
        with st.spinner("Drawing your task"):
            workbook.begin(number, attempt)
        move_to(name, number)
        st.rerun()

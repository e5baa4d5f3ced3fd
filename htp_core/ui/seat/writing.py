"""Answering in writing: in a form's plain fields, or with a whole reply to the prompt."""

import streamlit as st

from htp_core import limits
from htp_core.runs import Blank, Form, Question, Unreadable, problem_with
from htp_core.ui.answerers import ask_name
from htp_core.ui.text import plain

_NUMBER_WIDTH = 100


def fill_in(question: Question[object], form: Form, key: str) -> str | None:
    """The reply, once it is sent. A slip is pointed out at once, costs no try, and leaves the fields as they are."""
    with st.container(key="seat_hint"):
        st.text(form.hint.strip())
    with st.form(f"form {key}", border=False, enter_to_submit=False):
        texts = []
        for index, blank in enumerate(form.blanks):
            if not blank.beside:
                row = st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall")
            with row:
                texts.append(_field(blank, f"blank {index} {key}"))
        with st.container(key="seat_send_form"):
            if not st.form_submit_button("Send what I wrote", type="primary"):
                return None
            try:
                return _reply(question, form, texts)
            except Unreadable as problem:
                st.warning(plain(str(problem)))
                return None


def paste(prompt: str, key: str) -> str | None:
    st.code(prompt, language=None, wrap_lines=True, height=150)
    with st.form(f"paste {key}", border=False):
        reply = st.text_area("The reply", max_chars=limits.REPLY_CHARACTERS, height=100, key=f"reply {key}")
        ask_name()
        with st.container(key="seat_send_pasted"):
            sent = st.form_submit_button("Send this reply", type="primary")
            if sent and not reply.strip():
                st.warning("The reply is empty. Paste it into the field above.")
    return reply if sent and reply.strip() else None


def _field(blank: Blank, key: str) -> str:
    label = plain(blank.label)
    if blank.kind == "tick":
        return "yes" if st.checkbox(label, key=key) else ""
    if blank.kind != "lines":
        return st.text_input(label, key=key, width=_NUMBER_WIDTH if blank.kind == "number" else "stretch").strip()
    return st.text_area(label, blank.filled, key=key, height="content").strip()


def _reply(question: Question[object], form: Form, texts: list[str]) -> str:
    if not any(texts):
        raise Unreadable("Nothing is written yet.")
    reply = form.reply(texts)
    if problem := problem_with(question, reply):
        raise Unreadable(problem)
    return reply

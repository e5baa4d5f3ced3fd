"""One question, and the ways to answer it: by clicking, or by copying the prompt and pasting a reply."""

import streamlit as st

from htp_core import limits
from htp_core.runs.questions import Menu
from htp_core.runs.session import Paused, problem_with
from htp_core.ui.answerers import ask_name
from htp_core.ui.text import plain

_MOST_BUTTONS = 8


def take_answer(paused: Paused, task: str, key: str) -> str | None:
    """The reply, in the rerun in which it is given. `key` differs from question to question, and from try to try."""
    question = paused.question
    st.markdown(f"#### {plain(f'Question {paused.number}: {question.title}')}")
    if paused.problem:
        st.warning(plain(f"That reply could not be used. {paused.problem}"))
    menu = question.menu() if question.menu else None
    clickable = menu is not None or question.by_rules is not None
    names = ["Click", "Copy the prompt, paste the reply"] if clickable else ["Copy the prompt, paste the reply"]
    *clicking, pasting = st.tabs(names)
    with pasting:
        pasted = _paste(paused.prompt, key)
    if not clicking:
        return pasted
    with clicking[0]:
        with st.container(key="seat_task"):
            st.text(task)
        if menu is None:
            st.markdown("This answer has to be written out. Let the rules write it, or write it under the other tab.")
        clicked = _click(menu, key) if menu else None
        # A slip in a written pick is pointed out at once, and costs no try.
        if clicked and (problem := problem_with(question, clicked)):
            st.warning(plain(problem))
            return None
        return clicked or pasted


def draft(paused: Paused, key: str) -> str | None:
    """The reply that the clicks so far would make."""
    picks = st.session_state.get("picks") if st.session_state.get("picks_for") == key else None
    return paused.question.menu().reply(picks) if picks and paused.question.menu else None


def _click(menu: Menu, key: str) -> str | None:
    if st.session_state.get("picks_for") != key:
        st.session_state.update(picks_for=key, picks=[])
    picks: list[str] = st.session_state.picks
    options = list(menu.options(picks))
    if len(picks) == 1 and not options and picks[0] in menu.options([]):  # one click was the whole answer
        return menu.reply([picks.pop()])

    st.caption(plain(menu.hint if options or picks else "The rules see no option here."))
    with st.container(key="seat_options", horizontal=True, gap="xsmall"):
        for index, option in enumerate(options[:_MOST_BUTTONS]):
            st.button(plain(option), key=f"option {index}", on_click=picks.append, args=(option,), wrap=True)
    if rest := options[_MOST_BUTTONS:]:
        st.selectbox(
            "More options",
            rest,
            None,
            key="more",
            on_change=_pick,
            args=(picks, "more"),
            placeholder=f"{len(rest)} more options",
            label_visibility="collapsed",
        )
    if menu.own:
        st.text_input(
            menu.own,
            key="own",
            on_change=_pick,
            args=(picks, "own"),
            max_chars=2000,
            placeholder=menu.own,
            label_visibility="collapsed",
        )
    if picks:
        st.markdown("**Your answer:** " + " → ".join(map(plain, picks)))
    if picks or not menu.least:
        with st.container(horizontal=True):
            send = st.button(
                "Send my answer" if picks else "None of these" if options else "Nothing fits",
                type="primary" if picks else "secondary",
                disabled=len(picks) < menu.least,
            )
            if picks:
                st.button("Undo", on_click=picks.__delitem__, args=(-1,))
        return menu.reply(picks) if send else None
    return None


def _pick(picks: list[str], widget: str) -> None:
    """Move what a widget holds to the picks."""
    if value := (st.session_state[widget] or "").strip():
        picks.append(value)
    st.session_state[widget] = "" if widget == "own" else None


def _paste(prompt: str, key: str) -> str | None:
    st.code(prompt, language=None, wrap_lines=True, height=150)
    with st.form(f"paste {key}", border=False):
        reply = st.text_area("The reply", max_chars=limits.REPLY_CHARACTERS, height=100, key=f"reply {key}")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            ask_name()
            sent = st.form_submit_button("Send this reply", type="primary")
    return reply if sent and reply.strip() else None

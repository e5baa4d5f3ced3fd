"""One question, and the ways to answer it: by clicking, or by copying the prompt and pasting a reply."""

import streamlit as st

from htp_core import limits
from htp_core.runs import Menu, Paused, Run, problem_with
from htp_core.ui.answerers import ask_name
from htp_core.ui.seat import briefing
from htp_core.ui.text import plain

_MOST_BUTTONS = 8
_CLICK, _PASTE = "Click", "Copy the prompt, paste the reply"


def take_answer(run: Run, paused: Paused, key: str) -> str | None:
    """The reply, in the rerun in which it is given. `key` differs from question to question, and from try to try."""
    question = paused.question
    st.markdown(f"#### {plain(briefing.heading(run, paused))}")
    if paused.problem:
        st.warning(plain(f"That reply could not be used. {paused.problem}"))
    menu = question.menu() if question.menu else None
    *clicking, pasting = st.tabs([_CLICK, _PASTE] if menu or question.by_rules else [_PASTE])
    with pasting:
        pasted = _paste(paused.prompt, key)
    if not clicking:
        return pasted
    with clicking[0]:
        briefing.brief(run, paused, _picks(key))
        if menu is None:
            st.markdown("This answer has to be written out. Let the rules write it, or write it under the other tab.")
            return pasted
        clicked = _click(menu, _picks(key), briefing.option_names(run, paused))
        # A slip in a written pick is pointed out at once, and costs no try.
        if clicked and (problem := problem_with(question, clicked)):
            st.warning(plain(problem))
            return None
        return clicked or pasted


def draft(paused: Paused, key: str) -> str | None:
    """The reply that the clicks so far would make."""
    return paused.question.menu().reply(_picks(key)) if _picks(key) and paused.question.menu else None


def _picks(key: str) -> list[str]:
    if st.session_state.get("picks_for") != key:
        st.session_state.update(picks_for=key, picks=[])
    picks: list[str] = st.session_state.picks
    return picks


def _click(menu: Menu[str], picks: list[str], names: dict[str, str]) -> str | None:
    """`names` replaces the first word of an option."""
    options = list(menu.options(picks))
    if len(picks) == 1 and not options and picks[0] in menu.options([]):  # one click was the whole answer
        return menu.reply([picks.pop()])

    def shown(option: str) -> str:
        first, space, rest = option.partition(" ")
        return f"{names.get(first, first)}{space}{rest}"

    st.caption(plain(menu.hint if options or picks else "The rules see no option here."))
    with st.container(key="seat_options", horizontal=True, gap="xsmall"):
        for number, option in enumerate(options[:_MOST_BUTTONS], 1):
            label = plain(shown(option))
            st.button(
                label, key=f"option {number}", on_click=picks.append, args=(option,), wrap=True, shortcut=str(number)
            )
    if rest := options[_MOST_BUTTONS:]:
        st.selectbox(
            "More options",
            rest,
            None,
            shown,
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
        st.markdown("**Your answer:** " + " → ".join(plain(shown(pick)) for pick in picks))
    return menu.reply(picks) if _sent(menu, picks, bool(options)) else None


def _sent(menu: Menu[str], picks: list[str], has_options: bool) -> bool:
    if not picks:
        return not menu.least and st.button("None of these" if has_options else "Go on with none")
    with st.container(horizontal=True):
        sent = st.button("Send my answer", type="primary", disabled=len(picks) < menu.least, shortcut="S")
        st.button("Undo", on_click=picks.__delitem__, args=(-1,))
    return sent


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

"""Answering by clicking one option after another."""

from collections.abc import Callable

import streamlit as st

from htp_core.runs import Menu, Question, fingerprint, problem_with
from htp_core.ui.seat.picks import LONGEST_WRITTEN, Picks
from htp_core.ui.text import plain

_MOST_BUTTONS = 8
_FEWEST_LISTED = 3
"""Fewer further options than this are buttons too."""


def click(question: Question[object], menu: Menu[str], picks: Picks, shown: Callable[[str], str]) -> str | None:
    """The reply, once it is sent. `shown` gives the label of an option."""
    if picks.is_one_click:
        return _whole_answer(menu, picks)
    with st.container(key="seat_how"):
        st.caption(plain(menu.hint if picks.options or picks.made else "There is no option to click here."))
    _offer(menu, picks, shown)
    with st.container(key="seat_send"):
        if not _sent(menu, picks, shown):
            return None
        reply = menu.reply(picks.made)
        if problem := problem_with(question, reply):  # a slip in a written pick costs no try
            st.warning(plain(problem))
            return None
    return reply


def clicked_reply(question: Question[object], picks: Picks) -> str | None:
    """What `click` would return in this run, before anything is drawn. It leaves a slip for `click` to point out."""
    if (menu := picks.menu) is None:
        return None
    if picks.is_one_click:
        return _whole_answer(menu, picks)
    if len(picks.made) < menu.least or not st.session_state.get(_sending_key(picks)):
        return None
    reply = menu.reply(picks.made)
    return None if problem_with(question, reply) else reply


def _whole_answer(menu: Menu[str], picks: Picks) -> str:
    picks.undo()  # so that the options come back if the reply cannot be taken
    return menu.reply(picks.made)


def _sending_key(picks: Picks) -> str:
    return f"{'send' if picks.made else 'none'} {picks.key}"


def _offer(menu: Menu[str], picks: Picks, shown: Callable[[str], str]) -> None:
    """A button's key holds the picks that it follows, so that a late click cannot reach the option in its place."""
    options, state = picks.options, fingerprint([picks.key, picks.made])
    buttons = _MOST_BUTTONS if len(options) >= _MOST_BUTTONS + _FEWEST_LISTED else len(options)
    with st.container(key="seat_options", horizontal=True, gap="xsmall"):
        for number, option in enumerate(options[:buttons], 1):
            label, key = plain(shown(option)), f"option {number} {state}"
            shortcut = str(number) if number < 10 and option != str(number) else None
            st.button(label, key=key, on_click=picks.add, args=(option,), wrap=True, shortcut=shortcut)
    if rest := options[buttons:]:
        st.selectbox(
            "More options",
            rest,
            None,
            shown,
            key=f"more {state}",
            on_change=_add_from,
            args=(picks, f"more {state}"),
            placeholder=f"{len(rest)} more options",
            label_visibility="collapsed",
        )
    if picks.may_write:
        st.text_input(
            menu.own,
            key="own",
            on_change=_add_from,
            args=(picks, "own"),
            max_chars=LONGEST_WRITTEN,
            placeholder=menu.own,
            label_visibility="collapsed",
        )


def _add_from(picks: Picks, widget: str) -> None:
    """Move what a widget holds to the picks."""
    if value := (st.session_state[widget] or "").strip():
        picks.add(value)
    st.session_state[widget] = "" if widget == "own" else None


def _sent(menu: Menu[str], picks: Picks, shown: Callable[[str], str]) -> bool:
    if not picks.made:
        label = "None of these" if picks.options else "Go on with none"
        return not menu.least and st.button(label, key=_sending_key(picks))
    with st.container(key="seat_answer"):
        st.markdown("**Your answer:** " + " → ".join(plain(shown(pick)) for pick in picks.made))
    missing = menu.least - len(picks.made)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
        sent = st.button("Send my answer", key=_sending_key(picks), type="primary", disabled=missing > 0, shortcut="S")
        st.button("Undo", key=f"undo {picks.key} {len(picks.made)}", on_click=picks.undo)
        if missing > 0:
            st.caption(f"Pick {missing} more.")
    return sent and missing <= 0

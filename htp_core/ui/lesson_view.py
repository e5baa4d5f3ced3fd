"""One page of a lesson: its text and its question beside the player that it drives."""

import re
from collections.abc import Callable
from pathlib import Path

import streamlit as st

from htp_core.errors import InputError
from htp_core.lessons.lesson import Lesson, glossary
from htp_core.lessons.moment import Moment, find_moment
from htp_core.lessons.quizzes import Quiz, make_quiz
from htp_core.locations import APP_FOLDER
from htp_core.ui import references
from htp_core.ui.page import link
from htp_core.ui.player import Cue, player
from htp_core.ui.seat.desk import attend, desk
from htp_core.ui.seat.exercises import EXERCISES
from htp_core.ui.text import plain

_GUESS = re.compile(r"([1-9][0-9]{0,2})\.([1-9][0-9]{0,2})")
_BOLD = re.compile(r"\*\*(.+?)\*\*")


def open_lesson(name: str, number: int = 1) -> None:
    st.query_params.from_dict({"lesson": name, "page": str(number)})


def show_page(name: str, lesson: Lesson, index: int, following: str | None) -> None:
    page, key = lesson.page[index], f"{name} {index}"
    try:
        now = _moment(lesson, index)
        quiz = make_quiz(page.predict, now) if page.predict else None
        same_runs = index > 0 and lesson.runs_of(index - 1) == lesson.runs_of(index)
        start = _left_at(lesson, index - 1) if same_runs else None
    except InputError as error:
        raise InputError(f"The lesson '{lesson.title}', page {index + 1}: {str(error).rstrip('.')}.") from error
    guesses = _guesses(name)
    if quiz and guesses.get(index, 0) >= len(quiz.options):
        del guesses[index]
    guess = quiz.options[guesses[index]] if quiz and index in guesses else None

    def take_first(option: int) -> None:
        guesses.setdefault(index, option)

    stage, seat = desk()
    with seat:
        attend({"guess": [f"{at + 1}.{option + 1}" for at, option in sorted(guesses.items())]})
        with st.container(key=f"lesson_text {key}"):  # with a key of its own, each page starts at its top
            st.markdown(f"#### {plain(page.title)}")
            st.markdown(_with_bold(page.text))
        if quiz:
            _ask(quiz, key, guess, page.explain, on_guess=take_first)
        with st.container(key="lesson_turn"):
            _turn_pages(name, lesson, index, following, waiting=quiz is not None and guess is None)
    if quiz and guess is not None:
        cue = Cue(f"{key} revealed", quiz.reveal, start=now.tick, panel=page.panel)
    else:
        cue = Cue(key, now.tick, start=start, limit=now.tick if quiz else None, panel=page.panel)
    with stage:
        player(now.runs, cue=cue)


@st.dialog("Glossary", width="large")
def show_glossary() -> None:
    topics = glossary()
    for tab, terms in zip(st.tabs(list(topics)), topics.values(), strict=True):
        tab.markdown("\n".join(f"- **{plain(term)}.** {plain(meaning)}" for term, meaning in terms.items()))


@st.dialog("Teacher's guide", width="large")
def show_guide() -> None:
    guide = Path(APP_FOLDER, "docs", "teachers-guide.md").read_text(encoding="utf-8")
    # Its title is the dialog's, and its links lead to other files of the manual, which the app does not serve.
    st.markdown(re.sub(r"\[([^\]]+)\]\(([^)]+)\)", r"\1 (docs/\2)", guide.partition("\n")[2]))


def _guesses(name: str) -> dict[int, int]:
    """The option that was picked on each page. After a reload they come from the address, each as PAGE.OPTION."""
    named = filter(None, map(_GUESS.fullmatch, st.query_params.get_all("guess")))
    in_address = {int(each[1]) - 1: int(each[2]) - 1 for each in named}
    guesses: dict[int, int] = st.session_state.setdefault(f"guesses {name}", in_address)
    return guesses


def _moment(lesson: Lesson, index: int) -> Moment:
    page = lesson.page[index]
    return find_moment([references.load(each) for each in lesson.runs_of(index)], page.pane - 1, page.at)


def _left_at(lesson: Lesson, index: int) -> int:
    """Where the player stands when a page is done."""
    now, predict = _moment(lesson, index), lesson.page[index].predict
    return make_quiz(predict, now).reveal if predict else now.tick


def _with_bold(text: str) -> str:
    """**Bold** is the only Markdown in a lesson: anything else could fetch from the network."""
    lines = ("".join(_marked(_BOLD.split(line))) for line in text.strip().splitlines())
    return "  \n".join(lines)


def _marked(pieces: list[str]) -> list[str]:
    def spaced(piece: str) -> str:
        return " " * piece.startswith(" ") + plain(piece) + " " * piece.endswith(" ")

    return [f"**{plain(piece)}**" if index % 2 else spaced(piece) for index, piece in enumerate(pieces)]


def _ask(quiz: Quiz, key: str, guess: str | None, explanation: str, on_guess: Callable[[int], None]) -> None:
    with st.container(border=True, key="quiz"):
        st.markdown(f"**Predict: {plain(quiz.ask)}**")
        if guess is None:
            with st.container(key="seat_options", horizontal=True, gap="xsmall"):
                for index, option in enumerate(quiz.options):
                    st.button(plain(option), key=f"guess {key} {index}", on_click=on_guess, args=(index,), wrap=True)
            return
        if guess in quiz.right:
            verdict = f":green[**✓ Yes: {plain(guess)}.**]"
        else:
            verdict = (
                f":red[**✕ Not this time.**] You said {plain(guess)}, and it is **{plain(' and '.join(quiz.right))}**."
            )
        st.markdown(f"{verdict} {plain(quiz.because)}")
        if explanation:
            st.markdown(_with_bold(explanation))


def _turn_pages(name: str, lesson: Lesson, index: int, following: str | None, waiting: bool) -> None:
    last = index + 1 == len(lesson.page)
    if last and not waiting:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown("**End of the lesson.**", width="content")
            if lesson.exercise in EXERCISES:
                link("Be the model", ":blue[**Now be the model →**]", {"exercise": str(lesson.exercise)})
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute", wrap=False):
        st.button("Back", disabled=index == 0, on_click=open_lesson, args=(name, index))
        st.caption(f"Page {index + 1} of {len(lesson.page)}{': predict first' * waiting}", width="content")
        label, target = ("Next lesson", (following,)) if last else ("Next", (name, index + 2))
        blocked = waiting or (last and following is None)
        st.button(label, key="next", type="primary", disabled=blocked, on_click=open_lesson, args=target)

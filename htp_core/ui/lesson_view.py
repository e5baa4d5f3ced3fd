"""Learn's pieces. The lessons run in the browser (`views/lesson/runner.js`), which asks the server only for another."""

import json
import re
from functools import cache
from pathlib import Path

import streamlit as st

from htp_core.classroom.exercises import EXERCISES
from htp_core.lessons.lesson import glossary
from htp_core.lessons.library import Library
from htp_core.locations import APP_FOLDER
from htp_core.ui.page import address, go
from htp_core.ui.text import plain
from htp_core.views import bundle

_KEY = "lesson_data"
_HAND_OVER = """export default (component) => {
  Object.assign((globalThis.htpLearn ??= {}), { component }).draw?.();
};"""


def show_picker() -> None:
    """The list of lessons. The runner's script comes with it, since Streamlit sends an unchanged element only once."""
    styles = {"player": bundle.styles(), "lesson": bundle.styles(bundle.PLAYER.with_name("lesson"))}
    st.components.v2.component("htp_lesson_runner", js=_script())(key="lesson_picker", data=styles)


def show_lesson(library: Library) -> None:
    """The one that the runner has asked for, or else the one in the address."""
    if not library.lessons:
        st.info("There is no lesson to take yet.")
        return
    request = st.session_state.get(_KEY, {}).get("wanted")
    wanted = request if isinstance(request, dict) else {"name": st.query_params.get("lesson")}
    lesson = library.lessons.get(str(wanted.get("name"))) or next(iter(library.lessons.values()))
    exercise = {"exercise": str(lesson["exercise"])} if lesson["exercise"] in EXERCISES else None
    data = {
        # Back starts two reruns at once. If the second pointed to the browser's old copy of a lesson, which the first
        # can evict, Streamlit would drop the connection. So the answer to each request is a new message.
        "request": wanted.get("at"),
        "contents": library.contents,
        "lesson": json.dumps(lesson, separators=(",", ":")),
        "exercise": exercise and address("Be the model", exercise),
    }
    with st.container(key="lesson"):
        mount = st.components.v2.component("htp_lesson", js=_HAND_OVER)
        sent = mount(key=_KEY, data=data, on_wanted_change=lambda: None, on_exercise_change=lambda: None)
    if sent.exercise:
        go("Be the model", exercise)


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


@cache
def _script() -> str:
    return f"{bundle.script(Path(__file__).with_name('lesson_host.js'))}\nexport default hostLessons;"

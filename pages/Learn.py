"""Short lessons on both papers, a glossary, and a guide for teachers."""

import os
from pathlib import Path

import streamlit as st

from htp_core.lessons.lesson import find_lessons
from htp_core.ui.lesson_view import open_lesson, show_glossary, show_guide, show_page
from htp_core.ui.page import page
from htp_core.ui.seat.desk import STYLES, toolbar
from htp_core.ui.text import plain

with page("Learn"):
    st.html(STYLES)
    own = os.environ.get("HTP_LESSONS")
    lessons, problems = find_lessons(Path(own) if own else None)
    names = list(lessons)
    name = wanted if (wanted := st.query_params.get("lesson", "")) in lessons else names[0]
    numbers = [str(number) for number in range(1, len(lessons[name].page) + 1)]
    index = numbers.index(number) if (number := st.query_params.get("page", "")) in numbers else 0

    with toolbar():
        st.session_state.lesson = name
        st.selectbox(
            "Lesson",
            names,
            key="lesson",
            format_func=lambda each: f"Lesson {names.index(each) + 1}: {lessons[each].title}",
            on_change=lambda: open_lesson(st.session_state.lesson),
            label_visibility="collapsed",
            width=460,
            filter_mode=None,  # or a phone would open its keyboard
        )
        with st.container(key="desk_tip"):
            st.caption(f"About {lessons[name].minutes} minutes. The ← and → keys step the picture.")
        if st.button("Glossary", key="glossary", icon=":material/dictionary:"):
            show_glossary()
        if st.button("Teacher's guide", key="guide", icon=":material/school:"):
            show_guide()
    for problem in problems:
        st.warning(plain(problem))
    show_page(name, lessons[name], index, following=next(iter(names[names.index(name) + 1 :]), None))

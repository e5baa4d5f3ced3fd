"""Short lessons on both papers, a glossary, and a guide for teachers."""

import streamlit as st

from htp_core.lessons.library import served_library
from htp_core.ui.lesson_view import show_glossary, show_guide, show_lesson, show_picker
from htp_core.ui.page import page
from htp_core.ui.seat.desk import STYLES, toolbar
from htp_core.ui.text import plain
from htp_core.ui.workspace import visitor

with page("Learn"):
    st.html(STYLES)
    library, reader = served_library(), visitor()
    with toolbar():
        show_picker()
        if st.button("Glossary", key="glossary", icon=":material/dictionary:"):
            show_glossary()
        if st.button("Teacher's guide", key="guide", icon=":material/school:"):
            show_guide()
    if reader.is_teacher or not reader.in_class:
        for problem in library.problems:
            st.warning(plain(problem))
    show_lesson(library)

"""Step through planning runs, alone or side by side."""

import streamlit as st

from htp_core.ui import viewer
from htp_core.ui.page import page

with page("Hypertree"):
    shown = viewer.shown_references("plan")
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        viewer.example_picker("plan", shown)
        viewer.menus(shown)
    viewer.watch(shown)

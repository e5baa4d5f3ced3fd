"""Watch strategies walk the same hidden map, under one clock."""

import streamlit as st

from htp_core.ui import references, viewer
from htp_core.ui.episode_picker import episode_picker
from htp_core.ui.page import page

with page("Episodes"):
    shown = viewer.shown_references("play")
    runs = [references.load(each) for each in shown]
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        viewer.example_picker("play", shown)
        episode_picker(runs)
        viewer.menus(shown)
    viewer.watch(shown)

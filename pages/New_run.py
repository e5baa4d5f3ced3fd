"""Start a run, watch it go, stop it and resume it."""

import streamlit as st

from htp_core.ui import progress, viewer
from htp_core.ui.effort import page_work
from htp_core.ui.new_run.forms import STYLES, show_form
from htp_core.ui.new_run.seats import offer_another, show_seats
from htp_core.ui.page import page
from htp_core.views.payload import MOST_PANES

with page("New run"), page_work():
    st.html(STYLES)
    shown = st.query_params.get_all("run")[:MOST_PANES]
    if seats := st.query_params.get_all("answer")[:MOST_PANES]:
        show_seats(seats)
    elif not shown:
        show_form()
    elif progress.any_running(shown):
        progress.show_running(shown)
    else:
        with st.container(key="run_toolbar", horizontal=True, vertical_alignment="center", wrap=False, gap="xsmall"):
            offer_another(shown[0])
            st.container(key="run_note").markdown(progress.how_it_stands(shown))
            viewer.menus(shown)
        viewer.watch(shown)

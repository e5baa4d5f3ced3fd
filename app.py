"""Home: what this is, an example that plays, and a way into each page."""

import streamlit as st

from htp_core.lessons.moment import find_moment
from htp_core.lessons.samples import examples
from htp_core.ui import references
from htp_core.ui.page import HOME_STYLES, link, page
from htp_core.ui.player import player

WAYS = {
    "Learn": "Short lessons on both papers.",
    "Be the model": "Make the decisions yourself.",
    "Hypertree": "Watch a plan grow, and change any answer.",
    "Episodes": "Bold and careful agents on one hidden map.",
    "Strategies": "What boldness costs over 100 problems.",
    "Benchmarks": "How real models plan, and why they fail.",
    "New run": "Your own task, on your own model.",
    "Runs": "Samples and your saved runs.",
}

with page("Home"):
    st.html(HOME_STYLES)
    with st.container(key="home"):
        with st.container(key="about", gap="xsmall"):
            st.title("See how language models plan")
            st.markdown(
                "Watch a model divide a task into a **hypertree** of sub-tasks, and decide how far to **commit** in a "
                "world that it cannot fully see. Then change any step, with no key and no network."
            )
        with st.container(key="example"):
            runs = [references.load(each) for each in examples("plan")[0].runs]
            # It opens where there are alternatives to see, and starts over from the task when it ends.
            player(runs, autoplay=True, opens_at=find_moment(runs, 0, "before prune").tick)
        with st.container(key="ways"):
            for name, purpose in WAYS.items():
                with st.container(border=True, gap=None):
                    link(name, f":blue[**{name} →**]")
                    st.caption(purpose)

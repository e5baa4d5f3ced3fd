"""The frame of Learn and Be the model: a picture, and the seat beside it or, on a narrow screen, under it."""

from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from htp_core.ui.scripts import run_script

STYLES = Path(__file__).with_name("seat.css")


def desk() -> tuple[DeltaGenerator, DeltaGenerator]:
    """The places for the picture and for the seat."""
    with st.container(key="desk"):
        return st.container(key="desk_picture"), st.container(key="seat")


def toolbar() -> DeltaGenerator:
    return st.container(key="desk_toolbar", horizontal=True, vertical_alignment="center", wrap=False, gap="xsmall")


def turn_away_haste() -> None:
    """Once for a page, ahead of its seat."""
    run_script(Path(__file__).with_name("desk.js"))

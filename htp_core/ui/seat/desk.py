"""The frame of Learn and Be the model: a picture, and the seat beside it or, on a narrow screen, under it."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from htp_core.ui.choices import note_in_address
from htp_core.ui.scripts import run_script

STYLES = Path(__file__).with_name("seat.css")


def desk() -> tuple[DeltaGenerator, DeltaGenerator]:
    """The places for the picture and for the seat."""
    with st.container(key="desk"):
        return st.container(key="desk_picture"), st.container(key="seat")


def toolbar() -> DeltaGenerator:
    return st.container(key="desk_toolbar", horizontal=True, vertical_alignment="center", wrap=False, gap="xsmall")


def attend(remembered: Mapping[str, Sequence[str]]) -> None:
    """Start the desk's script, which turns away input that is too quick, and put `remembered` in the address."""
    note_in_address(remembered)
    with st.container(key="unseen_desk_script"):
        run_script(Path(__file__).with_name("desk.js"))

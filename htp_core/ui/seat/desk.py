"""The frame of Learn and Be the model: a picture, and the seat beside it or, on a narrow screen, under it."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

STYLES = Path(__file__).with_name("seat.css")


def desk() -> tuple[DeltaGenerator, DeltaGenerator]:
    """The places for the picture and for the seat."""
    with st.container(key="desk"):
        return st.container(key="desk_picture"), st.container(key="seat")


def toolbar() -> DeltaGenerator:
    return st.container(key="desk_toolbar", horizontal=True, vertical_alignment="center", wrap=False, gap="xsmall")


def attend(about: str, remembered: Mapping[str, Sequence[str]]) -> None:
    """Start the desk's script, which turns away input that is too quick, and puts `remembered` in the address.

    It does so without a new entry in the browser's history, which `st.query_params` would make at every click.
    `about` names the page or the question, so that each new one has its address written.
    """
    with st.container(key="desk_script"):
        mount = st.components.v2.component("htp_desk", js=_script())
        mount(key="desk script", data={"about": about, "remembered": dict(remembered)})


@cache
def _script() -> str:
    return Path(__file__).with_name("desk.js").read_text(encoding="utf-8")

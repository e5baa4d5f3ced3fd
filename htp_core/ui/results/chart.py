"""A chart on a page: laid out for the room that the browser has, clicked, and saved as a picture."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from htp_core.ui.scripts import run_script
from htp_core.views.charts.frame import SLACK, USUAL_WIDTH, Frame

_PHONE_WIDTH = 350
_LEAST_WIDTH, _MOST_WIDTH = 280, 2400


def frame() -> Frame:
    """Until the browser has measured the room, its name gives a guess."""
    guess = _PHONE_WIDTH if "Mobi" in st.context.headers.get("User-Agent", "") else USUAL_WIDTH
    return Frame(st.session_state.get("chart width", guess))


def chart(figure: go.Figure, on_click: Callable[[Sequence[Any]], None]) -> None:
    """Show a figure that was made for `frame()`. `on_click` gets a point's `customdata`."""
    clicks = st.session_state.setdefault("chart clicks", 0)
    key = f"chart {clicks}"

    def clicked() -> None:
        st.session_state["chart clicks"] += 1  # a new chart has nothing selected, so any point can be clicked next
        for point in st.session_state[key]["selection"]["points"][:1]:
            if "customdata" in point:
                on_click(point["customdata"])

    room = {"width": frame().width, "slack": SLACK, "least": _LEAST_WIDTH, "most": _MOST_WIDTH}
    script = Path(__file__).with_name("chart_room.js")
    run_script(script, isolated=False, data=room | {"clicks": clicks}, on_width_change=_note_width)
    st.plotly_chart(figure, key=key, config={"displayModeBar": False}, on_select=clicked, selection_mode="points")


def offer_pictures(file_name: str, title: str, headline: str, caption: str) -> None:
    """Buttons that save the page's chart with these words. `file_name` has no suffix."""
    words = {"name": file_name, "title": title, "headline": headline, "caption": caption}
    run_script(Path(__file__).with_name("chart_saver.js"), isolated=False, data=words)


def _note_width() -> None:
    if isinstance(width := st.session_state["chart_room_script"].get("width"), int):
        st.session_state["chart width"] = min(max(width, _LEAST_WIDTH), _MOST_WIDTH)

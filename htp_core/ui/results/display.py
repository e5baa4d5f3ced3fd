"""How a page shows a finding, a chart, a table, and what was left out of them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from htp_core.analysis.tables import Table
from htp_core.ui.text import plain


def use_styles() -> None:
    st.html(Path(__file__).with_name("results.css"))


def chart(figure: go.Figure, key: str) -> Any:
    """Show a figure, and return the `customdata` of the point that is selected, if any."""
    state = st.plotly_chart(
        figure, key=key, config={"displayModeBar": False}, on_select="rerun", selection_mode="points"
    )
    return next((point["customdata"] for point in state["selection"]["points"] if "customdata" in point), None)


def show_table(table: Table) -> None:
    if not table.rows:
        return
    if table.title:
        st.markdown(f"##### {plain(table.title)}")
    st.table(
        pd.DataFrame(table.rows).map(lambda cell: plain(str(cell))).rename(columns=plain),
        border="horizontal",
        hide_index=True,
    )
    if table.note:
        st.caption(plain(table.note))


def offer_remarks(remarks: Sequence[str]) -> None:
    if remarks:
        with st.popover("Left out", icon=":material/info:"):
            st.markdown("\n\n".join(map(plain, remarks)))

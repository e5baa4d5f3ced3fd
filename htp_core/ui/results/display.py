"""How a page shows a finding, a chart, a table, and what was left out of them."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from htp_core.analysis.notes import noted
from htp_core.analysis.rows import to_csv
from htp_core.analysis.sets import ResultSet
from htp_core.analysis.tables import Table
from htp_core.ui.text import plain
from htp_core.views.results.view import View, runs_of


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
    table = table.footnoted()
    if table.title:
        st.markdown(f"##### {plain(table.title)}")
    st.table(
        pd.DataFrame(table.rows).map(lambda cell: plain(str(cell))).rename(columns=plain),
        border="horizontal",
        hide_index=True,
    )
    if table.note:
        st.caption(plain(table.note))


def only_common(key: str) -> bool:
    """What `offer_common` is set to. A view needs that before the switch can be drawn."""
    return bool(st.session_state.get(f"common {key}", True))


def offer_common(view: View, key: str) -> None:
    if view.common:
        about = "These did not all run the same tasks. Only figures on the same tasks can be compared."
        st.toggle(f"Only the {view.common} in common", True, key=f"common {key}", help=about, persist_state="session")


def offer_downloads(view: View, name: str, every_run: Callable[[], pd.DataFrame], every_name: str) -> None:
    with st.popover("CSV", icon=":material/download:"):
        if view.variants:
            st.download_button("The figures of this view", view.table_csv, f"{name}.csv", on_click="ignore")
            st.download_button("The runs behind them", view.runs_csv, f"{name}-runs.csv", on_click="ignore")
        st.download_button("Every run of these results", lambda: to_csv(every_run()), every_name, on_click="ignore")


def noted_runs(results: ResultSet[Any]) -> pd.DataFrame:
    return runs_of([noted(results, each) for each in results.variants]).sort_index()


def offer_remarks(remarks: Sequence[str]) -> None:
    if remarks:
        with st.popover("Left out", icon=":material/info:"):
            st.markdown("\n\n".join(map(plain, remarks)))

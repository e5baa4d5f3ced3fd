"""The results that this visitor may see, and how a page shows a chart of them."""

from pathlib import Path
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from htp_core.experiments.index import Listing, scan
from htp_core.experiments.results import Row
from htp_core.ui import workspace


def visible_results() -> Listing:
    """Each row also has its `place` (mine, shared or sample) and the `reference` that opens its run.

    A file in two of the folders is listed once. Paths are within the place, so they tell nothing of the host.
    """
    rows: dict[str, Row] = {}
    problems: dict[Path, tuple[Path, str]] = {}
    for place, folder in workspace.folders().items():
        listing, start = scan(folder), len(str(folder)) + 1
        for row in listing.rows:
            path = Path(str(row["path"]))
            if not path.is_symlink() or workspace.is_within(path, folder):
                name = "/".join(path.parts[len(folder.parts) :])
                short = name.removesuffix(".jsonl.gz") if place == "sample" else name
                rows[str(path)] = row | {"path": name, "place": place, "reference": f"{place}/{short}"}
        problems |= {path: (Path(place, str(path)[start:]), message) for path, message in listing.problems}
    return Listing(list(rows.values()), list(problems.values()))


def chart(figure: go.Figure, key: str, clickable: bool = False) -> Any:
    """Show a figure. If it is `clickable`, return the `customdata` of the point that is selected, if any."""
    st.html(Path(__file__).with_name("charts.css"))
    config = {"displayModeBar": False}
    if not clickable:
        st.plotly_chart(figure, key=key, config=config)
        return None
    state = st.plotly_chart(figure, key=key, config=config, on_select="rerun", selection_mode="points")
    return next((point["customdata"] for point in state["selection"]["points"] if "customdata" in point), None)

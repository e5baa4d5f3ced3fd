"""From a bar or a point to the runs behind it, by mouse or by keyboard."""

from collections.abc import Sequence

import pandas as pd
import streamlit as st
from natsort import natsorted

from htp_core.ui import viewer
from htp_core.ui.results.sources import reference_of
from htp_core.views.payload import MOST_PANES
from htp_core.views.results.plan_choice import Cell

_BESIDE_AT_FIRST = 2


def runs_behind(cells: Sequence[Cell], clicked: int) -> None:
    by_title = {cell.title: cell for cell in cells}
    cell = by_title[st.selectbox("**Watch the runs** (or click the chart)", by_title, index=clicked)]
    peers = [other for other in cells if other.cluster == cell.cluster and other is not cell]
    tasks = _tasks(cell, peers)
    run = cell.variant.rows.iloc[tasks[st.selectbox("Task", tasks)]]

    same_task = {
        other.title: rows.sort_values("repeat", key=lambda repeats: repeats != run["repeat"]).iloc[0]
        for other in cells
        if other is not cell and len(rows := other.variant.rows[other.variant.rows["task_key"] == run["task_key"]])
    }
    # Another outcome is the most worth watching, and then a method that has a search to show.
    suggested = sorted(
        (peer for peer in peers if peer.title in same_task),
        key=lambda peer: (same_task[peer.title]["success"] == run["success"], peer.variant.settings.beam is None),
    )
    beside = st.multiselect(
        "Side by side with",
        same_task,
        default=[peer.title for peer in suggested[:_BESIDE_AT_FIRST]],
        max_selections=MOST_PANES - 1,
        placeholder="Nothing" if same_task else "No other run of this task",
    )
    if st.button("Open in the player", type="primary", icon=":material/play_arrow:", width="stretch"):
        others = [reference_of(by_title[title].variant, same_task[title]) for title in beside]
        viewer.open_runs([reference_of(cell.variant, run), *others])


def _tasks(cell: Cell, peers: Sequence[Cell]) -> dict[str, int]:
    """Each run's position, by a line that tells of it. The tasks on which the methods differ come first."""
    outcomes = pd.concat([each.variant.rows[["task_key", "success"]] for each in (cell, *peers)])
    kinds = outcomes.groupby("task_key")["success"].nunique().to_dict()
    lines = []
    for position, row in enumerate(cell.variant.rows.to_dict("records")):
        repeat = f"repeat {row['repeat']}" if row["repeat"] != 1 else ""
        name = ", ".join(filter(None, [row["difficulty"], f"task {row['task']}", repeat]))
        differs = kinds[row["task_key"]] > 1
        line = f"{name}: {row['status']}" + (" (others differ)" if differs else "")
        lines.append((not differs, name, line, position))
    return {line: position for _, _, line, position in natsorted(lines)}

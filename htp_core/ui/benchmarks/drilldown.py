"""From a bar or a point to the runs behind it, by mouse or by keyboard."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd
import streamlit as st
from natsort import natsorted

from htp_core.analysis.methods import PlanSet
from htp_core.analysis.public import watchable
from htp_core.analysis.sets import COUNTED
from htp_core.analysis.variants import Variant
from htp_core.phrases import counted
from htp_core.ui.benchmarks.offered import offer_runs
from htp_core.ui.results.address import Address
from htp_core.ui.results.display import player_link
from htp_core.ui.results.sources import reference_of, run_name
from htp_core.views.payload import MOST_PANES
from htp_core.views.results.plan_choice import Cell

_BESIDE_AT_FIRST = 2
_ALONE = "nothing"


def runs_behind(address: Address, results: PlanSet, cells: Sequence[Cell]) -> None:
    """The address keeps each choice with those above it, since a default can move as more runs arrive."""
    sizes = {cell.title: len(cell.variant.rows) for cell in cells}
    by_title = {cell.title: replace(cell, variant=watchable(cell.variant)) for cell in cells}
    cell = by_title[address.one("runs", "a bar or a point", by_title)]
    if any(len(each.variant.rows) for each in by_title.values()):
        titles = {title: title for title in by_title}
        address.select("**Watch the runs** (or click the chart)", "runs", titles, cell.title)
    if held := len(cell.variant.rows):
        _side_by_side(address, results, cell, by_title)
    if held < sizes[cell.title]:
        if held:
            st.caption(
                f"You have {counted(held, 'imported run')} like the {sizes[cell.title]:,} that are counted here."
            )
        offer_runs(results.domain, {cell.variant.settings.method})


def _side_by_side(address: Address, results: PlanSet, cell: Cell, by_title: Mapping[str, Cell]) -> None:
    cells = by_title.values()
    peers = [other for other in cells if other.cluster == cell.cluster and other is not cell]
    tasks = _tasks(cell, peers)
    task = address.one("task", "a run", tasks)
    lines = {name: line for name, (line, _) in tasks.items()}
    address.select("Task", "task", lines, task, lambda new: {"runs": cell.title, "task": new})
    _, run = tasks[task]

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
    chosen = address.several("beside", "a method", [*same_task, _ALONE], MOST_PANES - 1)
    beside = [title for title in chosen or [peer.title for peer in suggested[:_BESIDE_AT_FIRST]] if title != _ALONE]
    st.multiselect(
        "Side by side with",
        same_task,
        max_selections=MOST_PANES - 1,
        placeholder="Nothing" if same_task else "No other run of this task",
        **address.widget("beside", beside, lambda new: {"runs": cell.title, "task": task, "beside": new or _ALONE}),
    )
    others = [reference_of(by_title[title].variant, same_task[title]) for title in beside]
    player_link("Open in the player", results, [reference_of(cell.variant, run), *others])


def opened_by(variant: Variant[Any], row: "pd.Series[Any]") -> str | None:
    """The reference of a row's run. A count has none until its runs are imported."""
    return None if COUNTED in row and pd.isna(row.get("reference")) else reference_of(variant, row)


def _tasks(cell: Cell, peers: Sequence[Cell]) -> dict[str, tuple[str, "pd.Series[Any]"]]:
    """By its name, each run with a line that tells of it. The tasks on which the methods differ come first."""
    outcomes = pd.concat([each.variant.rows[["task_key", "success"]] for each in (cell, *peers)])
    kinds = outcomes.groupby("task_key")["success"].nunique().to_dict()
    lines = []
    for _, row in cell.variant.rows.iterrows():
        repeat = f"repeat {row['repeat']}" if row["repeat"] != 1 else ""
        name = ", ".join(filter(None, [row["difficulty"], f"task {row['task']}", repeat]))
        differs = kinds[row["task_key"]] > 1
        line = f"{name}: {row['status']}" + (" (others differ)" if differs else "")
        lines.append((not differs, name, line, row))
    return {run_name(cell.variant, row): (line, row) for _, _, line, row in natsorted(lines, key=lambda each: each[:3])}

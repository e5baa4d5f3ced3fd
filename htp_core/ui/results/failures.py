"""Why runs failed, on Benchmarks and on Strategies: the groups, and links to their runs at the step that went wrong."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import pandas as pd
import streamlit as st
from natsort import natsorted
from streamlit.delta_generator import DeltaGenerator

from htp_core.analysis.failures.groups import count, failed_runs
from htp_core.analysis.failures.tables import method_heading
from htp_core.analysis.selection import Selection
from htp_core.analysis.variants import Variant
from htp_core.errors import InputError
from htp_core.phrases import shortened
from htp_core.runs import fingerprint
from htp_core.ui import references
from htp_core.ui.results import sources
from htp_core.ui.results.address import Address
from htp_core.ui.results.chart import chart, frame
from htp_core.ui.results.display import lay_out, player_link
from htp_core.ui.task_names import goal_for_id
from htp_core.ui.text import plain
from htp_core.views.failure_steps import failure_step
from htp_core.views.results.failures import DIFFICULTY, FailureView, failures_view, groupings, most_failing

FAILURE_CHOICES = (("by", "of"), ("group",), ("failed",))
"""The levels that a page's `Address` needs for this view, after those that choose the results."""
_LINKED = 4

ReferenceOf = Callable[[Variant[Any], "pd.Series[Any]"], str | None]
Room = tuple[DeltaGenerator, DeltaGenerator, DeltaGenerator]


def show_failures(
    address: Address,
    selection: Selection[Any],
    reference_of: ReferenceOf = sources.reference_of,
    without_runs: Callable[[], object] = lambda: None,
    room: Room | None = None,
) -> FailureView:
    """The headline, the chart and the panel. The page adds the view's table and its downloads.

    `reference_of` gives None for a row with no run behind it, and `without_runs` then fills the place of the links.
    `room` is what `lay_out` gave, if the page has called it already.
    """
    if not (failing := failed_runs(selection.variants)):
        view = failures_view(selection, "", frame())
        (room[0].markdown if room else st.info)(plain(view.headline))
        return view
    finding, plot, panel = room or lay_out()
    ways, methods = groupings(selection), {each.name: each.name for each in failing}
    by = address.one("by", "a way to group", ways)
    method = address.one("of", "a method that failed", methods, usual=most_failing(failing).name)
    view = failures_view(selection, by, frame(), method, address.get("group"))
    address.one("group", "a group of failures", view.groups)
    held = {"by": by, "of": method if by == DIFFICULTY else None}  # a default can move as more runs arrive

    finding.markdown(plain(view.headline))
    assert view.figure
    with plot:
        chart(view.figure, lambda point: address.change(held | {"group": point[0]}))
        st.caption(plain(view.full_caption))
    with panel:
        if len(ways) > 1:
            look: dict[str, Any] = {"required": True, "label_visibility": "collapsed", "width": "stretch"}
            st.segmented_control("Group by", ways, format_func=ways.__getitem__, **look, **address.widget("by", by))
        if by == DIFFICULTY and len(methods) > 1:
            label = method_heading(selection.results)
            address.select(label, "of", methods, method, label_visibility="collapsed")
        titles = {title: f"{title} ({count(runs):,})" for title, runs in view.groups.items()}
        address.select(
            "Click a bar, or choose a group", "group", titles, view.chosen, lambda new: held | {"group": new}
        )
        if runs := _runs(view, reference_of):
            _offer(address, view, runs, held | {"group": view.chosen})
        else:
            without_runs()
    return view


def _runs(view: FailureView, reference_of: ReferenceOf) -> dict[str, str]:
    """The chosen group's runs that can be opened, each with its name."""
    variants, found = view.groups[view.chosen], {}
    noun = view.parts[0].selection.results.kind.task_noun.capitalize()
    for variant in variants:
        for _, row in variant.rows.iterrows():
            if reference := reference_of(variant, row):
                details = [
                    row["difficulty"],
                    f"repeat {row['repeat']}" * (row["repeat"] != 1),
                    variant.name * (len(variants) > 1),
                ]
                told = [each for each in details if isinstance(each, str) and each]
                name = goal_for_id(row.to_dict(), reference) or f"{noun} {row['task']}"
                found[reference] = ", ".join([name, *told])
    return dict(natsorted(found.items(), key=lambda pair: pair[1]))


def _offer(address: Address, view: FailureView, runs: dict[str, str], held: dict[str, str | None]) -> None:
    """Links to the first few, after the one that is chosen from all. The top one says what happens at its step."""
    by_name = {fingerprint(reference)[:8]: reference for reference in runs}
    chosen = address.one("failed", "a failed run", by_name, usual="")
    linked = list(dict.fromkeys(filter(None, [chosen, *by_name])))[: _LINKED - bool(held["of"])]
    for at, reference in enumerate(by_name[name] for name in linked):
        step, caption = None, ""
        with suppress(InputError):  # the player says what is wrong with the file
            step, caption = failure_step(references.load(reference))
        label = shortened(runs[reference], 32) + (f" · step {step}" if step is not None else "")
        player_link(label, view.parts[0].selection.results, [reference], f"watch-{at}" if at else "watch", step)
        if not at:
            st.caption(plain(shortened(caption, 170)))
    if len(runs) > len(linked):
        titles, label = {name: runs[reference] for name, reference in by_name.items()}, f"Or any of the {len(runs):,}"
        look: dict[str, Any] = {"placeholder": label, "label_visibility": "collapsed"}
        address.select(label, "failed", titles, chosen, lambda new: held | {"failed": new}, **look)

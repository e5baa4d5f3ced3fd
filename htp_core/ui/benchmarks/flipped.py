"""The tasks that a named variant gained and lost, each a link to both runs in the player."""

from typing import Any

import streamlit as st

from htp_core.analysis.flips import Pair, pairs
from htp_core.analysis.methods import PlanSet
from htp_core.analysis.variants import Variant
from htp_core.ui.results.address import Address
from htp_core.ui.results.display import player_link
from htp_core.ui.results.sources import reference_of

_MOST_LINKS = 30


def pick_pair(address: Address, results: PlanSet) -> Pair | None:
    found = {} if results.is_imported else {each.variant.name: each for each in pairs(results)}
    name = address.one("runs", "a variant", found, known=[address.get("runs")])
    if len(found) > 1:
        address.select("Variant", "runs", {each: each for each in found}, name)
    return found.get(name)


def show_flipped(results: PlanSet, pair: Pair) -> None:
    flipped = pair.flipped()
    for change, tasks in flipped.items():
        st.markdown(f"**Tasks {change}:** {len(tasks)}")
        with st.container(horizontal=True, gap="xsmall", key=f"flipped_{change}"):
            for key, name in list(tasks.items())[:_MOST_LINKS]:
                gained = change == "gained"
                runs = [_run(pair.base, key, solved=not gained), _run(pair.variant, key, solved=gained)]
                player_link(name, results, runs, key=f"watch-{key}", width="content")
        if len(tasks) > _MOST_LINKS:
            st.caption(f"These are the first {_MOST_LINKS}. The table below has more.")
    st.caption("A task opens both runs side by side." if flipped else "No task flipped.")


def _run(variant: Variant[Any], task_key: str, solved: bool) -> str:
    """Of several repeats, one that shows the change."""
    rows = variant.rows[variant.rows["task_key"] == task_key]
    return reference_of(variant, rows.sort_values("success", ascending=not solved, kind="stable").iloc[0])

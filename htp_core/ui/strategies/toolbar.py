"""The toolbar: which results, and which of their strategies."""

from collections.abc import Sequence
from dataclasses import dataclass

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from htp_core.analysis.strategies import PlaySet, PlayVariant, featured, shown_at_first
from htp_core.ui.results.address import Address
from htp_core.ui.results.chart import frame
from htp_core.ui.results.display import offer_remarks, only_common
from htp_core.ui.results.failures import FAILURE_CHOICES
from htp_core.ui.results.sources import sources
from htp_core.views.results.play_agents import can_stand_beside
from htp_core.views.results.play_choice import PlayChoice

_GROUPS = {"Planners": ("planner",), "Formalizers": ("formalizer",), "Both": ("planner", "formalizer")}
_MOST_SHOWN = 20
_IN_ADDRESS = (
    ("results",),
    ("view", "strategy", "tasks", "focus", "first", "second", "paper", "others", "dial", "call_price", "failure_price"),
    ("length", "bubble"),
    ("episode", "problem"),
    *FAILURE_CHOICES,
)


@dataclass(frozen=True)
class Toolbar:
    choice: PlayChoice
    address: Address
    row: DeltaGenerator
    """It has room for what depends on the open tab."""
    others: Sequence[PlaySet]
    """The visitor's and the teacher's other results in this world."""


def toolbar() -> Toolbar:
    address = Address("Strategies", _IN_ADDRESS, lasting=("view", "call_price", "failure_price"))
    found = sources("play")
    row = st.container(key="results_bar", horizontal=True, vertical_alignment="center")
    with row:
        results = found.pick(address, lambda each: each.title)
        shown = _pick_strategies(address, results)
        offer_remarks(found.remarks)
    made_here = [each for name, each in found.sets.items() if name.startswith(("mine", "shared"))]
    others = can_stand_beside(results, made_here)
    names = [each.name for each in results.variants]
    # Beside other results, a name goes on to say who answered.
    longer = [address.get("focus")] if others and ", " in address.get("focus") else []
    focus = address.one("focus", "a strategy", [*names, *longer], usual="")
    return Toolbar(PlayChoice(results, shown, only_common(address), focus, frame=frame()), address, row, others)


def _pick_strategies(address: Address, results: PlaySet) -> list[PlayVariant]:
    every = [each.name for each in results.variants]
    # Until the user picks, the choice follows the results, which grow while a batch runs.
    names = address.several("strategy", "a strategy", every, _MOST_SHOWN)
    names = names or [each.name for each in shown_at_first(results)[:_MOST_SHOWN]]
    with st.popover(f"Strategies: {len(names)} of {len(every)}", key="strategies"), st.container(key="strategy_picker"):
        with st.container(horizontal=True, gap="xsmall"):
            for title, methods in _GROUPS.items():
                group = [each.name for each in featured(results, *methods)[:_MOST_SHOWN]]
                st.button(title, on_click=address.change, args=({"strategy": group},), disabled=not group)
        st.caption("A planner writes the actions itself. A formalizer writes PDDL, and a solver finds the actions.")
        st.multiselect("Strategies to show", every, max_selections=_MOST_SHOWN, **address.widget("strategy", names))
    return [each for each in results.variants if each.name in names]

"""The toolbar: which results, and which of their strategies."""

from dataclasses import dataclass

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from htp_core.analysis.strategies import PlaySet, PlayVariant, featured, shown_at_first
from htp_core.ui.results.display import offer_remarks, only_common
from htp_core.ui.results.sources import sources
from htp_core.views.results.play_choice import PlayChoice

_GROUPS = {"Planners": ("planner",), "Formalizers": ("formalizer",), "Both": ("planner", "formalizer")}
_MOST_SHOWN = 20


@dataclass(frozen=True)
class Toolbar:
    choice: PlayChoice
    key: str
    """For widgets whose value means something only within these results."""
    row: DeltaGenerator
    """It has room for what depends on the open tab."""


def toolbar() -> Toolbar:
    found = sources("play")
    row = st.container(horizontal=True, vertical_alignment="center", wrap=False)
    with row:
        key = found.pick(lambda each: each.title, memory="picked episodes")
        results = found.sets[key]
        shown = _pick_strategies(results, key)
        offer_remarks(found.remarks)
    return Toolbar(PlayChoice(results, shown, only_common(key), st.session_state.get(f"focus {key}", "")), key, row)


def _pick_strategies(results: PlaySet, key: str) -> list[PlayVariant]:
    by_name = {each.name: each for each in results.variants}
    state = f"shown {key}"
    # Until the user picks, the choice follows the results, which grow while a batch runs.
    picked = [name for name in st.session_state.get(f"picked {key}", []) if name in by_name]
    names = st.session_state[state] = picked or [each.name for each in shown_at_first(results)[:_MOST_SHOWN]]

    def pick(chosen: list[str]) -> None:
        st.session_state[f"picked {key}"] = chosen[:_MOST_SHOWN]

    shown = [each for each in results.variants if each.name in names]
    with st.popover(f"Strategies: {len(names)} of {len(by_name)}", key="strategies"), st.container(width=620):
        with st.container(horizontal=True):
            for title, methods in _GROUPS.items():
                group = [each.name for each in featured(results, *methods)]
                st.button(title, on_click=pick, args=(group,), disabled=not group)
        st.caption("A planner writes the actions itself. A formalizer writes PDDL, and a solver finds the actions.")
        st.multiselect(
            "Strategies to show",
            by_name,
            key=state,
            max_selections=_MOST_SHOWN,
            on_change=lambda: pick(st.session_state[state]),
        )
    return shown

"""The toolbar: which results, which of their strategies, and the download."""

from dataclasses import dataclass
from functools import cache

import streamlit as st

from htp_core.experiments.episodes.sets import ResultSet, on_common_problems, on_same_problems, sort_episodes
from htp_core.experiments.episodes.shipped import shipped_episodes
from htp_core.experiments.episodes.variants import Variant
from htp_core.experiments.results import frame_of, to_csv
from htp_core.ui.results import visible_results
from htp_core.ui.text import plain

_PLACES = {"sample": "Samples", "mine": "Your runs", "shared": "Shared runs"}
_GROUPS = {"Planners": ("planner",), "Formalizers": ("formalizer",), "Both": ("planner", "formalizer")}
_MOST_SHOWN = 20
_MOST_PROBLEMS_TOLD = 10


@dataclass(frozen=True)
class Choice:
    results: ResultSet
    shown: list[Variant]
    key: str
    """For widgets whose value means something only within these results."""


def toolbar() -> Choice:
    sets, remarks = _available()
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        key = _pick_results(sets)
        results = sets[key]
        shown = _pick_strategies(results, key)
        if remarks:
            with st.popover("Left out", icon=":material/info:"):
                st.markdown("\n\n".join(map(plain, remarks)))
        st.download_button(
            "CSV",
            lambda: to_csv(results.rows.dropna(axis="columns", how="all")),
            "episodes.csv",
            "text/csv",
            help="These results, one row an episode",
            on_click="ignore",
            icon=":material/download:",
        )
    return Choice(results, shown, key)


@cache
def _shipped() -> list[ResultSet]:
    return sort_episodes(shipped_episodes()).sets


def _available() -> tuple[dict[str, ResultSet], list[str]]:
    """The sets by a key that starts with their place, and remarks on what is in none of them."""
    listing = visible_results()
    sets = {f"shipped {each.key}": each for each in _shipped()}
    remarks = []
    for place, name in _PLACES.items():
        found = sort_episodes(frame_of(row for row in listing.rows if row["place"] == place and row["kind"] == "play"))
        # The shipped tables hold all that a few rule-based samples could show.
        sets |= {f"{place} {each.key}": each for each in found.sets if place != "sample" or not each.is_rule_based}
        if found.left_out and place != "sample":
            remarks.append(f"{name}. {found.left_out}")
    if listing.problems:
        remarks.append(f"Files that could not be read: {len(listing.problems)}.")
        remarks += [message for _, message in listing.problems[:_MOST_PROBLEMS_TOLD]]
    return dict(sorted(sets.items(), key=lambda pair: not pair[1].is_partial)), remarks


def _pick_results(sets: dict[str, ResultSet]) -> str:
    # A title changes as a batch grows, and the widget then forgets its value. So the choice is kept beside it.
    picked = st.session_state.get("picked results")
    st.session_state.results = picked if picked in sets else next(iter(sets))
    return st.selectbox(
        "Results",
        sets,
        format_func=lambda key: f"{_PLACES.get(key.partition(' ')[0], 'Shipped')}: {sets[key].title}",
        key="results",
        label_visibility="collapsed",
        on_change=lambda: st.session_state.update({"picked results": st.session_state.results}),
    )


def _pick_strategies(results: ResultSet, key: str) -> list[Variant]:
    by_name = {each.name: each for each in results.variants}
    state = f"shown {key}"
    # Until the user picks, the choice follows the results, which grow while a batch runs.
    picked = [name for name in st.session_state.get(f"picked {key}", []) if name in by_name]
    names = st.session_state[state] = picked or [each.name for each in results.at_first()[:_MOST_SHOWN]]

    def pick(chosen: list[str]) -> None:
        st.session_state[f"picked {key}"] = chosen[:_MOST_SHOWN]

    shown = [each for each in results.variants if each.name in names]
    with st.popover(f"Strategies: {len(names)} of {len(by_name)}", key="strategies"), st.container(width=620):
        with st.container(horizontal=True):
            for title, methods in _GROUPS.items():
                group = [each.name for each in results.featured(*methods)]
                st.button(title, on_click=pick, args=(group,), disabled=not group)
        st.caption("A planner writes the actions itself. A formalizer writes PDDL, and a solver finds the actions.")
        st.multiselect(
            "Strategies to show",
            by_name,
            key=state,
            max_selections=_MOST_SHOWN,
            on_change=lambda: pick(st.session_state[state]),
        )
    if on_same_problems(shown) or not (common := on_common_problems(shown)):
        return shown
    about = "Keep only the problems that all of these played. The Pareto front needs that."
    return common if st.toggle(f"Only the {common[0].calls.n} in common", key=f"common {key}", help=about) else shown

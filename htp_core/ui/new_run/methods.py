"""Choosing how a task is planned or played. Several choices make several runs, shown side by side."""

from typing import Any, Literal, get_args, get_origin

import streamlit as st
from pydantic.fields import FieldInfo

from htp_core.commitment.settings import PlaySettings
from htp_core.commitment.strategies import MAIN, STRATEGIES
from htp_core.experiments import grid
from htp_core.methods.settings import PlanSettings, every_variant
from htp_core.runs import S
from htp_core.runs.events.planning import Pruning
from htp_core.ui.page import reporting
from htp_core.views.payload import MOST_PANES
from htp_core.worlds.world import World

_PRUNING = {"llm": "the answerer's judgement", "probability": "confidence", "width": "order of creation"}
_AIDS = (
    "Code filters, sorts and prices the knowledge, and advises on how to proceed. Every method gets the same. "
    "Results with and without aids are kept apart."
)


def choose_planning() -> list[PlanSettings]:
    by_label, usual = {method.label: method for method in every_variant()}, PlanSettings()
    labels = st.multiselect(
        "Methods", by_label, usual.label, max_selections=MOST_PANES, help="Baselines need a model, or you."
    )
    left, right = st.columns(2)
    width = left.slider("Width", 1, 16, usual.width, help="How many hyperchains survive each pruning.")
    branches = right.slider("Branches", 1, 16, usual.branches, help="The most alternatives that one expansion makes.")
    left, right = st.columns((3, 2))
    pruning = left.selectbox("Prune by", get_args(Pruning)[::-1], format_func=_PRUNING.__getitem__)
    depth = right.number_input("Most rounds", 1, 2000, None, placeholder="enough")
    aids = st.toggle("Aids", help=_AIDS)
    search = {"width": width, "branches": branches, "pruning": pruning, "depth": depth, "aids": aids}
    return _with_own_options([by_label[label].model_copy(update=search) for label in labels])


def choose_playing(world: World) -> list[PlaySettings]:
    about = "\n\n".join(f"**{name}:** {strategy.description}" for name, strategy in STRATEGIES.items())
    names = st.multiselect("Strategies", list(STRATEGIES), MAIN, max_selections=MOST_PANES, help=about)
    for name in names:
        st.caption(f"**{name}:** {STRATEGIES[name].description}")
    usual = PlaySettings(strategy="")
    chosen: dict[str, object] = {}
    left, right = st.columns(2)
    if world.revealed and left.toggle(
        "Whole map", help="Full observability: nothing is hidden, and there is one attempt."
    ):
        chosen["observability"] = "full"
    elif world.priors:
        given = right.toggle("Give priors", True, help="Statistics on the maps. Conservative agents never get them.")
        chosen["priors"] = "accurate" if given else "none"
        chosen["prior_noise"] = st.slider("Noise in the priors", 0.0, 1.0, 0.0, 0.05, disabled=not given)
    if any(STRATEGIES[name].switches for name in names):
        chosen["switch_after"] = st.slider("Turn conservative after this many failures", 0, 10, usual.switch_after)
    if any(STRATEGIES[name].has_threshold for name in names):
        chosen["threshold"] = st.slider("Commit while the plan's chance is above", 0.0, 1.0, usual.threshold, 0.05)
    return _with_own_options([PlaySettings.model_validate({"strategy": name, **chosen}) for name in names])


def _with_own_options(chosen: list[S]) -> list[S]:
    """A field for each option that one of the chosen methods brings."""
    options = {name: each.all_options()[name] for each in chosen for name in each.model_extra or {}}
    values = {name: _field(name.replace("_", " ").capitalize(), info) for name, info in options.items()}
    with reporting():
        return [grid.variant(type(each), each.model_dump() | values) for each in chosen]
    return []


def _field(label: str, info: FieldInfo) -> object:
    default, about = info.default, info.description
    if isinstance(default, bool):
        return st.toggle(label, default, help=about)
    if get_origin(info.annotation) is Literal:
        choices = get_args(info.annotation)
        return st.selectbox(label, choices, choices.index(default), help=about)
    if isinstance(default, int | float):
        ends = (("min_value", "ge"), ("max_value", "le"))
        bounds: dict[str, Any] = {
            to: type(default)(getattr(r, end)) for r in info.metadata for to, end in ends if hasattr(r, end)
        }
        return st.number_input(label, value=default, help=about, **bounds)
    return st.text_input(label, default, help=about)

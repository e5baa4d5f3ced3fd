"""Choosing how a task is planned or played. Several choices make several runs, shown side by side."""

from typing import get_args

import streamlit as st

from htp_core.commitment.strategies import STRATEGIES
from htp_core.runs.events.episodes import PlaySettings
from htp_core.runs.events.planning import Module, PlanSettings, Pruning
from htp_core.views.payload import MOST_PANES

_METHODS = [
    PlanSettings(),
    PlanSettings(method="cot"),
    PlanSettings(method="one-shot"),
    PlanSettings(method="tot"),
    *(PlanSettings(without=module) for module in get_args(Module)),
]
_PRUNING = {"llm": "the answerer's judgement", "probability": "confidence", "width": "order of creation"}


def choose_planning() -> list[PlanSettings]:
    by_label, usual = {method.label: method for method in _METHODS}, PlanSettings()
    labels = st.multiselect(
        "Methods", by_label, usual.label, max_selections=MOST_PANES, help="Baselines need a model, or you."
    )
    left, right = st.columns(2)
    width = left.slider("Width", 1, 16, usual.width, help="How many hyperchains survive each pruning.")
    branches = right.slider("Branches", 1, 16, usual.branches, help="The most alternatives that one expansion makes.")
    left, right = st.columns((3, 2))
    pruning = left.selectbox("Prune by", get_args(Pruning)[::-1], format_func=_PRUNING.__getitem__)
    depth = right.number_input("Most rounds", 1, 2000, None, placeholder="enough")
    search = {"width": width, "branches": branches, "pruning": pruning, "depth": depth}
    return [by_label[label].model_copy(update=search) for label in labels]


def choose_playing(world: str) -> list[PlaySettings]:
    about = "\n\n".join(f"**{name}:** {strategy.description}" for name, strategy in STRATEGIES.items())
    first = ["conservative-planner", "aggressive-planner"]
    names = st.multiselect("Strategies", STRATEGIES, first, max_selections=MOST_PANES, help=about)
    for name in names:
        st.caption(f"**{name}:** {STRATEGIES[name].description}")
    usual = PlaySettings(strategy="")
    chosen: dict[str, object] = {}
    left, right = st.columns(2)
    if left.toggle("Whole map", help="Full observability: nothing is hidden, and there is one attempt."):
        chosen["observability"] = "full"
    elif world == "coin":
        given = right.toggle("Give priors", True, help="Statistics on the maps. Conservative agents never get them.")
        chosen["priors"] = "accurate" if given else "none"
        chosen["prior_noise"] = st.slider("Noise in the priors", 0.0, 1.0, 0.0, 0.05, disabled=not given)
    if any(STRATEGIES[name].switches for name in names):
        chosen["switch_after"] = st.slider("Turn conservative after this many failures", 0, 10, usual.switch_after)
    if "threshold-planner" in names:
        chosen["threshold"] = st.slider("Commit while the plan's chance is above", 0.0, 1.0, usual.threshold, 0.05)
    return [PlaySettings.model_validate({"strategy": name, **chosen}) for name in names]

"""Choosing how a task is planned or played. Several choices make several runs, shown side by side."""

from itertools import count
from typing import Annotated, Any, Literal, get_args, get_origin

import streamlit as st
from pydantic import Field, TypeAdapter
from pydantic.fields import FieldInfo

from htp_core.commitment.settings import PlaySettings
from htp_core.commitment.strategies import MAIN, STRATEGIES
from htp_core.domains.planning import why_unfit
from htp_core.experiments import grid
from htp_core.methods.settings import PlanSettings, every_variant
from htp_core.runs import S, Task
from htp_core.runs.events.planning import Pruning
from htp_core.runs.settings import bounds_of
from htp_core.ui.choices import accepted, one_of, some_of
from htp_core.ui.page import reporting
from htp_core.views.payload import MOST_PANES
from htp_core.worlds.world import World

_SHARE: TypeAdapter[float] = TypeAdapter(Annotated[float, Field(ge=0, le=1)])
_PRUNING: dict[Pruning, str] = {
    "llm": "the answerer's judgement",
    "probability": "confidence",
    "width": "order of creation",
}
_AIDS = (
    "Code filters, sorts and prices the knowledge, and advises on how to proceed. Every method gets the same. "
    "Results with and without aids are kept apart."
)


def choose_planning(task: Task | None) -> list[PlanSettings]:
    """Among the methods that can plan such a task."""
    unfit = {each.label: why for each in every_variant() if task and (why := why_unfit(task, each))}
    by_label = {each.label: each for each in every_variant() if each.label not in unfit}
    usual = PlanSettings()
    kept = some_of("method", by_label, [usual.label], MOST_PANES)
    about = "Baselines need a model, or you." + "".join(f" {label} is not here: {why}." for label, why in unfit.items())
    labels = st.multiselect("Methods", by_label, max_selections=MOST_PANES, help=about, **kept)
    chosen = [by_label[label] for label in labels]
    if drawn := [method for each in chosen if (method := each.make_method()).diagram]:
        st.caption(" ".join(f"**{method.label}** {method.about}." for method in drawn))
    search = _search(usual) if any(each.beam for each in chosen) else {}
    aids = _toggle("Aids", "aids", usual.aids, _AIDS)
    variants = _with_own_options([each.model_copy(update={**search, "aids": aids}) for each in chosen])
    usual_caveats = {each.make_method().caveat for each in chosen}
    for caveat in sorted({each.make_method().caveat for each in variants} - usual_caveats):
        st.caption(caveat)
    return variants


def _search(usual: PlanSettings) -> dict[str, object]:
    left, right = st.columns(2, wrap=False)
    with left:
        width = _slider("Width", "width", range(1, 17), usual.width, "How many hyperchains survive each pruning.")
    with right:
        about = "The most alternatives that one expansion makes."
        branches = _slider("Branches", "branches", range(1, 17), usual.branches, about)
    left, right = st.columns((2, 1), wrap=False)
    kept = one_of("pruning", _PRUNING, usual.pruning)
    pruning = left.selectbox("Prune by", _PRUNING, format_func=_PRUNING.__getitem__, filter_mode=None, **kept)
    kept = one_of("depth", range(1, 2001), None)
    depth = right.number_input("Most rounds", 1, 2000, None, placeholder="any", **kept)
    return {"width": width, "branches": branches, "pruning": pruning, "depth": depth}


def choose_playing(world: World) -> list[PlaySettings]:
    about = "\n\n".join(f"**{name}:** {strategy.description}" for name, strategy in STRATEGIES.items())
    kept = some_of("strategy", STRATEGIES, list(MAIN), MOST_PANES)
    names = st.multiselect("Strategies", list(STRATEGIES), max_selections=MOST_PANES, help=about, **kept)
    for name in names:
        st.caption(f"**{name}:** {STRATEGIES[name].description}")
    usual = PlaySettings(strategy="")
    chosen: dict[str, object] = {}
    toggles = st.container(horizontal=True, gap="medium")
    with toggles:
        about = "Full observability: nothing is hidden, and there is one attempt."
        sees_all = world.revealed and _toggle("Whole map", "whole_map", False, about)
    if sees_all:
        chosen["observability"] = "full"
    elif world.priors:
        with toggles:
            given = _toggle(
                "Give priors", "priors", True, "Statistics on the maps. Conservative agents never get them."
            )
        chosen["priors"] = "accurate" if given else "none"
        chosen["prior_noise"] = _share("Noise in the priors", "prior_noise", 0.0, disabled=not given)
    if any(STRATEGIES[name].switches for name in names):
        label = "Turn conservative after this many failures"
        chosen["switch_after"] = _slider(label, "switch_after", range(11), usual.switch_after)
    if any(STRATEGIES[name].has_threshold for name in names):
        chosen["threshold"] = _share("Commit while the plan's chance is above", "threshold", usual.threshold)
    return _with_own_options([PlaySettings.model_validate({"strategy": name, **chosen}) for name in names])


def _slider(label: str, name: str, values: range, default: int, about: str | None = None) -> object:
    return st.slider(label, values[0], values[-1], help=about, **one_of(name, values, default))


def _share(label: str, name: str, default: float, disabled: bool = False) -> object:
    return st.slider(label, 0.0, 1.0, step=0.05, disabled=disabled, **accepted(name, _SHARE.validate_strings, default))


def _toggle(label: str, name: str, default: bool, about: str | None) -> bool:
    return st.toggle(label, help=about, **one_of(name, (False, True), default))


def _with_own_options(chosen: list[S]) -> list[S]:
    """A field for each option that one of the chosen methods brings."""
    options = {name: each.all_options()[name] for each in chosen for name in each.model_extra or {}}
    cells = (cell for _ in count() for cell in st.columns(2, wrap=False, vertical_alignment="bottom"))
    values = {}
    for (name, info), cell in zip(options.items(), cells, strict=False):
        with cell:
            values[name] = _field(name, info)
    with reporting():
        variants = [grid.variant(type(each), each.model_dump() | values) for each in chosen]
        for name, value in values.items():
            if all(each.model_dump().get(name) != value for each in variants):
                st.caption(f"**{_label(name)}** has no effect with these settings. Its help says when it has.")
        return variants
    return []


def _label(name: str) -> str:
    return name.replace("_", " ").capitalize()


def _field(name: str, info: FieldInfo) -> object:
    label, default, about = _label(name), info.default, info.description
    if isinstance(default, bool):
        return _toggle(label, name, default, about)
    if get_origin(info.annotation) is Literal:
        choices = get_args(info.annotation)
        return st.selectbox(label, choices, help=about, **one_of(name, choices, default))
    if isinstance(default, int | float):
        names = {"ge": "min_value", "le": "max_value"}
        bounds: dict[str, Any] = {names[end]: type(default)(value) for end, value in bounds_of(info).items()}
        shape: Any = Annotated[info.annotation, *info.metadata, Field(allow_inf_nan=False)]
        kept = accepted(name, TypeAdapter(shape).validate_strings, default)
        return st.number_input(label, step=1 if isinstance(default, int) else 0.01, help=about, **bounds, **kept)
    return st.text_input(label, help=about, **accepted(name, str, default))

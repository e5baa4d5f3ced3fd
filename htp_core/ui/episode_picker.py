"""The toolbar's form that plays rule-based strategies side by side, on the problem that is shown or a generated one."""

from collections.abc import Callable, Sequence

import streamlit as st

from htp_core.classroom import quotas
from htp_core.commitment.caveats import COPIES_THE_PLANNER
from htp_core.commitment.settings import PlaySettings
from htp_core.commitment.strategies import STRATEGIES
from htp_core.errors import InputError
from htp_core.experiments.tasks import world_tasks
from htp_core.runs import Header, Run, Task
from htp_core.ui import references, viewer
from htp_core.ui.page import reporting
from htp_core.ui.text import plain
from htp_core.ui.workspace import visitor
from htp_core.views.payload import MOST_PANES
from htp_core.worlds import WORLDS
from htp_core.worlds.loading import SET_SIZE
from htp_core.worlds.playing import priors_matter

_LARGEST_SEED = 2**31 - 1
_NOTHING, _WHOLE_MAP = "Told nothing", "Told the whole map"

Reference = Callable[[PlaySettings], str]


def episode_picker(runs: Sequence[Run]) -> None:
    """It starts from the runs that are shown. A choice that cannot be played leaves them on the screen."""
    # A new key for new runs resets the form, and closes it.
    key = "+".join(run.header.id for run in runs)
    with st.popover("Compare", icon=":material/tune:", key=f"compare {key}"):
        _form([run.header for run in runs], st.query_params.get_all("run")[0], key)


@st.fragment
def _form(headers: Sequence[Header], first: str, key: str) -> None:
    with st.container(width=680, gap="xsmall"):
        top = st.container(gap="xsmall")  # below four runs, the button would be out of sight
        pressed = top.button("Play, with rule-based answers", type="primary")
        with reporting():
            task, reference = _problem(headers[0], first, key)
            chosen = _rows(headers, task, key)
            if any(settings.traits.method == "formalizer" for settings in chosen):
                st.caption(COPIES_THE_PLANNER)
            for caveat in dict.fromkeys(filter(None, (settings.traits.caveat for settings in chosen))):
                st.caption(caveat)
            if pressed:
                with top, reporting(), st.spinner("Playing"):
                    _play([reference(settings) for settings in chosen])


def _rows(headers: Sequence[Header], task: Task, key: str) -> list[PlaySettings]:
    shown = {index: each.settings for index, each in enumerate(headers) if isinstance(each.settings, PlaySettings)}
    with_priors = {index: each for index, each in shown.items() if priors_matter(headers[index].task, each)}
    usual = next(iter(with_priors.values()), PlaySettings(strategy=""))
    rows = (_row(index, task, shown.get(index), with_priors.get(index, usual), key) for index in range(MOST_PANES))
    return [settings for settings in rows if settings]


def _play(chosen: Sequence[str]) -> None:
    if not chosen:
        raise InputError("Choose at least one strategy.")
    if len({references.load(each).header.id for each in chosen}) < len(chosen):
        raise InputError("Two of the runs are the same. Change one of them, or clear its strategy.")
    if list(chosen) == st.query_params.get_all("run"):
        raise InputError("These runs are on the screen already. Change the problem or a strategy.")
    viewer.show_instead(chosen)
    st.rerun()


def _problem(header: Header, first: str, key: str) -> tuple[Task, Reference]:
    """The chosen problem, and how to name a run on it."""
    world = WORLDS.get(header.task.domain)
    generated = world.generate(header.seed) if world and world.generate and 0 <= header.seed <= _LARGEST_SEED else ()
    is_generated = any((task.id, task.hidden) == (header.task.id, header.task.hidden) for task in generated)
    if problem := quotas.why_no_engine(visitor(), header.task.domain):
        st.caption(plain(problem))
    elif world and not is_generated and st.toggle("Keep the problem that is shown", True, key=f"keep {key}"):
        return header.task, lambda settings: references.of_same_problem(first, settings)

    names = [name for name, each in WORLDS.items() if each.generate and not quotas.why_no_engine(visitor(), name)]
    with st.container(horizontal=True):
        index = names.index(header.task.domain) if header.task.domain in names else 0
        name = st.selectbox("World", names, index, lambda each: WORLDS[each].title, key=f"world {key}")
        seed = st.number_input("Seed", 0, _LARGEST_SEED, header.seed if generated else 0, key=f"seed {key}", width=130)
        number = int(header.task.id) if is_generated else 1
        number = st.number_input("Problem", 1, SET_SIZE, number, key=f"problem {key}", width=130)
    tasks = world_tasks(name, None, (), None, seed)
    if number > len(tasks):
        raise InputError(f"{WORLDS[name].title} has only {len(tasks)} problems.")
    task = tasks[number - 1]
    return task, lambda settings: references.of_generated(name, seed, task.id, None, settings)


def _row(index: int, task: Task, shown: PlaySettings | None, priors_of: PlaySettings, key: str) -> PlaySettings | None:
    """One pane's settings. A run that could not use priors did not refuse them, so those start as in `priors_of`."""
    letter, key = "ABCD"[index], f"{index} {key}"
    before = shown or PlaySettings(strategy="")
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        st.session_state.setdefault(f"strategy {key}", before.strategy if before.strategy in STRATEGIES else None)
        strategy = st.selectbox(
            f"Run {letter}", list(STRATEGIES), None, key=f"strategy {key}", placeholder="None", width=270
        )
        if strategy is None:
            return None
        own = before.chosen_options if strategy == before.strategy else {}
        settings = PlaySettings(strategy=strategy, **own)
        if not settings.traits.sees_all:
            choices = _told_choices(task, settings, priors_of.prior_noise)
            start = _WHOLE_MAP if before.observability == "full" else _told(priors_of)
            at = list(choices).index(start) if start in choices else 0
            told = st.selectbox(f"What {letter} knows", list(choices), at, key=f"told {len(choices)} {key}", width=220)
            settings = settings.model_copy(update=choices[told])
        if settings.traits.switches:
            help = "It turns conservative after this many failed attempts."
            after = st.number_input("Switch after", 0, None, before.switch_after, key=f"n {key}", help=help, width=130)
            settings = settings.model_copy(update={"switch_after": after})
        if settings.traits.has_threshold:
            help = "It commits while its plan is at least this likely."
            least = st.number_input("Threshold", 0.0, 1.0, before.threshold, 0.05, key=f"p {key}", help=help, width=130)
            settings = settings.model_copy(update={"threshold": round(least, 4)})
    return settings


def _told_choices(task: Task, settings: PlaySettings, noise: float) -> dict[str, dict[str, object]]:
    """What an agent can be told at the start, each with the settings that say so."""
    noises = sorted({noise, *(tenths / 10 for tenths in range(11))}) if priors_matter(task, settings) else []
    priors: dict[str, dict[str, object]] = {
        _told(settings.model_copy(update={"prior_noise": each})): {"prior_noise": each} for each in noises
    }
    return {_NOTHING: {"priors": "none"} if priors else {}, **priors, _WHOLE_MAP: {"observability": "full"}}


def _told(settings: PlaySettings) -> str:
    if not settings.has_priors:
        return _NOTHING
    return f"Priors, {settings.prior_noise * 100:g}% noise" if settings.prior_noise else "Accurate priors"

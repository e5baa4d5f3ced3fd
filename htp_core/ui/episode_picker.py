"""The toolbar's form that plays rule-based strategies side by side on a generated problem."""

from collections.abc import Sequence

import streamlit as st

from htp_core.commitment.caveats import COPIES_THE_PLANNER
from htp_core.commitment.settings import PlaySettings
from htp_core.commitment.strategies import STRATEGIES
from htp_core.errors import InputError
from htp_core.runs import Run
from htp_core.ui import references, viewer
from htp_core.ui.page import reporting
from htp_core.views.payload import MOST_PANES
from htp_core.worlds import WORLDS
from htp_core.worlds.loading import SET_SIZE

_LARGEST_SEED = 2**31 - 1


def episode_picker(runs: Sequence[Run]) -> None:
    """It starts from the runs that are shown. A choice that cannot be played leaves them on the screen."""
    # A new key for new runs resets the form, and closes it.
    key = "+".join(run.header.id for run in runs)
    with st.popover("Compare", icon=":material/tune:", key=f"compare {key}"), reporting():
        with st.form(f"episode {key}", border=False, width=560):
            chosen = _chosen_references(runs)
            st.caption(COPIES_THE_PLANNER)
            submitted = st.form_submit_button("Play, with rule-based answers", type="primary")
        if submitted:
            if not chosen:
                raise InputError("Choose at least one strategy.")
            for reference in chosen:
                references.load(reference)
            viewer.show_instead(chosen)
            st.rerun()


def _chosen_references(runs: Sequence[Run]) -> list[str]:
    header, worlds = runs[0].header, list(WORLDS)
    shown = [run.header.settings for run in runs if isinstance(run.header.settings, PlaySettings)]
    number = int(header.task.id) if header.task.id in map(str, range(1, SET_SIZE + 1)) else 1

    first, second, third = st.columns([2, 1, 1])
    index = worlds.index(header.task.domain) if header.task.domain in worlds else 0
    world = first.selectbox("World", worlds, index, format_func=lambda name: WORLDS[name].title)
    seed = second.number_input("Seed", 0, _LARGEST_SEED, min(max(header.seed, 0), _LARGEST_SEED))
    problem = third.number_input("Problem", 1, SET_SIZE, number)
    strategies = st.multiselect(
        f"Strategies, up to {MOST_PANES}",
        list(STRATEGIES),
        list(dict.fromkeys(settings.strategy for settings in shown if settings.strategy in STRATEGIES)),
        max_selections=MOST_PANES,
    )
    shared, options = _shared_settings(shown), {each.strategy: each.chosen_options for each in shown}
    chosen = (shared.model_copy(update={"strategy": name, **options.get(name, {})}) for name in strategies)
    return [references.of_generated(world, seed, str(problem), None, settings) for settings in chosen]


def _shared_settings(shown: Sequence[PlaySettings]) -> PlaySettings:
    """A run keeps only the settings that matter to its strategy, so each field starts from a run that has set it."""
    before = PlaySettings.model_validate(
        {"strategy": ""} | {name: value for each in shown for name, value in each.chosen().items()}
    )
    takers = [each for each in shown if each.traits.takes_priors]
    had_priors = not takers or any(each.has_priors for each in takers)

    left, right = st.columns(2)
    priors = left.toggle("Give priors", had_priors, help="Stated chances of which room lies where, in Coin Collector.")
    full = right.toggle("Full observability", before.observability == "full", help="The agent is told the whole map.")
    first, second, third = st.columns(3)
    noise = first.slider(
        "Noise in the priors", 0.0, 1.0, before.prior_noise, 0.05, help="The share that is made wrong."
    )
    threshold = second.slider(
        "Threshold", 0.0, 1.0, before.threshold, 0.05, help="threshold-planner commits while its plan is this likely."
    )
    switch_after = third.number_input(
        "Switch after N", 0, None, before.switch_after, help="hybrid-fixed turns conservative after N failed attempts."
    )
    return PlaySettings(
        strategy="",
        priors="accurate" if priors else "none",
        prior_noise=noise,
        observability="full" if full else "partial",
        switch_after=switch_after,
        threshold=threshold,
    )

import pandas as pd

from htp_core import worlds
from htp_core.commitment.strategies import STRATEGIES
from htp_core.experiments.episodes.sets import sort_episodes
from htp_core.experiments.episodes.shipped import FOLDER, shipped_episodes
from htp_core.experiments.results import row_of
from htp_core.ui import references
from htp_core.ui.strategies.episodes import reference

VARIANTS = [each for results in sort_episodes(shipped_episodes()).sets for each in results.variants]


def test_every_strategy_played_every_problem():
    assert {each.settings.strategy for each in VARIANTS} == set(STRATEGIES)
    assert set(shipped_episodes()["domain"]) == set(worlds.WORLDS)
    assert {(len(each.rows), each.calls.n) for each in VARIANTS} == {(100, 100)}
    assert sum(file.stat().st_size for file in FOLDER.glob("episodes*")) < 400_000


def test_an_episode_of_each_variant_plays_anew_to_the_same_figures():
    """If this fails after a change to the engine, run scripts/episode_results.py."""
    for number, variant in enumerate(VARIANTS):
        slow = variant.method == "formalizer"
        shipped = variant.rows.sort_values("api_calls", kind="stable").iloc[30 if slow else number * 37 % 100]
        again = row_of(references.load(reference(variant, shipped)))
        known = {name: value for name, value in shipped.items() if name in again and pd.notna(value)}
        assert {name: again[name] for name in known} == known
        assert {"task_key", "api_calls", "failed_attempts", "steps"} <= set(known)

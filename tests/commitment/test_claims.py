"""What the rule-based agents must show. docs/commitment.md has the same on more seeds."""

from functools import cache

import pytest

from htp_core.runs.events.episodes import Acted, Planned
from htp_core.worlds import WORLDS
from tests.commitment.playing import SIMULATED, figures_of, play


@cache
def figures(world, strategy, count=100, **settings):
    return [figures_of(play(task, strategy, **settings)) for task in WORLDS[world].generate(7)[:count]]


@pytest.mark.parametrize("world", SIMULATED)
@pytest.mark.parametrize("strategy", ["conservative-planner", "guided-planner"])
def test_safe_planners_never_fail(world, strategy):
    assert all(f.success and not f.failed_attempts and not f.plans_on_unseen for f in figures(world, strategy))


@pytest.mark.parametrize("world", SIMULATED)
def test_an_aggressive_planner_makes_one_call_an_attempt(world):
    assert all(f.success and f.api_calls == f.attempts for f in figures(world, "aggressive-planner"))


def test_priors_save_calls_and_noise_costs_failures():
    accurate = figures("coin", "aggressive-planner")
    none, noisy = (figures("coin", "aggressive-planner", **s) for s in ({"priors": "none"}, {"prior_noise": 1}))
    assert sum(f.api_calls for f in accurate) < sum(f.api_calls for f in none)
    assert sum(f.failed_attempts for f in accurate) < sum(f.failed_attempts for f in noisy)


@pytest.mark.parametrize("world", SIMULATED)
@pytest.mark.parametrize("strategy", ["conservative-planner", "aggressive-planner"])
def test_full_observability_takes_one_attempt(world, strategy):
    assert all(f.success and f.api_calls == 1 for f in figures(world, strategy, 30, observability="full"))


@pytest.mark.parametrize("world", SIMULATED)
@pytest.mark.parametrize("strategy", ["conservative-formalizer", "aggressive-formalizer"])
def test_formalizers_solve(world, strategy):
    assert all(f.success and not f.revisions for f in figures(world, strategy, 1))


@pytest.mark.parametrize("world", SIMULATED)
def test_the_threshold_runs_from_guided_to_aggressive(world):
    for task in WORLDS[world].generate(7)[:15]:
        for threshold, twin in [(1, "guided-planner"), (0, "aggressive-planner")]:
            assert play(task, "threshold-planner", threshold=threshold).all(Acted) == play(task, twin).all(Acted)


def test_the_fixed_hybrid_switches_after_n_failures():
    for task in WORLDS["coin"].generate(7)[:20]:
        stances = [plan.stance for plan in play(task, "hybrid-fixed-planner", switch_after=1).all(Planned)]
        assert stances == ["aggressive"] + ["conservative"] * (len(stances) - 1)

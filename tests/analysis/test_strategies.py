from dataclasses import replace
from itertools import combinations

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as some
from scipy import stats

import htp_core
from htp_core.analysis import findings
from htp_core.analysis.comparisons import gaps_by_task
from htp_core.analysis.costs import Weights, contests_by_noise, priced, winning_ranges
from htp_core.analysis.rows import frame_of
from htp_core.analysis.selection import select
from htp_core.analysis.sets import left_out, result_sets
from htp_core.analysis.statistics import Estimate, mean, paired_difference, rate
from htp_core.analysis.strategies import pareto_front
from htp_core.runs.header import Parent
from htp_core.views.charts.labels import Box, place_labels
from tests.analysis.episodes import answered_by, episode, only_set, rows, variants

quick = settings(derandomize=True, deadline=None, max_examples=20)


def table(values, keys=None):
    return pd.DataFrame({"task_key": list(keys or range(len(values))), "x": values})


@pytest.mark.parametrize(("solved", "n"), [(0, 1), (1, 1), (3, 8), (100, 100)])
def test_a_rate_has_wilsons_interval(solved, n):
    found = rate(table([True] * solved + [False] * (n - solved)), "x")
    assert (found.low, found.high) == pytest.approx(stats.binomtest(solved, n).proportion_ci(method="wilson"))


def test_a_difference_is_paired_by_task_and_not_by_position():
    first, second = table([5, 7, 4, 9, 1, 8, 8], "abcdefg"), table([6, 1, 6, 2, 50, 6, 4], "dcbazfg")
    found = paired_difference(first, second, "x")
    assert (found.n, found.higher, found.lower) == (6, 6, 0)
    expected = stats.ttest_rel([5, 7, 4, 9, 8, 8], [2, 6, 1, 6, 6, 4]).confidence_interval()
    assert (found.low, found.high) == pytest.approx(expected)


def wins_and_losses(wins, losses, draws):
    outcomes = [True] * wins + [False] * losses, [False] * wins + [True] * losses
    return paired_difference(
        *(table(each + [True] * draws).rename(columns={"x": "success"}) for each in outcomes), "success"
    )


@pytest.mark.parametrize("draws", [0, 1, 2, 50])
def test_four_wins_and_no_loss_could_be_chance(draws):
    found = wins_and_losses(4, 0, draws)
    assert (found.p, found.is_clear) == (pytest.approx(0.125), False)


@settings(quick, max_examples=60)
@given(some.integers(1, 25), some.integers(0, 8), some.integers(0, 40))
def test_paired_success_has_the_sign_test_and_a_possible_interval(wins, losses, draws):
    found, p = wins_and_losses(wins, losses, draws), stats.binomtest(wins, wins + losses).pvalue
    assert found.p == pytest.approx(p)
    assert found.is_clear == (p < 0.05)
    assert -1 <= found.low <= found.value <= found.high <= 1


@pytest.mark.parametrize("gaps", [[10, 11, 10, 11], [3, -1, 4, 0, 5, 9, 2, 6]])
def test_few_paired_counts_have_the_exact_test(gaps):
    found = paired_difference(table(gaps), table([0] * len(gaps)), "x")
    p = stats.permutation_test([gaps], sum, permutation_type="samples").pvalue
    assert (found.p, found.is_clear) == (pytest.approx(p), p < 0.05)


def test_repeats_do_not_narrow_an_interval():
    assert mean(table([4, 6, 9] * 5, "abc" * 5), "x") == mean(table([4, 6, 9]), "x")


def test_few_or_equal_values_claim_no_more_than_they_show():
    assert mean(table([3]), "x") == Estimate(3, None, None, 1)
    assert mean(table([2, 2]), "x") == Estimate(2, 2, 2, 2)
    assert mean(table([None]), "x") is None
    assert not paired_difference(table([2, 2]), table([1, 1]), "x").is_clear
    assert paired_difference(table([2] * 6), table([1] * 6), "x").is_clear


def test_nothing_is_pooled_and_what_is_left_out_is_counted():
    run = episode()
    fork = replace(run, header=run.header.model_copy(update={"parent": Parent(id="a", name="a", at=1, reply="b")}))
    model = answered_by(run, "m", "model")
    warm = replace(model, header=model.header.model_copy(update={"temperature": 1.0}))
    apart = [run, model, warm, episode(seed=1), episode(world="household"), episode(observability="full")]
    frame = htp_core.results([*apart, fork, replace(run, events=run.events[:3])])
    found = result_sets(frame, "play")
    assert [len(each.rows) for each in found] == [1] * len(apart)
    assert len({each.title for each in found}) == len(apart)
    assert left_out(frame, "play") == "Left out: 1 fork and 1 unfinished episode."


def test_two_files_of_one_name_are_two_sets():
    later = rows("guided-planner", [(1, 0)], task_key="another map", source="maps.json")
    found = result_sets(frame_of([*rows("guided-planner", [(2, 0)], source="maps.json"), *later]), "play")
    assert ["version 2" in each.title for each in found] == [False, True]


def test_the_front_keeps_ties_and_leaves_out_the_beaten_and_the_baselines():
    paid = {"a-planner": (2, 2), "b-planner": (4, 0), "c-planner": (4, 0), "d-planner": (4, 1), "oracle-bfs": (0, 0)}
    front = pareto_front(variants(*(rows(name, [each]) for name, each in paid.items())))
    assert [each.name for each in front] == ["A planner", "B planner", "C planner"]


@quick
@given(some.lists(some.tuples(some.integers(1, 9), some.integers(0, 9)), min_size=1, max_size=5), some.floats(0, 12))
def test_the_map_names_a_strategy_that_is_cheapest(paid, ratio):
    found = variants(*(rows(f"s{n}-planner", [each]) for n, each in enumerate(paid)))
    winner = next(won.winners[0] for won in winning_ranges(found) if won.low <= ratio < won.high)
    least = min(calls + ratio * failed for calls, failed in paid)
    assert winner.calls.value + ratio * winner.failed.value == pytest.approx(least)
    assert priced(found, Weights(1, ratio))[0].always("cost").value == pytest.approx(least)


def test_noise_moves_only_the_strategies_that_have_priors():
    results = only_set(
        rows("conservative-planner", [(4, 0)]),
        rows("aggressive-planner", [(2, 1)], priors="accurate"),
        rows("aggressive-planner", [(3, 4)], priors="accurate", prior_noise=1.0),
    )
    contests = contests_by_noise(select(results, results.variants[:2]))
    assert {noise: winning_ranges(each)[0].high for noise, each in contests.items()} == {"0%": 2, "100%": 0.25}


def test_an_exact_tie_is_no_win_and_what_solves_nothing_is_said_to():
    ranked = priced(variants(*(rows(f"{name}-planner", [(3, 3)], success=False) for name in "ab")), Weights())
    for sentence in (findings.cheapest(ranked, Weights(), 2), findings.winners(ranked, Weights(), 2)):
        assert "A planner and B planner tie for cheapest" in sentence and "each solves no problem" in sentence
        assert "wins" not in sentence


def test_costs_that_are_equal_but_for_rounding_tie():
    weights = Weights(0.1, 0.3)
    ranked = priced(variants(rows("a-planner", [(4, 0)] * 8), rows("b-planner", [(1, 1)] * 8)), weights)
    assert "tie for cheapest, at 0.400" in findings.cheapest(ranked, weights, 2)


def test_a_contrast_owns_up_to_chance_and_the_widest_gap_comes_first():
    careful, bold = variants(
        rows("conservative-planner", [(3, 0), (9, 0)]), rows("aggressive-planner", [(3, 2), (2, 1)])
    )
    assert list(gaps_by_task(bold, careful).index) == ["key 1", "key 0"]
    assert findings.contrast(bold, careful, "API calls") == (
        "On average, Aggressive planner makes 3.50 fewer API calls than Conservative planner, but 1.50 more failed "
        "attempts; at n = 2, the gap in calls and in failures may be chance."
    )


@quick
@given(some.lists(some.tuples(some.integers(380, 420), some.integers(180, 220)), max_size=10))
def test_crowded_labels_cover_no_label_and_no_point(points):
    boxes = place_labels(points, [(170, 21)] * len(points), (800, 400), [], [250] * len(points))
    assert None not in boxes
    assert not any(first.overlaps(second) for first, second in combinations(boxes, 2))
    assert not any(box.overlaps(Box(*point, 16, 16)) for box in boxes for point in points)

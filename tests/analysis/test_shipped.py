import pandas as pd
import pytest

from htp_core.analysis.methods import by_pruning, width_sweeps
from htp_core.analysis.rows import row_of
from htp_core.analysis.shipped import OF_ONE_RUN, shipped_sets, table_path
from htp_core.commitment.strategies import STRATEGIES
from htp_core.ui import references
from htp_core.ui.results.sources import reference_of
from tests.analysis.plans import only_set
from tests.methods.support import generated, run_task

DOMAINS = ("blocksworld", "mystery", "trip", "travel")
STRATEGY_VARIANTS = [each for results in shipped_sets("play") for each in results.variants]
DERIVED = {"size", "version", "several_servers", "wording_age", "share_on_unseen", "share_on_priors"}
DERIVED |= {"prompts"}  # only ever compared between rows of one table, so new words in a prompt do not outdate it


def assert_made_anew_alike(variant, row):
    """If this fails after a change to the engine, write the tables again with the files in `scripts`."""
    anew = row_of(references.load(reference_of(variant, row)))
    shipped = {name: value for name, value in row.items() if name not in DERIVED and pd.notna(value)}
    assert shipped == {name: anew[name] for name in shipped}
    assert {"task_key", "api_calls", "success"} <= set(shipped)


@pytest.mark.parametrize("domain", DOMAINS)
def test_shipped_plans_are_what_the_product_makes_today(domain):
    (results,) = shipped_sets("plan", domain)
    for _, rows in results.rows.groupby("success"):
        for index, row in rows.sample(min(len(rows), 6), random_state=0).iterrows():
            assert_made_anew_alike(next(each for each in results.variants if index in each.rows.index), row)


def test_an_episode_of_each_variant_plays_anew_to_the_same_figures():
    for number, variant in enumerate(STRATEGY_VARIANTS):
        slow = variant.settings.traits.method == "formalizer"
        row = variant.rows.sort_values("api_calls", kind="stable").iloc[30 if slow else number * 37 % 100]
        assert_made_anew_alike(variant, row)
        assert row[["failed_attempts", "steps"]].notna().all()


@pytest.mark.parametrize("domain", DOMAINS)
def test_every_shipped_setting_ran_the_same_tasks(domain):
    (results,) = shipped_sets("plan", domain)

    assert results.is_rule_based
    assert len({each.tasks for each in results.variants}) == 1
    lines = {name: list(line) for name, line in by_pruning(width_sweeps(results)["3 branches"]).items()}
    names = ["width", "probability", "llm", *["llm, repairs 10"] * (domain == "trip")]
    assert lines == {name: [1, 2, 4, 8, 16] for name in names}


@pytest.mark.parametrize("aids", [True, False])
def test_a_shipped_row_is_made_anew_with_its_own_aids(aids):
    row = row_of(run_task(generated("travel", 1, 3), aids=aids)) | {"size": 3}
    results = only_set([{name: value for name, value in row.items() if name not in OF_ONE_RUN}])

    anew = row_of(references.load(reference_of(results.variants[0], results.rows.iloc[0])))

    assert (anew["aids"], anew["key"], anew["prompts"]) == (aids, row["key"], row["prompts"])


def test_every_strategy_played_every_problem():
    assert {each.settings.strategy for each in STRATEGY_VARIANTS} == set(STRATEGIES)
    assert {results.domain for results in shipped_sets("play")} == {"coin", "household"}
    assert {(len(each.rows), each.n) for each in STRATEGY_VARIANTS} == {(100, 100)}


@pytest.mark.parametrize(("kind", "most"), [("plan", 300_000), ("play", 400_000)])
def test_the_tables_are_small(kind, most):
    pattern = table_path(kind, "*")
    assert 0 < sum(file.stat().st_size for file in pattern.parent.glob(pattern.name)) < most

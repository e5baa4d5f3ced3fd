import pandas as pd
import pytest

from htp_core.experiments.plans.sets import plan_sets
from htp_core.experiments.plans.shipped import shipped_plans, table_path
from htp_core.experiments.results import row_of
from htp_core.ui import references
from htp_core.ui.benchmarks.sources import reference_of

DOMAINS = ("blocksworld", "mystery", "trip", "travel")


@pytest.mark.parametrize("domain", DOMAINS)
def test_shipped_rows_are_what_the_product_makes_today(domain):
    frame = shipped_plans(domain)
    sample = pd.concat(rows.sample(min(len(rows), 6), random_state=0) for _, rows in frame.groupby("success"))

    for _, row in sample.iterrows():
        anew = row_of(references.load(reference_of(row)))
        shipped = row.drop("size").dropna().to_dict()
        assert shipped == {name: anew[name] for name in shipped}, f"run scripts/plan_results.py {domain}"


@pytest.mark.parametrize("domain", DOMAINS)
def test_every_shipped_setting_ran_the_same_tasks(domain):
    (results,) = plan_sets(shipped_plans(domain))

    assert results.is_rule_based
    assert len({frozenset(group.rows["task_key"]) for group in results.groups}) == 1
    assert [list(line) for line in results.sweeps["3 branches"].values()] == [[1, 2, 4, 8, 16]] * 3


def test_the_tables_are_small():
    assert sum(table_path(domain).stat().st_size for domain in DOMAINS) < 300_000

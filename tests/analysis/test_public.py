"""The shipped counts of published replies, and the script that makes them."""

import io
from dataclasses import replace

import pandas as pd
import pytest

from htp_core.analysis.model_findings import on_methods, on_success
from htp_core.analysis.public import COLUMNS, GROUP, REPLIES, counts_behind, counts_path, public_set
from htp_core.analysis.rows import to_csv
from scripts.public_counts import FILES, counts_of

ZERO_SHOT = "planbench/results/blocksworld*/*[!4]_*/*zero_shot.json.gz"
"""Three of the four models, to save time."""


def totals(counts):
    """Without the groups of tasks, whose numbers depend on which other files were counted."""
    cells = pd.read_csv(io.StringIO(to_csv(counts)), dtype=str, keep_default_na=False)
    keys = [name for name in cells if name not in (GROUP, "count")]
    return cells["count"].astype(int).groupby([cells[name] for name in keys]).sum().to_dict()


def test_zero_shot_blocksworld_is_what_the_script_counts_and_planbench_records(shared_data):
    anew = counts_of(shared_data, "blocksworld", replace(FILES["blocksworld"], pattern=ZERO_SHOT))
    shipped = pd.read_csv(counts_path("blocksworld")).query("method == 'zero-shot' and answered_by != 'gpt-4'")

    assert totals(anew) == totals(shipped)
    assert anew.groupby("answered_by")["count"].sum().tolist() == [600] * 3
    solved = anew[anew["success"]].groupby("answered_by")["count"].sum()
    assert solved[["o1-preview", "claude-3.5-sonnet", "gpt-4o"]].tolist() == [587, 329, 213]


def test_mysterys_smallest_tasks_are_what_the_script_counts(shared_data):
    files = replace(FILES["mystery"], pattern="planbench/results/mystery_blocksworld_3/*/*generation.json.gz")
    shipped = pd.read_csv(counts_path("mystery")).query("method == 'one-shot' and difficulty == '3 objects'")

    assert totals(counts_of(shared_data, "mystery", files)) == totals(shipped)


@pytest.mark.parametrize("domain", ["trip", "travel"])
def test_a_small_table_is_what_the_script_counts(shared_data, domain):
    assert totals(counts_of(shared_data, domain, FILES[domain])) == totals(pd.read_csv(counts_path(domain)))


@pytest.mark.parametrize("domain", REPLIES)
def test_a_table_holds_only_counts_and_its_rows_add_up_to_it_again(domain):
    table, results = pd.read_csv(counts_path(domain)), public_set(domain)

    assert list(table) == [*COLUMNS, *FILES[domain].figures, GROUP, "count"]
    assert totals(counts_behind(results.rows).drop(columns="credit")) == totals(table)
    assert all(each.n == len(each.rows) for each in results.variants)
    assert results.notes[0] == REPLIES[domain].credit


def test_counts_know_the_tasks_in_common_and_claim_no_paired_test():
    results = public_set("mystery")
    zero_shot, both = results.of_method("Zero-shot"), results.select()

    assert sorted(each.n for each in zero_shot.variants) == [600, 600, 601, 601]
    assert ({each.n for each in zero_shot.select().variants}, both.common) == ({600}, 598)
    assert on_methods(results, both.variants).endswith("Counts cannot tell whether that is chance.")


def test_plans_whose_flights_cannot_be_checked_give_an_upper_bound():
    results = public_set("travel")
    models = results.of_method(results.methods[0])

    said = on_success(models, models.variants)
    assert "at most 22.8% of 180 tasks" in said and "Of the 98 plans that could be checked in full, 24 pass" in said
    assert "upper bound" in models.variants[0].note

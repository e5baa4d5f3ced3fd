"""Benchmarks with a user's own tasks and named variants."""

import pytest

import htp_core
from htp_core.ui import references
from tests.fake_server import FakeServer
from tests.own_benchmark import EXAMPLE, scheduler
from tests.ui.charts import linked_runs
from tests.ui.support import opened, ran, said


@pytest.fixture
def study(runs, tmp_path, monkeypatch):
    monkeypatch.setattr("htp_core.classroom.visitor.SAMPLES", tmp_path / "samples")
    (tmp_path / "short.txt").write_text("[Plan] -> [book the meetings][check them]\n")
    with FakeServer(scheduler) as server:
        how = {"tasks": EXAMPLE / "tasks.csv", "checker": EXAMPLE / "checker.py", "base_url": server.url, "out": runs}
        for rules in (EXAMPLE / "rules.txt", tmp_path / "short.txt"):
            for task in (1, 9):
                htp_core.plan("custom", task=task, rules=rules, model="m", **how)
        yield how


def test_every_tab_shows_it_with_its_own_command_and_nothing_of_the_paper(study):
    page = opened("Benchmarks", benchmark="tasks.csv")
    for tab in ("Models", "Methods", "Difficulty", "Failures", "Ablations", "Pruning", "Cost", "Trade-off", "Variants"):
        page.query_params["view"] = tab
        assert not ran(page).error and not page.warning
        charts = "".join(each.proto.spec for each in page.get("plotly_chart"))
        assert "paper's" not in said([*page.markdown, *page.caption]) + charts
        assert bool(charts) == (tab != "Ablations")
        assert page.code[0].value.startswith("htp plan custom --tasks tasks.csv --checker checker.py --model MODEL")

    assert "“short.txt” solves 0% of 2 tasks, against 50% with “rules.txt”: it gains 0 and loses 1" in said(
        page.markdown
    )
    both = map(references.load, linked_runs(page))
    assert [(run.header.task.id, run.header.settings.variant, run.success) for run in both] == [
        ("1", "rules.txt", True),
        ("1", "short.txt", False),
    ]


def test_a_split_run_has_its_own_name_and_its_helpers_prices(study):
    htp_core.plan("custom", task=1, rules=EXAMPLE / "rules.txt", model="m", model_for="plan=small", **study)

    def chart(**address):
        return opened("Benchmarks", benchmark="tasks.csv", **address).get("plotly_chart")[0].proto.spec

    assert "rules.txt, plan by small" in chart(view="Variants")
    prices = {"view": "Cost", "measure": "dollars", "input_price": "1000000", "output_price": "0"}
    assert "55.00" not in chart(**prices)
    assert "55.00" in chart(**prices, prices_for="small=3000000,0")  # 11 tokens a call: two at $1, and one at $3

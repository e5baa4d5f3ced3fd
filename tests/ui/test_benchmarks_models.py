"""Benchmarks with the public counts, and with imported plans."""

import csv
import io

import pytest
from playwright.sync_api import expect

from htp_core.importers.importing import store
from htp_core.ui import references
from tests.importers import plans
from tests.ui.charts import drawn, linked_runs
from tests.ui.support import labelled, opened, ran, said


@pytest.fixture(autouse=True)
def no_samples(runs, tmp_path, monkeypatch):
    monkeypatch.setattr("htp_core.classroom.visitor.SAMPLES", tmp_path / "samples")


def bring(folder, model, *written, **heading):
    file = plans.results(*(plans.instance(id, plan) for id, plan in enumerate(written, 1)), engine=model, **heading)
    return [store(run, folder) for run in plans.imported(folder.parent, file)]


def pick(app, key, words):
    box = app.selectbox(key=key)
    return ran(box.select_index(next(at for at, title in enumerate(box.options) if words in title)))


def turn_to(app, tab):
    app.query_params["view"] = tab
    assert not ran(app).error and not app.warning
    return said(app.markdown[:1])


def picture(app):
    return "".join(each.proto.spec for each in app.get("plotly_chart"))


def test_a_model_that_ran_only_the_twin_is_not_left_out_of_its_sentence():
    app = pick(opened("Benchmarks"), "method", "One-shot")
    assert "o1-preview solves 41.2%" in said(app.markdown)


def test_it_opens_on_credited_counts_which_are_saved_as_counts(monkeypatch):
    offered = {}
    monkeypatch.setattr("streamlit.download_button", lambda _, data, name, **more: offered.update({name: data()}))

    app = opened("Benchmarks")

    assert said(app.markdown).startswith("By our count of published zero-shot replies, o1-preview solves 97.8% of 600")
    assert all(words in picture(app) for words in ("Our counts of published", "Valmeekam", "MIT", "Mystery", "52.8%"))
    assert "paper" not in said(app.markdown) and labelled(app.button, "Get the PlanBench runs")
    assert set(offered) == {"blocksworld-models.csv", "blocksworld-models-counts.csv", "blocksworld-counts.csv"}
    counts = list(csv.DictReader(io.StringIO(offered["blocksworld-models-counts.csv"], newline="")))
    assert sum(int(each["count"]) for each in counts) == 4800 and "task" not in counts[0]


def test_the_counts_stay_on_show_until_the_rules_are_asked_for():
    app = pick(opened("Benchmarks"), "method", "One-shot")
    assert "htp import results/blocksworld" in app.code[0].value and "Get the" not in [e.label[:7] for e in app.button]
    assert app.query_params == {"view": "Models", "benchmark": "Blocksworld", "results": "public", "method": "One-shot"}

    assert "Gemini 1.5 Pro solves 37.7% of 717" in said(pick(app, "benchmark", "Trip").markdown)
    assert "hold no calls" in turn_to(app, "Cost")
    assert "record no search" in turn_to(app, "Pruning") and not picture(app)
    assert said(ran(app.button(key="to_rules").click()).markdown).startswith("With rule-based answers")
    assert "failed" in turn_to(app, "Failures") and "Shipped results" in picture(app)
    assert "not recorded" not in picture(app) and references.load(linked_runs(app)[0]).success is False


def test_a_visitor_of_a_class_is_told_that_only_the_host_can_fetch(monkeypatch):
    monkeypatch.setenv("HTP_CLASSROOM", "1")
    app = opened("Benchmarks")

    assert "Only the host" in said(app.caption) and [each.key for each in app.button] == ["to_rules"]


def test_imported_runs_are_reached_from_the_counts_and_change_no_figure(runs):
    before = picture(opened("Benchmarks"))
    solved, failed = bring(runs, "gpt-4o_chat", plans.PDDL, plans.PDDL[:2])

    app = pick(opened("Benchmarks"), "runs", "gpt-4o · 3 blocks")

    assert picture(app) == before and "2 imported runs like the 100" in said(app.caption)
    assert references.load(linked_runs(app)[0]).header.id == solved.header.id
    app = opened("Benchmarks", view="Failures", by="kind", group="goal not reached")
    assert references.load(linked_runs(app)[0]).header.id == failed.header.id
    assert labelled(pick(app, "group", "not on the table").button, "Get the PlanBench runs")
    own = ran(labelled(app.button, "See your imported runs").click())
    assert "1 of 2 planning runs failed" in said(own.markdown)


def test_imported_models_are_one_set_that_every_tab_shows_or_explains(runs):
    bring(runs, "good", plans.PDDL)
    app = pick(opened("Benchmarks"), "results", "Your runs: good (imported)")
    bring(runs, "bad", plans.PDDL[:2])

    for tab, words in {
        "Models": "good solves 100.0% of 1 task, and bad none",
        "Methods": "all of one method",
        "Difficulty": "all of one difficulty",
        "Failures": "all of them by bad",
        "Ablations": "record no search",
        "Cost": "calls of a task are 1.0 for good and 1.0 for bad",
    }.items():
        assert words in turn_to(app, tab)
        assert not any(each in picture(app) + said(app.markdown) for each in ("needs a model", "paper's"))
    turn_to(app, "Models")
    assert [references.load(each).answered_by for each in linked_runs(app)] == ["good", "bad"]


def test_a_benchmark_that_only_imported_plans_have_is_offered(runs):
    instance = plans.instance(query="(define (problem p) (:goal (at a b)))", correct=False)
    store(*plans.imported(runs.parent, plans.results(instance, domain="depots")), runs)

    app = pick(opened("Benchmarks"), "benchmark", "depots")

    assert "tiny solves none of 1 task" in said(app.markdown) and "no checker for depots" in picture(app)


def test_in_a_browser_a_kind_of_failure_leads_to_its_group_and_back_returns(app, tab):
    tab.goto(f"{app}/Benchmarks")
    chart = drawn(tab)
    expect(chart).to_be_in_viewport(ratio=1)

    chart.locator(".barlayer .trace").last.locator(".point").nth(1).click(force=True)
    expect(tab.locator(".st-key-group input")).to_have_value("not on the table (229)")
    tab.go_back()
    expect(tab.locator(".st-key-finding")).to_contain_text("o1-preview solves")

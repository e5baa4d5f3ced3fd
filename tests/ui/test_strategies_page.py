import json
from urllib.parse import parse_qs, urlparse

import pytest
from playwright.sync_api import expect
from streamlit.testing.v1 import AppTest

from htp_core.ui import references, workspace
from htp_core.ui.strategies.tabs import ANALYSES
from tests.analysis.episodes import MAIN, answered_by, episode, save
from tests.browser import ROOT
from tests.ui.charts import drawn, label_faults
from tests.ui.support import said


@pytest.fixture
def page(tmp_path, monkeypatch):
    """The host's page, with its own runs in `runs` and the sample runs in `samples`."""
    monkeypatch.setenv("HTP_RUNS", str(tmp_path / "runs"))
    monkeypatch.setattr(workspace, "is_classroom", lambda: False)
    monkeypatch.setattr("htp_core.classroom.visitor.SAMPLES", tmp_path / "samples")
    return AppTest.from_file(str(ROOT / "pages" / "Strategies.py"), default_timeout=120)


def show(page, view, results=None):
    if results:
        picker = page.run().selectbox(key="results")
        picker.select_index(next(n for n, title in enumerate(picker.options) if results in title)).run()
    else:
        page.run()  # what was entered goes into the address
    page.query_params["view"] = view
    page.run()
    assert not page.exception
    return said([*page.markdown, *page.caption, *page.info])


def pictured(page):
    return " ".join(each.proto.spec for each in page.get("plotly_chart"))


@pytest.mark.parametrize("view", ANALYSES)
def test_every_analysis_says_who_answered_and_draws_only_itself(page, view):
    assert "Shipped results: rule-based" in show(page, view) + pictured(page)
    assert len(page.get("plotly_chart")) == (view != "Tables")


@pytest.mark.parametrize("strategy", ["conservative-planner", "oracle-bfs"])
def test_every_analysis_bears_a_single_episode(page, tmp_path, strategy):
    save([episode(strategy=strategy)], tmp_path / "runs")
    show(page, "Trade-off", "Your runs")
    for view in ANALYSES:
        assert show(page, view)
        assert "1 problem of" in page.selectbox(key="results").options[page.selectbox(key="results").index]


def test_typed_prices_name_the_cheapest_of_those_that_were_weighed(page):
    text = show(page, "Costs")
    assert "Of 9 strategies shown (of 54 that are ranked), Threshold 0.5 planner + priors is cheapest, at 3.13" in text
    assert "Not shown, and cheaper at 3.08: Threshold 0.6 planner + priors" in text
    page.number_input(key="failure_price").set_value(0.013)
    assert "Aggressive planner + priors is cheapest, at 2.47" in show(page, "Costs")
    page.number_input(key="failure_price").set_value(123)
    assert "Guided planner + priors is cheapest" in show(page, "Costs")


def test_a_chosen_strategy_with_no_sweep_of_the_noise_can_win(page):
    show(page, "Who wins when")
    page.multiselect[0].select("Threshold 0.6 planner + priors")
    assert "Threshold 0.6 planner + priors is cheapest, at 3.08" in show(page, "Who wins when")
    assert "Threshold 0.6" in pictured(page) and "20% (9 of 10)" in pictured(page)


def test_the_hypertree_planner_is_drawn_with_its_caveat_and_not_ranked(page):
    drawn = show(page, "Trade-off") + pictured(page)
    assert "Hypertree + priors" in drawn and "beyond both papers" in drawn and "nothing ranked beats" in drawn
    assert "is not ranked" in show(page, "Costs") + pictured(page) and "Hypertree planner +" not in pictured(page)
    page.multiselect[0].set_value(["Hypertree planner"])
    assert "Choose another planner" in show(page, "Who wins when")


def test_rule_based_formalizers_are_said_to_copy_the_planners(page):
    assert "copy the planners" not in show(page, "Trade-off") + pictured(page)
    next(each for each in page.button if each.label == "Formalizers").click()
    for view in ANALYSES.keys() - {"Dials"}:
        assert "copy the planners" in show(page, view) + pictured(page), view


def test_a_models_samples_are_found_and_kept_apart(page, tmp_path):
    runs = [episode(problem, strategy) for problem in (1, 2, 3) for strategy in MAIN][:-1]
    save([answered_by(run, "Model $x$") for run in runs], tmp_path / "samples" / "episodes")
    text = show(page, "Trade-off", "Sample runs: Coin Collector · Model $x$ (manual route) · 3 problems")
    assert "API calls" in text
    assert "only the 2 problems in common" in text
    assert "Pareto" in pictured(page) and "Sample runs: Model" in pictured(page)
    page.toggle[0].set_value(False)
    assert "did not all run the same problems" in show(page, "Trade-off")
    notes = json.loads(page.get("plotly_chart")[0].proto.spec)["layout"]["annotations"]
    assert [note["text"] for note in notes] == ["Conservative (n = 3)", "<b>Aggressive + priors (n = 2)</b>"]
    assert "Pareto" not in pictured(page)
    assert "not ranked" in show(page, "Who wins when")
    page.toggle[0].set_value(True)
    assert "is cheapest" in show(page, "Who wins when")
    assert "tokens are unknown" in show(page, "Accuracy and tokens")


def test_the_chosen_results_stay_while_a_batch_adds_to_them(page, tmp_path):
    save([episode(1)], tmp_path / "runs")
    show(page, "Trade-off", "Your runs")
    save([episode(2)], tmp_path / "runs")
    show(page, "Trade-off")
    assert "n = 2" in show(page, "Trade-off")


def runs_opened(tab):
    tab.wait_for_url("**/Episodes?*")
    return [references.load(each).header for each in parse_qs(urlparse(tab.url).query)["run"]]


def test_the_chart_fits_the_screen_and_a_point_leads_to_its_episode(app, tab):
    tab.goto(f"{app}/Strategies")
    expect(tab.locator(".st-key-finding")).to_contain_text("fewer planning calls")
    tab.get_by_text("DeepSeek-Flash", exact=True).click()
    expect(tab.locator(".st-key-plot .annotation-text").filter(has_text="Paper:").first).to_be_visible()
    expect(chart := drawn(tab)).to_be_in_viewport(ratio=1)
    assert label_faults(chart) == []
    expect(tab.locator(".st-key-plot .annotation-text").filter(has_text="Paper:")).to_have_count(7)
    expect(tab.locator(".st-key-plot .annotation-text")).to_have_count(18)

    # The front and the paper are drawn first, then the conservative planner, then the aggressive one.
    tab.locator(".scatterlayer .trace").nth(3).locator(".point").click(force=True, delay=100)
    expect(tab.locator(".st-key-focus input")).to_have_value("Aggressive planner")
    expect(tab.locator(".st-key-plot .annotation-text tspan[style*=bold]")).to_have_text(["Aggressive"])
    expect(tab.locator(".st-key-panel")).not_to_contain_text("the priors")
    tab.get_by_role("link", name="Watch this episode").press("Enter")
    (header,) = runs_opened(tab)
    assert (header.settings.strategy, header.settings.priors) == ("aggressive-planner", "none")


def test_the_widest_gap_is_one_click_from_its_replay(app, tab):
    tab.goto(f"{app}/Strategies?view=Head+to+head")
    tab.get_by_role("link", name="Problem").first.click()
    first, second = runs_opened(tab)
    assert first.task == second.task
    assert (second.settings.strategy, first.settings.strategy) == MAIN

"""The addresses of Strategies and Benchmarks hold all that those pages show."""

import pytest

from htp_core.ui import references
from tests.analysis.episodes import MAIN, episode, save
from tests.ui.charts import linked_runs
from tests.ui.support import labelled, opened, ran, said


@pytest.fixture(autouse=True)
def no_samples(runs, tmp_path, monkeypatch):
    monkeypatch.setattr("htp_core.classroom.visitor.SAMPLES", tmp_path / "samples")


def pick(app, key, words):
    box = app.selectbox(key=key)
    return ran(box.select_index(next(at for at, title in enumerate(box.options) if words in title)))


def shown(app):
    """All that a visitor sees, and where its link leads."""
    widgets = [*app.selectbox, *app.multiselect, *app.number_input, *app.toggle]
    charts = [each.proto.spec for each in app.get("plotly_chart")]
    return said([*app.markdown, *app.caption]), {each.label: each.value for each in widgets}, charts, linked_runs(app)


def assert_reopens(page, app):
    again = opened(page, **app.query_params)
    assert not again.warning and not again.error
    assert shown(again) == shown(app)


def own_strategies(runs):
    save([episode(problem, strategy) for problem in (1, 2, 3) for strategy in MAIN][:-1], runs)
    return pick(opened("Strategies"), "results", "Your runs")


def test_a_pasted_address_shows_the_same_strategies(runs):
    app = pick(own_strategies(runs), "view_list", "Costs")
    app.number_input(key="failure_price").set_value(0.123456789)
    ran(app.toggle[0].set_value(False))
    pick(pick(app, "focus", "Conservative"), "episode", "Problem 3")

    assert (app.query_params["tasks"], app.query_params["failure_price"]) == ("all", "0.123456789")
    assert "Your runs" in shown(app)[2][0] and references.load(linked_runs(app)[0]).header.task.id == "3"
    assert_reopens("Strategies", app)


def test_a_pasted_address_shows_the_same_benchmark(runs, model_folder, monkeypatch):
    monkeypatch.setenv("HTP_RUNS", str(model_folder))
    app = pick(pick(opened("Benchmarks", view="Cost"), "results", "scripted"), "measure", "Dollars")
    app.number_input(key="input_price").set_value(2)
    app.number_input(key="output_price").set_value(10)
    pick(pick(ran(app), "runs", "Chain of thought"), "task", "4 cities")
    ran(app.multiselect(key="beside").set_value([]))

    (run,) = map(references.load, linked_runs(app))
    assert (run.header.settings.method, run.header.task.difficulty) == ("cot", "4 cities")
    assert_reopens("Benchmarks", app)
    results = app.query_params["results"]
    assert "results" not in pick(app, "benchmark", "Mystery").query_params
    assert pick(app, "benchmark", "Trip").query_params["results"] == results


def test_the_chosen_episode_stays_while_a_batch_adds_harder_ones(runs):
    by_calls = {run.api_calls: run for run in map(episode, range(1, 13))}
    easiest, easy, *harder = (by_calls[calls] for calls in sorted(by_calls))
    save([easiest, easy], runs)
    app = pick(pick(opened("Strategies"), "results", "Your runs"), "episode", f"Problem {easiest.header.task.id}:")
    save(harder, runs)

    assert references.load(linked_runs(ran(app))[0]).header.id == easiest.header.id
    (runs / easiest.header.file_name).unlink()
    assert "names an episode that is not here" in said(ran(app).warning)


def test_a_second_choice_keeps_a_first_that_the_browser_has_not_heard_of(runs):
    app = own_strategies(runs)
    app.query_params.clear()

    assert set(pick(app, "view_list", "Guesses").query_params) == {"results", "view"}


def test_the_menu_leads_back_to_the_page_as_it_was_left(runs):
    app = own_strategies(runs)
    left = dict(app.query_params)
    for page in ("Runs", "Strategies"):
        app.query_params.clear()
        ran(app.switch_page(f"pages/{page}.py"))

    assert app.query_params == left
    app.query_params.clear()  # as Back does, within the page
    assert ran(app).selectbox(key="results").value.startswith("shipped")


def test_results_that_are_gone_are_not_replaced_by_the_shipped_ones(runs):
    address = own_strategies(runs).query_params
    for file in runs.glob("*.jsonl"):
        file.unlink()
    app = opened("Strategies", **address)

    assert "are not here" in said(app.error) and not app.get("plotly_chart")
    assert pick(app, "results", "Shipped").get("plotly_chart") and not app.error


def test_an_address_does_not_lead_a_visitor_to_the_hosts_results(runs, monkeypatch):
    address = own_strategies(runs).query_params
    monkeypatch.setenv("HTP_CLASSROOM", "1")

    for results in (address["results"], str(runs), "mine/../.."):
        app = opened("Strategies", results=results)
        assert "are not here" in said(app.error)
        assert all(title.startswith("Shipped") for title in labelled(app.selectbox, "Results").options)


@pytest.mark.parametrize(
    ("page", "sound", "wrong"),
    [
        ("Strategies", {}, ["view", "strategy", "focus", "paper", "tasks", "episode"]),
        ("Strategies", {"view": "Head to head"}, ["first", "second", "bubble", "problem"]),
        ("Strategies", {"view": "Path length"}, ["length"]),
        ("Benchmarks", {"view": "Cost"}, ["benchmark", "search", "measure", "input_price", "runs", "task", "beside"]),
    ],
)
def test_what_an_address_names_in_vain_is_said(page, sound, wrong):
    app = opened(page, **sound, **{name: f"![{name}](x)" for name in wrong})

    assert len(app.warning) == len(wrong) and all(f"“![{name}](x)”" in said(app.warning) for name in wrong)
    assert all("![" not in each.value for each in app.warning) and app.get("plotly_chart")


def test_a_price_must_be_a_number_from_0_up():
    app = opened("Strategies", view="Costs", call_price="nan", failure_price="-1")

    assert len(app.warning) == 2 and [each.value for each in app.number_input] == [1, 1]
    assert not ran(app.number_input(key="call_price").set_value(0)).warning
    assert app.query_params == {"view": "Costs", "call_price": "0"}

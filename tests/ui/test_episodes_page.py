import pytest
from streamlit.testing.v1 import AppTest

from htp_core.ui import references
from htp_core.ui.samples import examples
from tests.browser import ROOT

SHOWN = ["play/coin/0/3/strategy:aggressive-planner,prior_noise:0.5", "play/coin/0/3/strategy:conservative-planner"]


@pytest.fixture
def opened(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def open_page(*shown):
        page = AppTest.from_file(ROOT / "pages" / "Episodes.py", default_timeout=60)
        if shown:
            page.query_params["run"] = list(shown)
        assert not page.run().exception
        return page

    return open_page


def widget(widgets, label):
    return next(each for each in widgets if each.label.startswith(label))


def test_it_opens_on_the_first_example(opened):
    page = opened()

    assert page.query_params["run"] == list(examples("play")[0].runs)
    assert not page.error


def test_the_form_starts_from_the_runs_that_are_shown(opened):
    page = opened(*SHOWN)

    assert widget(page.multiselect, "Strategies").value == ["aggressive-planner", "conservative-planner"]
    assert widget(page.number_input, "Problem").value == 3
    assert widget(page.slider, "Noise").value == 0.5
    assert widget(page.toggle, "Give priors").value


def test_the_form_plays_what_was_chosen(opened):
    page = opened(*SHOWN)
    widget(page.multiselect, "Strategies").set_value(["hybrid-fixed-planner", "threshold-planner"])
    widget(page.number_input, "Problem").set_value(7)
    widget(page.number_input, "Switch after").set_value(1)
    widget(page.slider, "Threshold").set_value(0.75)
    widget(page.button, "Play").click().run()

    hybrid, threshold = (references.load(each).header for each in page.query_params["run"])
    assert (hybrid.task.id, hybrid.settings.switch_after, hybrid.settings.prior_noise) == ("7", 1, 0.5)
    assert (threshold.task.id, threshold.settings.threshold) == ("7", 0.75)


@pytest.mark.parametrize(("strategies", "message"), [([], "at least one"), (["probability"], "no meaning")])
def test_a_choice_that_cannot_be_played_keeps_the_runs(opened, strategies, message):
    page = opened(*SHOWN)
    widget(page.selectbox, "World").set_value("household")
    widget(page.multiselect, "Strategies").set_value(strategies)
    widget(page.button, "Play").click().run()

    assert message in page.error[0].value
    assert page.query_params["run"] == SHOWN


def test_an_address_that_names_no_run_gets_one_message(opened):
    (error,) = opened("play/coin/0/101/strategy:aggressive-planner").error

    assert "names no run" in error.value

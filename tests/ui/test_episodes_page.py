import pytest
from streamlit.testing.v1 import AppTest

from htp_core.commitment.settings import PlaySettings
from htp_core.lessons.samples import examples
from htp_core.models.rules import Rules
from htp_core.runs import Run, engine, new_header
from htp_core.runs.events.common import RULES
from htp_core.runs.folders import create_at
from htp_core.runs.replay import drive
from htp_core.ui import references
from htp_core.worlds import WORLDS
from tests.browser import ROOT
from tests.ui.support import in_address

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


def play(page):
    assert not widget(page.button, "Play").click().run().exception
    return [references.load(each).header for each in in_address(page, "run")]


def test_the_form_starts_from_the_runs_that_are_shown(opened):
    page = opened(*SHOWN)

    strategies = [widget(page.selectbox, f"Run {letter}").value for letter in "ABCD"]
    assert strategies == ["aggressive-planner", "conservative-planner", None, None]
    assert widget(page.number_input, "Problem").value == 3
    assert widget(page.selectbox, "What A knows").value == "Priors, 50% noise"


def test_the_form_plays_what_was_chosen(opened):
    page = opened(*SHOWN)
    widget(page.selectbox, "Run A").set_value("hybrid-fixed-planner")
    widget(page.selectbox, "Run B").set_value("threshold-planner")
    widget(page.number_input, "Problem").set_value(7).run()
    widget(page.number_input, "Switch after").set_value(1)
    widget(page.number_input, "Threshold").set_value(0.75)

    hybrid, threshold = play(page)
    assert (hybrid.task.id, hybrid.settings.switch_after, hybrid.settings.prior_noise) == ("7", 1, 0.5)
    assert (threshold.task.id, threshold.settings.threshold, threshold.settings.prior_noise) == ("7", 0.75, 0.5)


@pytest.mark.parametrize("example", examples("play"), ids=lambda example: example.title)
def test_another_problem_keeps_every_runs_settings(opened, example):
    page = opened(*example.runs)
    before = [references.load(each).header for each in example.runs]
    widget(page.number_input, "Problem").set_value(int(before[0].task.id) + 1).run()
    widget(page.button, "Play").click().run()

    if len({header.settings for header in before}) < len(before):
        assert "are the same" in page.error[0].value
    else:
        after = [references.load(each).header for each in in_address(page, "run")]
        assert [header.settings for header in after] == [header.settings for header in before]
        assert {header.task.id for header in after} == {str(int(before[0].task.id) + 1)}


def test_priors_come_back_after_a_world_that_has_none(opened):
    page = opened("play/household/0/3/strategy:aggressive-planner")
    widget(page.selectbox, "World").set_value("coin").run()

    (header,) = play(page)
    assert (header.task.domain, header.settings.has_priors) == ("coin", True)


def test_priors_come_back_after_the_whole_map(opened):
    page = opened("play/coin/0/3/strategy:aggressive-planner,observability:full")
    widget(page.selectbox, "Run B").set_value("aggressive-planner").run()

    whole, other = play(page)
    assert (whole.settings.observability, other.settings.observability) == ("full", "partial")
    assert other.settings.has_priors


def test_a_problem_of_the_users_own_is_kept(opened, tmp_path):
    own = WORLDS["coin"].generate(5)[0].model_copy(update={"id": "my map", "source": "map.json"})
    header = new_header(own, PlaySettings(strategy="conservative-planner"), RULES, 0)
    create_at(drive(Run(header, ()), engine, Rules()).run, tmp_path / "runs" / "own.jsonl")
    page = opened("mine/own.jsonl")

    for row, strategy in (("Run B", "aggressive-planner"), ("Run C", "threshold-planner")):
        widget(page.selectbox, row).set_value(strategy).run()
        widget(page.button, "Play").click().run()
        assert not page.error
        assert page.query_params["run"][-1] == f"same/strategy:{strategy}/mine/own.jsonl"
    assert [references.load(each).header.task for each in page.query_params["run"]] == [own] * 3


@pytest.mark.parametrize(
    ("world", "strategies", "message"),
    [
        ("coin", [None, None], "at least one"),
        ("household", ["probability", None], "no meaning"),
        ("coin", ["conservative-planner", "conservative-planner"], "are the same"),
        ("coin", ["aggressive-planner", "conservative-planner"], "on the screen already"),
    ],
)
def test_a_choice_that_cannot_be_played_keeps_the_runs(opened, world, strategies, message):
    page = opened(*SHOWN)
    widget(page.selectbox, "World").set_value(world)
    for letter, strategy in zip("AB", strategies, strict=True):
        widget(page.selectbox, f"Run {letter}").set_value(strategy)
    widget(page.run().button, "Play").click().run()

    assert message in page.error[0].value
    assert page.query_params["run"] == SHOWN


def test_an_address_that_names_no_run_gets_one_message(opened):
    (error,) = opened("play/coin/0/101/strategy:aggressive-planner").error

    assert "names no run" in error.value

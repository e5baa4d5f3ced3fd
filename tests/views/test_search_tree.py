"""The diagram of RAP and LATS."""

import json

import pytest
from playwright.sync_api import expect

from htp_core.domains import DOMAINS
from htp_core.domains.blocksworld.vocabulary import DISGUISED, PLAIN
from htp_core.methods.lats.events import LatsBackedUp, LatsChosen, LatsSelected
from htp_core.runs import Run
from htp_core.runs.events.base import MethodStep
from htp_core.views.diagrams.search_tree import SEARCH_TREE
from htp_core.views.payload import player_data
from tests.methods.searching import lats_model, rap_model
from tests.methods.support import generated, run_task
from tests.methods.test_lats import GRADES, PROPOSALS, two_blocks, written
from tests.views import inspection
from tests.views.support import HOSTILE
from tests.views.test_saving_browser import save


def drawn(run):
    return SEARCH_TREE.draw(run, run.all(MethodStep))


def predicting(words, step, state):
    model = rap_model({"": [(step, 1, 0.5)]}, {}, plan="[PLAN][PLAN END]")
    model.replies["predict"] = json.dumps({"state": state, "progress": 0.5})
    return run_task(two_blocks(words), model, method="rap", iterations=2)


def lats_run(proposals=PROPOSALS, **chosen):
    model = lats_model(proposals, GRADES, "[PLAN][PLAN END]")
    return run_task(generated("blocksworld"), model, method="lats", tree_depth=3, **chosen)


def test_a_predicted_state_stands_beside_the_true_one_in_the_domains_own_words():
    run = predicting(DISGUISED, "attack a", "Pain object a, planet b, and harmony.")
    picture = drawn(run)
    assert picture.moments[2].notes == [("Reward", "½ (ln 1.00 + ln 0.50) + ½ × goal 0.50 = −0.10")]
    assert [(*row.cells, row.tone) for row in picture.moments[2].rows] == [
        ("harmony", "yes", "no", "bad"),
        ("province b", "no", "yes", "bad"),
        ("pain a", "yes", "yes", "plain"),
        ("planet b", "yes", "yes", "plain"),
    ]
    assert picture.nodes[1].looks[-1].untrue == "wrong state"
    assert not any("pain a" in question.prompt for question in run.questions), "the method never sees the true state"


@pytest.mark.parametrize(
    ("step", "state", "heading", "untrue"),
    [
        ("pick up red", "the hand is holding red, blue is clear, blue is on the table", " is right", ""),
        ("pick up red", "I hold the red one", "", ""),
        ("put down red", "Red lies there", "", "impossible step"),
    ],
)
def test_only_what_can_be_read_is_called_right_or_wrong(step, state, heading, untrue):
    picture = drawn(predicting(PLAIN, step, state))
    assert (picture.moments[2].heading, picture.nodes[1].looks[-1].untrue) == (f"The predicted state{heading}", untrue)


def test_only_blocksworld_and_mystery_have_a_true_state():
    picture = drawn(run_task(generated("trip"), rap_model({"": [("A", 1, 1)]}, {}), method="rap"))
    assert not DOMAINS["trip"].compare_states and picture.moments[2].notes[-1] == ("Predicted", "after A")


def test_checks_and_observations_are_counted_in_the_picture():
    model = lats_model({"": ["pick up red"], "pick up red": ["stack red on blue!"]}, {}, written)
    picture = drawn(run_task(two_blocks(PLAIN), model, method="lats", feedback="checker"))
    assert picture.moments[-1].progress == "Iteration 1 of 5 · 1 check · 2 observations"
    assert picture.nodes[-1].looks[-1].status == "check 1 passes"


def test_a_run_is_drawn_wherever_it_stopped():
    for run in (lats_run(iterations=2), predicting(PLAIN, "pick up red", "x")):
        for cut in range(0, len(run.events), 3):
            assert player_data([Run(run.header, run.events[:cut])])["panes"][0]["steps"]


def test_values_flow_up_and_a_rollout_gives_way_to_its_reflection(tab, export):
    run = lats_run(PROPOSALS | {"": ["A", "B", HOSTILE]}, iterations=2)
    events = run.all(MethodStep)
    export(run, step=events.index(run.all(LatsBackedUp)[0]) + 1)
    expect(tab.locator(".search-tree-node[data-kind=rollout] strong")).to_have_text(["C", "X!"])
    expect(tab.locator(".search-tree-tag")).to_have_text(["↑ 0.40"] * 3)
    expect(tab.locator(".search-tree-node strong").nth(3)).to_have_text(HOSTILE)
    assert "↑ 0.40" in save(tab, "svg").read_text(encoding="utf-8")

    tab.get_by_role("slider").fill(str(events.index(run.all(LatsSelected)[1]) + 1))
    expect(tab.locator(".search-tree-node[data-kind=rollout]")).to_have_count(0)
    expect(tab.locator(".search-tree-reflection")).to_have_text("R1 Avoid A C X!")
    tab.locator(".search-tree-node", has_text="R1").press("Enter")
    expect(tab.locator(".tab-body .search-tree-sheet").last).to_contain_text("Avoid A C X!")

    tab.get_by_role("slider").fill(str(events.index(run.last(LatsChosen)) + 1))
    expect(tab.locator(".search-tree-path strong")).to_have_text(["Start", "A", "C", "X!"])


def test_on_a_phone_no_label_overlaps_another(tab):
    inspection.prepare(tab, inspection.PHONE)
    run = lats_run(PROPOSALS | {"": ["A", "B", HOSTILE]}, iterations=4)
    assert tab.evaluate("(json) => inspectRuns(json, {})", inspection.payload(run))["faults"] == {}

"""The diagram of RAP and LATS."""

import json

import pytest

from htp_core.domains import DOMAINS
from htp_core.domains.blocksworld.vocabulary import DISGUISED, PLAIN
from htp_core.runs import Run
from htp_core.runs.events.base import MethodStep
from htp_core.views.diagrams.search_tree import SEARCH_TREE
from htp_core.views.diagrams.search_tree_data import SearchScene, label_of
from htp_core.views.payload import player_data
from tests.methods.searching import lats_model, rap_model
from tests.methods.support import generated, run_task
from tests.methods.test_lats import GRADES, PROPOSALS, two_blocks, written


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
    assert not picture.moments[2].scenes, "towers would give the disguise away"
    assert picture.nodes[1].looks[1].value == "−0.10", "the full reward takes the quick one's place"


@pytest.mark.parametrize(
    ("step", "state", "heading", "untrue"),
    [
        ("pick up red", "the hand is holding red, blue is clear, blue is on the table", " is right", ""),
        ("pick up red", "the hand holds red, blue clear, blue on the table", " is right", ""),
        ("pick up red", "red is on blue, blue is on the table", " is wrong", "wrong state"),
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


def test_checks_are_counted_and_an_observation_is_drawn_as_towers():
    model = lats_model({"": ["pick up red"], "pick up red": ["stack red on blue!"]}, {}, written)
    picture = drawn(run_task(two_blocks(PLAIN), model, method="lats", feedback="checker"))
    assert picture.moments[-1].progress == "Iteration 1 of 5 · 1 check"
    assert picture.nodes[-1].looks[-1].status == "check 1 passes"
    assert picture.nodes[1].observation == "Now blue is on the table, blue is clear, the hand is holding red."
    assert picture.moments[2].scenes == [SearchScene("Observed", [["blue"]], "red")]


def test_a_run_is_drawn_wherever_it_stopped():
    for run in (lats_run(iterations=2), predicting(PLAIN, "pick up red", "x")):
        for cut in range(0, len(run.events), 3):
            assert player_data([Run(run.header, run.events[:cut])])["panes"][0]["steps"]


@pytest.mark.parametrize(
    ("state", "predicted"),
    [
        ("red is on top of blue, blue is on the table", [SearchScene("Predicted", [["blue", "red"]], None)]),
        ("the hand is holding red, red is on the table, blue is on the table", []),
        ("the hand is holding red, blue is on top of red", []),
        ("the hand is holding red, the hand is holding blue", []),
        ("red is on top of blue, blue is on top of red", []),
        ("the hand is holding red", []),
    ],
)
def test_a_prediction_is_drawn_only_if_it_puts_each_block_in_one_place(state, predicted):
    scenes = drawn(predicting(PLAIN, "pick up red", state)).moments[2].scenes
    assert scenes == [*predicted, SearchScene("True", [["blue"]], "red")]


def test_long_steps_that_begin_alike_are_named_by_what_differs():
    meals = [("Roma", "Luna"), ("Roma", "Sole"), ("Oslo", "Luna")]
    days = [f"Day 2: | Current City: Ithaca | Transportation: - | Lunch: {a} | Dinner: {b}" for a, b in meals]
    labels = ["Day 2 … Roma", "Day 2 … Sole", "Day 2 … Oslo"]
    assert [label_of(day, days) for day in days] == labels
    assert label_of(days[0], []) == "Day 2: Current City: Ithaca Transportation: - Lunch: Roma D…"

"""RAP, against examples that are worked out in the comments."""

import json
import math

import pytest
from pytest import approx

from htp_core.methods.briefing import Stepping
from htp_core.methods.rap.events import RapBackedUp, RapChosen, RapPrediction, RapProposals, RapSelected
from htp_core.runs import Unreadable
from tests.methods.searching import by_hand, path_of, rap_model, search
from tests.methods.support import Scripted, kinds

E = math.exp
# Quick rewards, 0.5 (ln a + ln e): A -0.1, B -0.6, A C -0.2, A D -0.4, B F -0.3. Nodes: A 1, B 2, C 3, D 4, F 5.
PROPOSALS = {
    "": [("A", E(-0.2), 1), ("B", E(-0.6), E(-0.6))],
    "A": [("C", 1, E(-0.4)), ("D", E(-0.8), 1)],
    "B": [("F", E(-0.6), 1)],
}
# Full rewards add 0.5 g: A -0.1, A C 0, A D -0.1, B -0.5, B F 49.7.
PROGRESS = {"A C": 0.4, "A D": 0.6, "B": 0.2, "B F": 1}


def worked(iterations):
    return search("rap", rap_model(PROPOSALS, PROGRESS), iterations=iterations, tree_depth=2)


def test_rewards_are_half_the_logarithms_and_half_the_goal():
    run = worked(1)
    assert [c.quick_reward for each in run.all(RapProposals) for c in each.children] == approx([-0.1, -0.6, -0.2, -0.4])
    assert [each.reward for each in run.all(RapPrediction)] == approx([-0.1, 0])


def test_uct_follows_q_until_the_bonus_outweighs_it():
    selected = worked(6).all(RapSelected)
    # Under A, D's -0.4 + √(ln N) overtakes C's 0 + √(ln N / N) at N = 3: 0.648 against 0.605.
    # B's -0.6 + √(ln N) overtakes A's Q + √(ln N / N) at N = 4:
    # at N = 3 it is 0.448 against -0.1 + 0.605, and at N = 4 it is 0.577 against -0.125 + 0.589.
    assert [each.node for each in selected] == [0, 3, 3, 4, 2, 5]
    assert [(s.node, s.value, s.bonus) for s in selected[2].scores] == [
        approx((1, -0.1, math.sqrt(math.log(2) / 2))),
        approx((2, -0.6, math.sqrt(math.log(2)))),
        approx((3, 0, math.sqrt(math.log(2) / 2))),
        approx((4, -0.4, math.sqrt(math.log(2)))),
    ]


def test_a_back_up_stores_the_sum_from_each_node_down_and_q_is_their_mean():
    fourth = worked(4).last(RapBackedUp)
    assert fourth.ending == "depth limit"
    assert [(u.node, u.received, u.visits, u.value) for u in fourth.updates] == [
        approx((4, -0.1, 1, -0.1)),
        approx((1, -0.2, 4, -0.125)),
        approx((0, -0.2, 4, -0.125)),
    ]


def test_all_iterations_run_and_a_known_path_costs_no_call():
    run = worked(9)
    assert len(run.all(RapBackedUp)) == 9 and run.api_calls == worked(5).api_calls == 9
    assert (run.last(RapChosen).node, run.last(RapChosen).total) == approx((5, 49.2))
    assert "1. B\n2. F\n\nWrite these steps out" in run.questions[-1].prompt


def test_of_two_finished_paths_the_larger_total_wins():
    # With free text: A is √(0.9 × 0.4) = 0.6, and B's quick reward √(0.8 × 0.8) is larger, so B is tried next.
    model = rap_model({"": [("A", 1, 0.9), ("B", 1, 0.8)]}, {"A": 1, "B": 1}, confidence={"A": 0.4, "B": 0.2})
    chosen = search("rap", model, Stepping(free_text=True), iterations=2).last(RapChosen)
    assert (chosen.step, chosen.among, chosen.total) == ("A", 2, approx(0.6))


def test_with_no_finished_path_the_model_completes_the_one_nearest_the_goal():
    run = worked(4)
    assert (run.last(RapChosen).node, run.last(RapChosen).among) == (4, 0)
    assert "1. A\n2. D\n\nThe search ended before" in run.questions[-1].prompt and run.plan == "Eat."


def test_with_free_text_paths_are_averaged_and_q_is_their_maximum():
    proposals = {"": [("A", 1, 1)], "A": [("C", 1, 0.9), ("D", 1, 0.8)]}
    model = rap_model(proposals, {}, confidence={"A C": 0.4, "A D": 0.05})
    run = search("rap", model, Stepping(free_text=True), iterations=2, tree_depth=2)
    # Rewards: A 1, C √(0.9 × 0.4) = 0.6, D √(0.8 × 0.05) = 0.2. Through A, the paths earn 0.8 and 0.6.
    assert run.all(RapProposals)[1].children[1].quick_reward == approx(0.8)
    assert [(each.updates[1].received, each.updates[1].value) for each in run.all(RapBackedUp)] == [
        approx((0.8, 0.8)),
        approx((0.6, 0.8)),
    ]


def test_the_next_call_sees_the_predicted_state():
    assert "THE STATE NOW\nafter A\n" in worked(1).questions[2].prompt


def test_a_rating_of_nothing_and_repeated_steps_do_no_harm():
    run = search("rap", rap_model({"": [("A", 0, 0), ("a.", 1, 1), ("B", 0, 0), ("C", 1, 1)]}, {}), samples=2)
    assert [(c.step, c.quick_reward) for c in run.all(RapProposals)[0].children] == [
        ("A", approx(math.log(0.01))),
        ("B", approx(math.log(0.01))),
    ]


def test_an_unreadable_prediction_ends_only_its_path():
    model = rap_model({"": [("A", 1, 1), ("B", 1, 0.9)]}, {"B": 1})
    predict = model.replies["predict"]
    model.replies["predict"] = lambda question: "Hm." if path_of(question) == "A" else predict(question)
    run = search("rap", model)
    assert run.all(RapBackedUp)[0].ending == "dead end" and run.last(RapChosen).step == "B"


def test_with_no_first_step_the_model_writes_the_plan_unaided():
    assert kinds(search("rap", rap_model({}, {}))) == ["propose", "plan"]


@pytest.mark.parametrize("reply", ['["A"]', '{"step": "A"}', '{"Branches": [{"Step": "A", "usefulness": "80%"}]}'])
def test_steps_are_read_in_other_shapes(reply):
    model = Scripted(propose=reply, predict=json.dumps({"state": ["x", "y"], "finished": True}), plan="Eat.")
    run = search("rap", model)
    assert run.last(RapChosen).step == "A" and run.last(RapPrediction).state == "x, y"


def test_a_student_answers_in_plain_fields():
    def propose(question):
        with pytest.raises(Unreadable, match="from 0 to 1"):
            by_hand(question, "Cook", "often", "1")
        return by_hand(question, "Cook", "1", "0,5")

    student = Scripted(
        propose=propose, predict=lambda q: by_hand(q, "Cooked.", "1", "yes"), plan=lambda q: by_hand(q, "Eat.")
    )
    run = search("rap", student)
    assert run.plan == "Eat." and run.last(RapChosen).total == approx(50 + math.log(0.5) / 2)

"""LATS, against examples that are worked out in the comments, and with the checker's feedback."""

import math

import pytest
from pytest import approx

from htp_core.domains import DOMAINS
from htp_core.domains.blocksworld.statements import make_task
from htp_core.domains.blocksworld.vocabulary import DISGUISED, PLAIN
from htp_core.domains.blocksworld.world import Problem, State, placed
from htp_core.domains.custom import custom_task
from htp_core.domains.travel.itinerary import parse_plan, write_plan
from htp_core.errors import InputError
from htp_core.methods.lats.events import (
    LatsBackedUp,
    LatsChecked,
    LatsChosen,
    LatsEvaluated,
    LatsExpanded,
    LatsReflected,
    LatsRolledOut,
    LatsSelected,
)
from htp_core.runs import KINDS
from htp_core.runs.events.planning import Checked
from tests.methods.searching import all_at_once, by_hand, lats_model, search
from tests.methods.support import Scripted, generated, kinds, run_task

PROPOSALS = {"": ["A", "B"], "A": ["C", "D"], "A C": ["X!"], "A D": ["Y!"], "B": ["F"], "B F": ["G"]}
GRADES = {"A": 8, "B": 6, "A C": 7, "A D": 2, "A C X!": 4, "A D Y!": 3}


def worked(iterations):
    return search("lats", lats_model(PROPOSALS, GRADES), iterations=iterations, tree_depth=3)


def updates(event):
    return [approx((u.node, u.received, u.visits, u.value)) for u in event.updates]


def test_a_rollout_takes_the_best_each_time_and_is_not_kept():
    run = worked(3)
    assert [each.child.step for each in run.all(LatsRolledOut)[:2]] == ["C", "X!"]
    assert [(each.step, [c.step for c in each.children]) for each in run.all(LatsExpanded)][2] == ("A", ["C", "D"])


def test_a_back_up_is_a_running_mean_of_the_reward_or_of_minus_one():
    first, second = worked(2).all(LatsBackedUp)
    # From A (node 1), the rollout finishes with a grade of 4. Then B (2) gets the child F (5), whose depth runs out.
    assert updates(first) == [(1, 0.4, 1, 0.4), (0, 0.4, 1, 0.4)]
    assert (second.ending, updates(second)) == ("depth limit", [(5, -1, 1, -1), (2, -1, 1, -1), (0, -1, 2, -0.3)])


def test_uct_takes_an_unvisited_node_by_its_value_alone():
    selected = worked(4).all(LatsSelected)
    bonus = math.sqrt(2 * math.log(2))
    assert [each.step for each in selected] == ["", "B", "A", "C"]
    assert [approx((s.node, s.value, s.bonus)) for s in selected[1].scores] == [(1, 0.4, 0), (2, 0.6, 0)]
    assert [approx((s.node, s.value, s.bonus)) for s in selected[2].scores] == [(1, 0.4, bonus), (2, -1, bonus)]
    # Under A, which has two visits: C has 0.4 and one visit, and D has its grade and no bonus.
    assert [approx((s.value, s.bonus)) for s in selected[3].scores[2:]] == [(0.4, bonus), (0.2, 0)]


def test_a_failed_final_node_takes_minus_one_and_its_ancestors_its_reward():
    run = search("lats", lats_model({"": ["A!", "B"]}, {"A!": 7, "B": 2}), iterations=1)
    assert updates(run.last(LatsBackedUp)) == [(1, -1, 1, -1), (0, 0.7, 1, 0.7)]


@pytest.mark.parametrize(
    ("proposals", "calls"),
    [
        ({"": ["B", "A!"]}, ["propose", "grade", "judge", "plan"]),
        ({"": ["B"], "B": ["A!"]}, ["propose", "grade", "rollout", "judge", "plan"]),
    ],
    ids=["in the tree", "in a rollout"],
)
def test_it_stops_at_the_first_reward_of_one(proposals, calls):
    run = search("lats", lats_model(proposals, {"B": 10, "A!": 10, "B A!": 10}))
    assert kinds(run) == calls and (run.last(LatsChosen).stop, run.last(LatsChosen).step) == ("reward", "A!")


def test_it_stops_when_the_iterations_are_used_up_and_takes_the_best_finished_path():
    run = worked(2)
    chosen = run.last(LatsChosen)
    assert (len(run.all(LatsSelected)), chosen.stop, chosen.reward) == (2, "iterations", 0.4)
    assert "1. A\n2. C\n3. X!\n\nWrite these steps out" in run.questions[-1].prompt


def test_it_stops_when_every_branch_is_exhausted():
    run = worked(30)
    assert sorted(each.step for each in run.all(LatsSelected)) == ["", "A", "B", "C", "D", "F"]
    assert run.last(LatsChosen).stop == "exhausted"


def test_a_rollout_stops_at_its_depth_and_an_unfinished_path_is_completed():
    run = search("lats", lats_model(PROPOSALS, GRADES | {"A C": 9}), iterations=1, rollout_depth=1)
    assert len(run.all(LatsRolledOut)) == 1 and run.last(LatsBackedUp).reward == -1
    assert "1. A\n2. C\n\nThe search ended before" in run.questions[-1].prompt


def test_three_distinct_failures_are_reflected_on_and_enter_later_prompts():
    run = worked(30)
    assert [each.text for each in run.all(LatsReflected)] == ["Avoid A C X!", "Avoid B F G", "Avoid A D Y!"]
    later = [q for q in run.questions[kinds(run).index("reflect") :] if q.kind not in ("reflect", "plan")]
    assert {q.kind for q in later} == {"propose", "grade", "rollout", "judge"}
    assert all("3. X!\nHow it failed: The whole plan was graded 4 of 10." in q.prompt for q in later)
    assert all("Reflection: Avoid A C X!" in q.prompt for q in later)


def test_grades_and_reflections_go_out_together():
    model = lats_model({"": ["A!", "B!", "C!", "D"]}, {"D": 1})
    model.concurrency = 4
    together = all_at_once(model.replies["grade"], 4)
    model.replies |= {"grade": together, "judge": together, "reflect": all_at_once(model.replies["reflect"], 3)}
    assert len(search("lats", model, samples=4, iterations=2).all(LatsReflected)) == 3


def test_unreadable_grades_and_reflections_do_not_end_the_run():
    model = lats_model(PROPOSALS, GRADES)
    model.replies |= {"grade": "Fine.", "reflect": "{}"}
    run = search("lats", model, iterations=2)
    assert run.plan == "Eat." and {each.grade for each in run.all(LatsEvaluated)} == {None}


@pytest.mark.parametrize(("reply", "grade"), [("8", 8), ("Grade: 7/10", 7), ('{"grade": 9.5}', 9), ("11", None)])
def test_a_grade_is_read_in_other_wordings(reply, grade):
    model = lats_model({"": ["A"]}, {})
    model.replies["grade"] = reply
    assert search("lats", model, iterations=1).last(LatsEvaluated).grade == grade


def test_a_student_answers_in_plain_fields_and_by_clicks():
    verdicts = iter(["3", "10"])
    student = Scripted(
        propose=lambda q: by_hand(q, "Shop"),
        grade=lambda q: by_hand(q, "8", "A good start."),
        rollout=lambda q: by_hand(q, "Cook", "", "yes", "9"),
        judge=lambda q: q.menu().reply([next(verdicts)]),
        reflect=lambda q: by_hand(q, "Shop twice."),
        plan=lambda q: by_hand(q, "Eat."),
    )
    run = search("lats", student)
    assert (run.last(LatsReflected).text, run.last(LatsChosen).stop, run.plan) == ("Shop twice.", "reward", "Eat.")


def two_blocks(words):
    first, second = words.names[:2]
    return make_task(words, Problem(State(((first,), (second,))), (placed(first, second),)), "1", "test", 2)


def written(question):
    return "\n".join(step.removesuffix("!") for step in question.facts[0])


def test_with_feedback_the_simulator_observes_and_the_checker_rewards():
    proposals = {
        "": ["stack red on blue", "pick up blue", "pick up red"],
        "pick up blue": ["stack blue on red!"],
        "pick up red": ["stack red on blue!"],
    }
    model = lats_model(proposals, {"pick up blue": 9, "pick up blue stack blue on red!": 10}, written)
    run = run_task(two_blocks(PLAIN), model, method="lats", feedback="checker")

    refused, lifted, _ = run.all(LatsExpanded)[0].children
    assert refused.refused and refused.observation == "Refused: it needs 'the hand is holding red', which is not true."
    assert lifted.observation == "Now red is on the table, red is clear, the hand is holding blue."
    assert f"Observation 1: {lifted.observation}" in run.questions[1].prompt
    assert [each.passed for each in run.all(LatsChecked)] == [False, True] and "judge" not in kinds(run)
    assert run.success and kinds(run).count("plan") == 2, "the plan that passed is the answer"
    assert KINDS["plan"].figures(run)["checks"] == KINDS["plan"].summary(run)["checks"] == 2


def test_mysterys_simulator_keeps_the_disguise():
    observe = DOMAINS["mystery"].feedback(two_blocks(DISGUISED).public()).observe
    assert observe(["attack a"]).text == "Now planet b, province b, pain a."
    assert observe(["dance"]) == ("Refused: it is not an action on this task's objects.", True)


def test_a_trips_checker_rewards_the_constraints_and_never_the_key():
    task = generated("trip", size=3)
    plan = run_task(task).plan
    keyed = task.model_copy(update={"hidden": {"stays": [["Atlantis", 9]]}})
    run = run_task(keyed, lats_model({"": ["A!"]}, {}, plan), method="lats", feedback="checker")
    assert run.last(LatsChecked).passed and run.success is False
    assert not any("Atlantis" in question.prompt for question in run.questions)


def test_travelplanner_observes_a_days_cost():
    task = generated("travel")
    solved = run_task(task)
    observe = DOMAINS["travel"].feedback(task.public()).observe
    days = [" | ".join(day.splitlines()) for day in write_plan(parse_plan(solved.plan)).split("\n\n")]
    costs = [observe([day]).text.removeprefix("This day costs $")[:-1].replace(",", "") for day in days]
    assert sum(map(float, costs)) == approx(solved.last(Checked).verdict.figures["total_cost"], abs=0.02)
    assert "without Nowhere, Oz, for which no price" in observe(["Day 2 | Lunch: Nowhere, Oz"]).text
    assert "unknown" in observe(["Relax."]).text


def test_feedback_is_refused_where_there_is_no_checker():
    task, model = custom_task("Plan a talk.", "[Plan] -> [A][B]", []), lats_model({}, {})
    with pytest.raises(InputError, match="has no checker to give feedback"):
        run_task(task, model, method="lats", feedback="checker")
    assert not model.prompts

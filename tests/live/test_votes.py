"""Leading a lesson or a run, and the room as the model."""

import csv
import io
from concurrent.futures import ThreadPoolExecutor

import pytest

from htp_core.live.together import OFFERED
from htp_core.runs import load_run
from tests.live.support import careful_option


@pytest.fixture
def asked(classroom):
    """On the page of lesson 5 that asks whether a plan holds. It does not."""
    classroom.do("lead_lesson", name="aggressive-conservative")
    classroom.do("turn", by=1)
    classroom.do("turn", by=1)
    return classroom


def test_a_phone_has_neither_the_answer_nor_the_tally_before_the_reveal(asked):
    ada = asked.student("Ada")
    ada.vote(0)
    before = ada.view()
    assert (before["slide"]["page"]["quiz"]["right"], before["tally"], before["chosen"]) == ([], None, 0)
    assert "fails" not in str(before["slide"]["page"]["quiz"])
    asked.do("reveal")
    assert (ada.view()["slide"]["page"]["quiz"]["right"], ada.view()["tally"]) == ([1], [1, 0])
    assert ada.vote(1) == {"problem": "That vote has closed."}


def test_votes_that_come_together_twice_or_changed_are_counted_once(asked):
    students = [asked.student(f"Student {number}") for number in range(12)]
    ballot = asked.view()["slide"]["ballot"]

    def vote(number):
        for option in (1, 1, number % 3 // 2):
            body = {"ballot": ballot, "option": option}
            assert asked.client.post("/class/vote", json=body, headers=students[number].headers).json() is None

    with ThreadPoolExecutor(12) as pool:
        list(pool.map(vote, range(12)))
    assert asked.view()["tally"] == [8, 4]
    asked.do("remove_student", id=students[2].folder.name)
    assert asked.view()["tally"] == [8, 3]


@pytest.mark.parametrize("option", [-1, 2, "first"])
def test_a_vote_for_no_option_is_refused(asked, option):
    assert "problem" in asked.student("Ada").vote(option)
    assert asked.view()["tally"] == [0, 0]


def test_a_restart_and_a_turn_back_keep_the_page_and_its_votes(asked):
    ada = asked.student("Ada")
    ada.vote(1)
    asked.do("turn", by=-1)
    asked.do("turn", by=1)
    before = ada.view()
    asked.restart()
    assert (ada.view(), asked.view()["tally"]) == (before, [0, 1])


def test_a_second_click_on_an_outdated_slide_does_nothing(asked):
    key = asked.view()["slide"]["key"]
    asked.do("turn", key, by=1)
    asked.do("turn", key, by=1)
    assert asked.view()["slide"]["about"].startswith("Page 4 of 5")


def test_any_run_can_be_led_and_asked_about(classroom):
    ada = classroom.student("Ada")
    assert "names no run" in classroom.do("lead_address", address="http://localhost/Learn")["problem"]
    assert "There is no run" in classroom.do("lead_address", address="Episodes?run=mine/gone")["problem"]
    classroom.do("lead_address", address="http://localhost:8501/Hypertree?run=sample%2Fplans%2Fclaude-trip-2&step=3")
    classroom.do("step", step=2)
    assert ada.view()["step"] == 2
    assert "pruned" in classroom.do("predictions")
    classroom.do("ask_prediction", name="pruned")
    view = ada.view()
    steps = ada.get(f"class/runs/{view['slide']['runs']}")["panes"][0]["steps"]
    assert steps[view["step"] + 1]["line"] == "prune"


def test_the_csv_has_each_students_votes_as_text(classroom):
    ada, _ = classroom.student("=Zoë+1"), classroom.student("Grace")
    classroom.do("lead_runs", references=["sample/plans/rules-blocks"])
    assert "2 to 8 different options" in classroom.do("ask_own", question="Why?", options=["So", "*So", ""])["problem"]
    classroom.do("ask_own", question="Why?", options=["Luck", "* Order"])
    ada.vote(1)
    classroom.do("reveal")
    classroom.do("hide_names", hidden=True)
    rows = csv.DictReader(io.StringIO(classroom.teacher.ask("teacher/class.csv").content.decode("utf-8-sig")))
    assert [(row["name"], row["votes_right"], row["1. Why?"]) for row in rows] == [
        ("'=Zoë+1", "1", "Order"),
        ("Grace", "0", ""),
    ]


def test_the_majority_moves_and_only_a_tie_is_the_teachers_to_settle(classroom):
    ada, grace, alan = map(classroom.student, ("Ada", "Grace", "Alan"))
    classroom.do("lead_model", exercise="trip")
    options = classroom.view()["slide"]["page"]["quiz"]["options"]
    ada.vote(0)
    grace.vote(1)
    assert "It is a tie" in classroom.do("decide")["problem"]
    alan.vote(1)
    assert "more votes" in classroom.do("decide", option=0)["problem"]
    classroom.do("decide")
    assert f"“{options[1]}”, by 2 of 3 votes" in ada.view()["slide"]["page"]["text"]
    assert ada.view()["chosen"] is None


def test_the_room_finds_the_coin_and_sees_no_map_until_then(classroom, runs):
    ada, been = classroom.student("Ada"), []
    classroom.do("lead_model", exercise="coin", task=2)
    while (slide := ada.view()["slide"])["ballot"]:
        assert ada.get(f"class/runs/{slide['runs']}")["panes"][0]["hidden"] is None
        options, goal = slide["page"]["quiz"]["options"], slide["page"]["title"].split()[-1]
        ada.vote(0 if options[0].startswith("Stop") else careful_option(options, goal, been))
        classroom.do("decide")
    [run] = map(load_run, runs.glob("*.jsonl"))
    assert (run.success, run.answered_by) == (True, "the room (manual route)")
    assert f"**{run.api_calls} calls** and **0 failed attempts**" in slide["page"]["text"]


@pytest.mark.parametrize("exercise", OFFERED)
def test_what_the_rules_answer_for_the_room_is_recorded_as_theirs(classroom, runs, exercise):
    classroom.do("lead_model", exercise=exercise)
    while not load_run(next(runs.glob("*.jsonl"))).api_calls:
        classroom.do("decide", option=0)
    classroom.do("leave_to_rules", to_the_end=True)
    assert load_run(next(runs.glob("*.jsonl"))).answered_by == "the room (manual route) + rule-based"
    assert classroom.view()["slide"]["ballot"] is None


def test_an_exercise_that_was_ended_by_mistake_goes_on_with_its_votes(classroom):
    ada = classroom.student("Ada")
    classroom.do("lead_model", exercise="coin")
    ada.vote(1)
    before = ada.view()
    classroom.do("stop")
    assert "Find the coin" in classroom.teacher.get("teacher/offers")["left"]
    classroom.do("go_on")
    assert (ada.view(), classroom.teacher.get("teacher/offers")["left"]) == (before, "")


def test_a_student_who_is_let_back_in_has_their_one_vote_and_their_number(asked):
    grace, ada, new_phone = asked.student("Grace"), asked.student("Ada"), asked.visitor()
    ada.vote(0)
    asked.do("remove_student", id=grace.folder.name)
    asked.do("let_back_in", id=ada.folder.name)
    new_phone.post("class/join", name="ada")
    assert (new_phone.view()["name"], new_phone.view()["chosen"], ada.view()["name"]) == ("Ada", 0, "")
    assert "Someone has joined" in asked.visitor().post("class/join", name="Ada")["problem"]
    new_phone.vote(1)
    asked.do("hide_names", hidden=True)
    assert (asked.view()["tally"], asked.view()["names"]) == ([0, 1], ["Student 2"])

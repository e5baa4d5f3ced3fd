"""Joining, and who may see what."""

import shutil

import pytest
from starlette.websockets import WebSocketDisconnect
from typer.testing import CliRunner

from htp_core.classroom import presence, roster, teacher
from htp_core.cli import app as command
from htp_core.homework import served
from htp_core.homework.hand_in import Answer
from htp_core.homework.workbook import Workbook
from htp_core.live import teacher_routes
from htp_core.runs.writing import save_run
from tests.browser import ROOT
from tests.live.support import KEY, Browser
from tests.ui.support import labelled, opened, ran, said
from tests.views.support import sample


def test_a_name_is_given_once_and_tidied(classroom):
    ada = classroom.student("  Ada\u202e   Lovelace ")
    ada.post("class/join", name="The teacher")
    assert ada.view()["name"] == "Ada Lovelace"


@pytest.mark.parametrize(
    ("name", "problem"), [(" \u200b ", "Type your name"), ("x" * 41, "40 characters"), ("ADA", "Someone has joined")]
)
def test_a_name_that_cannot_be_used_gets_one_message(classroom, name, problem):
    classroom.student("Ada")
    assert problem in classroom.visitor().post("class/join", name=name)["problem"]
    assert classroom.view()["names"] == ["Ada"]


def test_the_private_address_moves_its_key_into_a_cookie_that_scripts_cannot_read(classroom):
    response = classroom.visitor().ask(f"teacher?key={KEY}")
    assert (response.status_code, response.headers["location"]) == (303, "teacher")
    assert "HttpOnly" in response.headers["set-cookie"]
    assert KEY not in classroom.teacher.ask("teacher").text + classroom.visitor().ask("join").text


def test_the_key_outlasts_a_restart(runs):
    assert teacher.kept_key(runs) == teacher.kept_key(runs) != teacher.kept_key(runs / "other")


@pytest.mark.parametrize("guess", [None, "", "wrong", KEY[:-1]])
def test_no_route_of_the_teachers_answers_a_student(classroom, guess):
    ada = classroom.student("Ada")
    ada.cookies |= {} if guess is None else {teacher.COOKIE: guess}
    parts = {"name": "delete_class", "id": ada.folder.name, "run_id": "0" * 16, "index": 0}
    for route in teacher_routes.ROUTES[:-1]:
        method = "POST" if "POST" in route.methods else "GET"
        assert ada.ask(f"{route.path_format.format(**parts)[1:]}?key={guess}", method, json={}).status_code == 403
    with pytest.raises(WebSocketDisconnect):
        ada.view("teacher")
    assert classroom.view()["names"] == ["Ada"]


def test_another_site_cannot_act_with_the_teachers_cookie(classroom):
    classroom.student("Ada")
    assert classroom.teacher.ask("teacher/do/delete_class", "POST", content="{}").status_code == 400
    with pytest.raises(WebSocketDisconnect):
        classroom.teacher.view("teacher", Origin="http://localhost:9999")
    assert classroom.view()["names"] == ["Ada"]


def test_a_student_is_told_nothing_of_the_others(classroom):
    ada, _ = classroom.student("Ada"), classroom.student("Grace")
    classroom.do("start_contest", maps=1)
    assert "Grace" not in f"{ada.view()} {ada.post('class/contest')}"
    assert classroom.visitor().view()["doing"] == "nothing"
    assert classroom.visitor().ask("class/contest", "POST", json={}).status_code == 403


def test_a_students_own_address_takes_them_to_another_device_but_displaces_nobody(classroom):
    ada, grace = classroom.student("Ada"), classroom.student("Grace")
    path = ada.get("class/own-address")["address"].removeprefix("http://localhost:8501/")
    for device, name in ((classroom.visitor(), "Ada"), (grace, "Grace")):
        assert Browser(classroom, dict(device.ask(path).cookies)).view()["name"] == name


def test_the_projector_shows_the_networks_address_or_the_one_that_was_typed(classroom):
    assert classroom.teacher.get("teacher/invitation")["address"] == "http://192.0.2.7:8501/join"
    assert "Type this computer's address" in classroom.do("set_address", address="my laptop")["problem"]
    classroom.do("set_address", address="hall.example:8501/join/")
    assert classroom.teacher.get("teacher/invitation")["address"] == "http://hall.example:8501/join"


def test_the_apps_pages_ask_for_a_name_once_and_the_teacher_sees_the_work(classroom, monkeypatch):
    monkeypatch.setenv("HTP_CLASSROOM", "1")
    ada = classroom.visitor()
    session = {"visitor_token": ada.cookies[roster.COOKIE]}
    app = opened("Be_the_model", session, exercise="coin")
    assert roster.NOTICE in said(app.markdown)
    labelled(app.text_input, "Your name").set_value("Ada")
    app = ran(labelled(app.button, "Join").click())
    ran(labelled(ran(labelled(app.button, "go").click()).button, "Send").click())

    [row] = classroom.teacher.get("teacher/students")
    assert (row["name"], row["where"], row["runs"]) == ("Ada", "Be the model: Coin Collector, question 2", 1)
    [run] = classroom.teacher.get(f"teacher/students/{row['id']}")
    path = f"teacher/students/{row['id']}/{run['value'][0]}"
    assert classroom.teacher.get(path)["panes"][0]["who"] == "Ada (manual route)"
    classroom.do("hide_names", hidden=True)
    shown = f"{classroom.view()} {classroom.teacher.get('teacher/students')} {classroom.teacher.get(path)}"
    assert "Ada" not in shown
    assert "Student 1 (manual route)" in shown


@pytest.mark.parametrize(
    ("seconds", "is_asked", "trouble", "stuck"),
    [
        (100, True, "", ""),
        (130, True, "", "No click for 2 min"),
        (130, False, "", ""),
        (5, True, "3 failed attempts", "3 failed attempts"),
        (1000, True, "3 failed attempts", ""),
    ],
)
def test_who_is_stuck_comes_first(classroom, seconds, is_asked, trouble, stuck):
    _, grace = classroom.student("Ada"), classroom.student("Grace")
    presence.note(grace.folder, presence.Sighting("Learn", is_asked, trouble, presence.time.time() - seconds))
    first = classroom.teacher.get("teacher/students")[0]
    assert (first["name"], first["stuck"]) == ("Grace" if stuck else "Ada", stuck)


def test_deleting_the_class_leaves_the_hosts_runs(classroom, runs):
    save_run(sample("hypertree/rules-blocks"), runs / "own.jsonl")
    ada = classroom.student("Ada")
    classroom.do("lead_lesson", name="rules")
    classroom.do("delete_class")
    assert [path.name for path in runs.rglob("*")] == ["own.jsonl"]
    assert (ada.view()["name"], classroom.view()["doing"]) == ("", "nothing")


def test_a_class_that_a_command_deletes_is_gone_from_the_server_too(classroom, runs):
    classroom.student("Ada")
    classroom.do("lead_lesson", name="rules")
    assert "Nothing was deleted" in CliRunner().invoke(command, ["delete-class", "--out", str(runs)], input="n").output
    assert classroom.view()["names"] == ["Ada"]
    assert "its 1 student" in CliRunner().invoke(command, ["delete-class", "--out", str(runs), "--yes"]).output
    assert (classroom.view()["names"], classroom.view()["doing"]) == ([], "nothing")


def test_a_class_of_format_1_opens_whole(classroom, runs):
    shutil.copytree(ROOT / "tests" / "fixtures" / "class-1", roster.class_folder(runs))
    classroom.restart()
    view, [row] = classroom.view(), classroom.teacher.get("teacher/students")
    assert (view["names"], view["doing"], view["tally"]) == (["Ada"], "run", [0, 1])
    assert (row["votes"], row["contest"], row["runs"]) == ("1 cast, 1 of 1 right", "1 of 1 maps", 1)


def test_the_teacher_sees_a_students_homework_before_and_after_it_is_handed_in(classroom, monkeypatch):
    monkeypatch.setenv(served.VARIABLE, "two-papers")
    ada = classroom.student("Ada")
    book = Workbook(served.one_assignment("two-papers"), "Ada", ada.folder)
    book.begin(3, 1)
    [run] = classroom.teacher.get(f"teacher/students/{ada.folder.name}")
    assert run["title"] == "Homework, task 3 try 1"
    book.set_answer(1, Answer(text="Both must be worked out"))
    book.hand_in()
    classroom.do("hide_names", hidden=True)
    [table] = classroom.teacher.get("teacher/homework")
    assert table["rows"][0][:3] == ["Student 1", "1", "16"]
    assert "Ada" in classroom.teacher.ask("teacher/homework/0.csv").text

"""Reading a table of queries, and what a user's checker may return."""

import json
from itertools import permutations

import numpy as np
import pytest

from htp_core.domains.custom.checker import CheckerError, load_checker
from htp_core.domains.custom.table import read_tasks, with_knowledge
from htp_core.domains.custom.tasks import custom_task, open_knowledge
from htp_core.errors import InputError
from htp_core.files import usable
from tests.own_benchmark import EXAMPLE

ROW = {"ID": 7, "Query": "Plan Zürich.", "knowledge": "It rains.", "key": "x"}


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "tasks.txt").write_bytes(text.encode(encoding))
    return read_tasks(tmp_path / "tasks.txt")


def verdict(result):
    return load_checker(lambda task, plan: result).verdict(custom_task("Plan."), "A plan.")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("My tasks\r\nID;Query;Knowledge;Key\r\n7;Plan Zürich.;It rains.;x\r\n;;;\r\n", "cp1252"),
        ("id\tquery\tknowledge\tkey\n7\tPlan Zürich.\tIt rains.\tx\n", "utf-16"),
        (json.dumps([ROW]), "utf-8-sig"),
        (json.dumps(ROW) + "\n", "utf-8"),
        (json.dumps({"name": "mine", "tasks": [ROW]}), "utf-8"),
        (json.dumps({"7": {"query": "Plan Zürich.", "knowledge": "It rains.", "key": "x", "n": np.nan}}), "utf-8"),
    ],
)
def test_a_table_is_read_however_it_was_saved(tmp_path, text, encoding):
    [task] = read(tmp_path, text, encoding)
    task = with_knowledge(task, [("all.txt", "Trains run.")])

    assert (task.id, task.query, task.source, task.hidden["key"]) == ("7", "Plan Zürich.", "tasks.txt", "x")
    assert all(words in open_knowledge(task.public(), False).text for words in ("It rains.", "Trains run."))


def test_a_bad_row_is_set_aside_with_its_line(tmp_path):
    tasks = read(tmp_path, "id,query\na,One\na,Two\nb,\nc,Three,too wide\n,Five\n")

    assert [task.id for task in usable(tasks)] == ["a", "5"]
    assert [each.cause.partition(":")[0] for each in tasks[1:4]] == [f"tasks.txt, line {n}" for n in (3, 4, 5)]


@pytest.mark.parametrize(("text", "cause"), [("prompt\nOne\n", "columns query"), ("query\n", "no tasks")])
def test_a_file_without_queries_is_refused(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, text)


@pytest.mark.parametrize("result", [False, np.False_, (np.False_, "Late."), [False, None], {"success": False}])
def test_every_form_of_a_verdict_is_taken(result):
    assert verdict(result).success is False and verdict(result).summary


def test_the_kind_is_the_first_failed_check():
    checks = {"Length": False, "Order": (np.False_, "B is before A."), "Hours": True, "Lunch": None}

    found = verdict({"success": False, "kind": "Order", "checks": checks}).checks

    assert [(each.name, each.passed) for each in found] == [
        ("Order", False),
        ("Length", False),
        ("Hours", True),
        ("Lunch", None),
    ]


@pytest.mark.parametrize("result", [None, "False", 1, 0.5, {"ok": True}, ("no", "Why"), {"success": True, "checks": 3}])
def test_anything_else_is_the_checkers_error(result):
    with pytest.raises(CheckerError):
        verdict(result)


def test_an_edit_of_a_module_beside_the_checker_makes_another_checker(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "checker.py").write_text("from own_limits import OK\ncheck = lambda task, plan: OK\n")
    found = []
    for value in ("True ", "False", "False"):
        (tmp_path / "own_limits.py").write_text(f"OK = {value}\n")
        checker = load_checker(tmp_path / "checker.py")
        found.append((checker.identity, checker.verdict(custom_task("Plan."), "A plan.").success))

    assert [success for _, success in found] == [True, False, False] and found[0][0] != found[1][0] == found[2][0]


def test_each_task_of_the_example_has_a_schedule_that_passes_and_one_that_fails():
    checker = load_checker(EXAMPLE / "checker.py")

    def booked(task, order):
        hour = int(task.hidden["opens"])
        return "\n".join(f"{name}: {hour}:00-{(hour := hour + int(hours))}:00" for name, hours in order)

    for task in read_tasks(EXAMPLE / "tasks.csv"):
        orders = permutations(each.split("=") for each in task.hidden["hours"].split())
        assert {checker.check(task.hidden, booked(task, order))["success"] for order in orders} == {True, False}

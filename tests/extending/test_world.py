"""A new world is one file and one registry line. It needs no rooms."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import htp_core
from htp_core.worlds import WORLDS
from tests.extending.toys.safe import Safe
from tests.ui.support import at_step, labelled, opened, ran, said

CAREFUL = "play safe --task 1 --strategy conservative-planner"


def test_it_runs_stops_resumes_and_forks(htp, safecracker, server):
    path = htp(f"{CAREFUL} {safecracker} --max-calls 1 --json").line["run"]
    done = htp("resume --json", path).line
    assert done.items() >= {"success": True, "api_calls": 2, "failed_attempts": 0, "steps": 2}.items()
    assert len(server.requests) == 2
    assert "41" not in server.requests[0].prompt and "The note says 41." in server.requests[1].prompt

    fork = htp(f"fork --at 1 --reply - {safecracker} --json", path, stdin="dial 7").line
    assert fork.items() >= {"success": True, "api_calls": 3, "failed_attempts": 1}.items()
    assert "dial 7 - REJECTED: It stays shut." in htp("show", fork["run"]).out


def test_with_no_map_the_hypertree_planner_prunes_on_rejections(htp):
    path = htp("play safe --task 1 --strategy hypertree-planner --model manual --json").line["run"]
    done = htp("resume --reply - --json", path, stdin='{"ways": [["dial 7"], ["dial 41"]]}').line
    assert done.items() >= {"success": True, "api_calls": 1, "failed_attempts": 1}.items()


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("", "has no rule-based ones"),
        ("--model manual --strategy aggressive-formalizer", "has no PDDL"),
        ("--model manual --observability full", "has no map to reveal"),
        ("--strategy frontier-bfs", "has no meaning in the world 'safe'"),
        ("--tasks mine.json", "takes no file of problems"),
    ],
)
def test_what_needs_a_part_that_it_lacks_is_refused(htp, flags, words):
    refused = htp(f"play safe {flags}")
    assert (refused.code, words in refused.err) == (2, True)


def test_it_is_reported_and_what_takes_a_map_is_unknown(htp, safecracker, runs):
    htp(f"play safe {safecracker}")
    report = htp("report runs").out
    assert "The safe · toy · 3 problems of seed 0" in report
    assert "Aggressive planner makes as many API calls as Conservative planner, and 1.00 more failed" in report
    assert "by cause" not in report
    assert htp_core.results("runs")[["path_length", "failed_assumed", "mismatches"]].isna().all(axis=None)

    app = opened("Strategies")
    results = labelled(app.selectbox, "Results")
    ran(results.select_index(next(at for at, title in enumerate(results.options) if "The safe" in title)))
    assert "1.00 more failed attempts" in said(app.markdown)
    for view in [tab.label for tab in app.tabs]:
        assert not opened("Strategies", results=app.query_params["results"], view=view).error


def test_replay_needs_no_engine_until_the_run_goes_on(htp, safecracker, monkeypatch):
    path = htp(f"{CAREFUL} {safecracker} --max-calls 1 --json").line["run"]
    monkeypatch.delattr(Safe, "__init__")
    assert htp("resume --model manual --json", path).line["question"] == 2
    monkeypatch.delitem(WORLDS.lines, "safe")
    assert "The note says 41." in htp("show", path).out
    assert htp("export -o run.html", path).code == 0


def test_a_world_that_has_changed_is_noticed_before_a_call_is_paid_for(htp, safecracker, server, monkeypatch):
    path = htp(f"{CAREFUL} {safecracker} --max-calls 1 --json").line["run"]
    monkeypatch.setattr(Safe, "__init__", lambda self, task: setattr(self, "code", 99))
    refused = htp("resume", path)
    assert "the world now shows “The note says 99.” where it recorded “The note says 41.”" in refused.err
    assert (refused.code, len(server.requests)) == (2, 1)


def test_it_plays_in_the_player_and_in_the_seat(htp, safecracker, toy_app, tab):
    names = [Path(line["run"]).name for line in htp(f"play safe --task 1 {safecracker} --json").lines]
    tab.goto(f"{toy_app}/Episodes?run=mine/{names[0]}&run=mine/{names[1]}")
    at_step(tab, 0)
    tab.get_by_role("button", name="Last step").click()
    expect(tab.locator(".outcome")).to_contain_text(["Solved", "Solved"])
    expect(tab.locator(".transcript").last).to_contain_text("✕ dial 0It stays shut.")

    tab.goto(f"{toy_app}/Be_the_model?run=mine/{names[0]}&fork=2")
    tab.get_by_role("textbox", name="The reply").fill("dial 41")
    tab.get_by_role("button", name="Send this reply").click()
    expect(tab.locator(".banner")).to_contain_text("They part at question 2.")
    expect(tab.locator(".banner")).to_contain_text("the fork solves it after 2 calls and 0 failures")

"""Engines as child processes: absent, crashing, reused and ended; and building ALFWorld's environment."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from htp_core.errors import InputError
from htp_core.runs import Unavailable, load_run
from htp_core.runs.events.episodes import AttemptFailed
from htp_core.worlds import WORLDS
from htp_core.worlds.alfworld import installation
from htp_core.worlds.engines import process
from htp_core.worlds.engines.engine import Engine, Game
from tests.cli.conftest import htp
from tests.commitment.playing import Script, start
from tests.worlds.fakes import GOALS, fake_engines, game, no_engines, write_game

__all__ = ["fake_engines", "htp", "no_engines"]
pytestmark = pytest.mark.usefixtures("fake_engines")

ENGINE = WORLDS["alfworld"].engine


def test_a_batch_plays_on_several_workers_and_tells_nothing_hidden(htp, tmp_path):
    for number, goal in enumerate(list(GOALS)[:3]):
        write_game(tmp_path, goal, name=f"game {number}")
    ran = htp("play alfworld --workers 3 --json --tasks", tmp_path, "--out", tmp_path / "runs")
    assert (ran.code, [line["success"] for line in ran.lines]) == (0, [True] * 6)
    assert "pddl_domain" not in ran.out


def test_a_run_resumes_from_its_file_alone_and_is_viewed_with_no_engine(htp, tmp_path, request):
    file = write_game(tmp_path)
    waiting = htp("play alfworld --model manual --strategy hybrid-free-planner --json --tasks", file, "--out", tmp_path)
    [path] = tmp_path.glob("*.jsonl")
    file.unlink()
    for reply in "go to countertop 1\ntake mug 1 from countertop 1", "go to shelf 1\nput mug 1 on shelf 1":
        ENGINE.end_idle()
        ran = htp("resume --reply - --json", path, stdin=reply)
    assert (waiting.line["success"], ran.line["success"]) == (None, True)

    request.getfixturevalue("no_engines")
    assert [
        htp(*line).code for line in (("show", path), ("report", path), ("export -o", tmp_path / "a.html", path))
    ] == [0] * 3
    forked = htp("fork --at 1 --reply -", path, "--out", tmp_path / "forks", stdin="look")
    assert (forked.code, "htp setup alfworld" in forked.err, (tmp_path / "forks").exists()) == (2, True, False)


def test_a_reply_that_is_kept_though_the_engine_is_gone_is_said_to_be(htp, tmp_path, request):
    htp("play alfworld --model manual --strategy hybrid-free-planner --tasks", write_game(tmp_path), "--out", tmp_path)
    request.getfixturevalue("no_engines")
    ran = htp("resume --reply -", *tmp_path.glob("*.jsonl"), stdin="go to countertop 1")
    assert (ran.code, "Your reply is recorded" in ran.err) == (1, True)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("alfworld --tasks GAMES", "htp setup alfworld"),
        ("alfworld", "--tasks DIR"),
        ("textworld-coin", "Java"),
        ("textworld-coin --rooms 12", "1 to 11 rooms"),
        ("coin --rooms 3", "textworld-coin"),
    ],
)
def test_what_is_missing_gets_one_message_and_no_file(htp, tmp_path, no_engines, line, words):
    ran = htp("play " + line.replace("GAMES", str(write_game(tmp_path))), "--out", tmp_path / "runs")
    assert (ran.code, ran.err.count("\n"), (tmp_path / "runs").exists()) == (2, 1, False)
    assert words in ran.err


def test_a_broken_engine_leaves_no_file(htp, tmp_path, monkeypatch):
    ENGINE.end_idle()
    monkeypatch.setattr(ENGINE, "adapter", Path(installation.__file__).with_name("adapter.py"))
    ran = htp("play alfworld --tasks", write_game(tmp_path), "--out", tmp_path / "runs")
    assert (ran.code, "did not start" in ran.err, (tmp_path / "runs").exists()) == (1, True, False)


@pytest.mark.parametrize(("action", "words"), [("crash", "exit code 3"), ("hang", "no answer")])
def test_an_engines_fault_stops_the_run_and_is_no_failed_attempt(tmp_path, monkeypatch, action, words):
    task = game(tmp_path)
    ENGINE.start()
    monkeypatch.setattr(process, "SECONDS", 1.0 if action == "hang" else process.SECONDS)
    outcome = start(task, "aggressive-planner", Script(f"```\ngo to shelf 1\n{action}\n```"))
    assert words in outcome.stopped
    assert (outcome.run.finished, outcome.run.all(AttemptFailed)) == (None, [])
    monkeypatch.undo()
    assert start(task, "conservative-planner").run.success


def test_a_game_that_the_engine_cannot_load_does_not_stop_the_others(htp, tmp_path):
    write_game(tmp_path, name="a", pddl_domain="nonsense")
    write_game(tmp_path, name="b")
    ran = htp("play alfworld --strategy conservative-planner --tasks", tmp_path, "--out", tmp_path / "runs")
    assert (ran.code, "engine failed" in ran.err) == (1, True)
    assert [load_run(path).status for path in sorted((tmp_path / "runs").glob("*.jsonl"))] == ["stopped", "solved"]


def test_a_process_is_reused_and_each_episode_starts_afresh(tmp_path):
    hidden, answers = game(tmp_path).hidden, []
    ENGINE.end_idle()
    ENGINE.give_back(first := ENGINE.take(None))
    for second_action in "open fridge 1", "open fridge 1", "examine fridge 1":
        held = Game(ENGINE, hidden)
        held.reset()
        answers.append([held.step(action).observation for action in ("go to fridge 1", second_action)][-1])
        held.close()
    assert [answer.split(".")[0] for answer in answers] == ["You open the fridge 1"] * 2 + ["The fridge 1 is closed"]
    assert [action for action, _ in first.played] == ["go to fridge 1", "examine fridge 1"]


def test_a_busy_child_ends_and_tidies_up_when_its_input_closes(tmp_path):
    """That is all that it notices of a parent that was killed."""
    (scratch := tmp_path / "scratch").mkdir()
    command = [*ENGINE.python(), Path(process.__file__).with_name("child.py"), ENGINE.adapter, scratch]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        child.stdout.readline()
        child.communicate(b'["step", "hang"]\n', timeout=60)
    assert not scratch.exists()


@pytest.fixture
def building(tmp_path, monkeypatch):
    """A setup whose pip is ours. It prints `outputs[0]` and fails, or with no output installs a package of nothing."""
    place, outputs = tmp_path / "alfworld", []

    def ran(command, log):
        (place / "bin").mkdir(exist_ok=True)
        (place / "lib/python3/site-packages/alfworld").mkdir(parents=True, exist_ok=True)
        (place / "bin/python").write_text(f'#!/bin/sh\nexec "{sys.executable}" -S "$@"\n')
        (place / "bin/python").chmod(0o755)
        log.write_text("".join(outputs))
        return "venv" in command or not outputs

    monkeypatch.setenv(installation.VARIABLE, str(place))
    monkeypatch.setattr(installation, "_ran", ran)
    monkeypatch.setattr(installation.platform, "machine", lambda: "x86_64")
    monkeypatch.setattr(installation.shutil, "which", lambda program: program)
    engine = Engine("ALFWorld", ENGINE.adapter, installation.python)
    yield engine, outputs
    engine.end_idle()


posix = pytest.mark.skipif(os.name != "posix", reason="ALFWorld's engine does not run on Windows")


@posix
def test_a_setup_that_failed_is_not_ready_and_can_be_repeated(building):
    (engine, outputs), told = building, []
    for output, words in ("NewConnectionError", "could not reach a package index"), ("g++: error", "could not install"):
        outputs[:] = [output]
        with pytest.raises(Unavailable, match=words):
            installation.install(engine, told.append)
        assert "partly installed" in engine.why_absent()
    outputs.clear()
    for _ in range(2):
        installation.install(engine, told.append)
    assert (engine.why_absent(), len(told)) == (None, 3)


@posix
@pytest.mark.parametrize(
    ("module", "name", "words"), [("shutil", "which", "lacks make and a C compiler"), ("platform", "machine", "x86-64")]
)
def test_a_machine_that_cannot_build_it_is_told_so_first(building, monkeypatch, module, name, words):
    monkeypatch.setattr(getattr(installation, module), name, lambda *_: "")
    with pytest.raises(InputError, match=words):
        installation.install(building[0], print)
    assert not installation.folder().exists()


def test_setup_leaves_someone_elses_folder_alone(building):
    (installation.folder() / "lib").mkdir(parents=True)
    with pytest.raises(InputError, match="left alone"):
        installation.install(building[0], print)
    assert [path.name for path in installation.folder().iterdir()] == ["lib"]

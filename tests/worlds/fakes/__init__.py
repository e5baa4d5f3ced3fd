"""Small stand-ins for the real engines, which run in real child processes, and games for them."""

import json
import sys
from pathlib import Path

import pytest

from htp_core.worlds import WORLDS

PLACING = {"move": "move {o} to {r}", "put": "put {o} in/on {r}"}
KITCHEN = {
    "cabinet 1": {"spot": "wall", "opens": True, "holds": []},
    "cabinet 2": {"spot": "wall", "opens": True, "holds": ["mug 2"]},
    "countertop 1": {"holds": ["apple 1", "mug 1"]},
    "fridge 1": {"opens": True, "holds": ["egg 1"]},
    "microwave 1": {"opens": True, "holds": []},
    "shelf 1": {"spot": "corner", "holds": ["desklamp 1"]},
    "sinkbasin 1": {"spot": "corner", "holds": []},
}
GOALS = {
    "put a mug in shelf": {"item": "mug", "target": "shelf"},
    "put some egg on cabinet": {"item": "egg", "target": "cabinet"},
    "put a clean mug in cabinet": {"item": "mug", "target": "cabinet", "state": "clean"},
    "clean some apple and put it in shelf": {"item": "apple", "target": "shelf", "state": "clean"},
    "put a hot egg in fridge": {"item": "egg", "target": "fridge", "state": "heat"},
    "heat some mug and put it in microwave": {"item": "mug", "target": "microwave", "state": "heat"},
    "put a cool apple in countertop": {"item": "apple", "target": "countertop", "state": "cool"},
    "cool some mug and put it in shelf": {"item": "mug", "target": "shelf", "state": "cool"},
    "put two mug in cabinet": {"item": "mug", "target": "cabinet", "count": 2},
    "find two mug and put them in fridge": {"item": "mug", "target": "fridge", "count": 2},
    "look at egg under the desklamp": {"item": "egg", "lamp": "desklamp 1"},
    "examine the mug with the desklamp": {"item": "mug", "lamp": "desklamp 1"},
}


def write_game(folder, goal="put a mug in shelf", placing="move", room=KITCHEN, name="game", **more):
    """A file in the form of ALFWorld's. The fake engine finds its room where the real one finds its domain."""
    path = folder / "split" / name / "trial_1" / "game.tw-pddl"
    path.parent.mkdir(parents=True, exist_ok=True)
    game = {
        "pddl_domain": json.dumps({"room": room, "goal": GOALS.get(goal, GOALS["put a mug in shelf"])}),
        "grammar": f'"Your task is to: {goal}." action PutObject {{ template :: "{PLACING[placing]}"; }}',
        "pddl_problem": " ".join(f"(receptacleAtLocation {each.replace(' ', '_bar_')} somewhere)" for each in room),
    }
    path.write_text(json.dumps(game | more))
    return path


def game(folder, goal="put a mug in shelf", placing="move", room=KITCHEN):
    return WORLDS["alfworld"].load(write_game(folder, goal, placing, room))[0]


@pytest.fixture(scope="module")
def fake_engines():
    with pytest.MonkeyPatch.context() as patch:
        engines = {"room.py": WORLDS["alfworld"].engine, "doors.py": WORLDS["textworld-coin"].engine}
        for adapter, engine in engines.items():
            engine.end_idle()
            patch.setattr(engine, "adapter", Path(__file__).with_name(adapter))
            patch.setattr(engine, "python", lambda: [sys.executable, "-I", "-S"])
        yield
        for engine in engines.values():
            engine.end_idle()


@pytest.fixture
def no_engines(monkeypatch, tmp_path):
    """As on a machine that has neither, even among tests that use the fakes."""
    from htp_core.worlds.alfworld import installation
    from htp_core.worlds.textworld_coin import environment

    monkeypatch.setenv(installation.VARIABLE, str(tmp_path / "nothing"))
    monkeypatch.setenv("PATH", str(tmp_path / "nothing"))
    for name, python in ("alfworld", installation.python), ("textworld-coin", environment.python):
        WORLDS[name].engine.end_idle()
        monkeypatch.setattr(WORLDS[name].engine, "python", python)

"""What every world must do."""

import os
import subprocess
import sys
from dataclasses import replace

import pytest

from htp_core.commitment.knowledge import Knowledge
from htp_core.commitment.settings import PlaySettings
from htp_core.commitment.strategies import STRATEGIES
from htp_core.models.rules import Rules
from htp_core.runs.events.common import RULES, Answered, Asked
from htp_core.runs.events.episodes import Acted, Began, Planned
from htp_core.runs.kinds import engine, new_header
from htp_core.runs.reading import load_run
from htp_core.runs.replay import drive
from htp_core.runs.run import Run
from htp_core.runs.writing import save_run
from htp_core.worlds import WORLDS
from tests.commitment.playing import HOUSE, MAP, SIMULATED, figures_of, load, play

pytestmark = pytest.mark.parametrize("world", SIMULATED)

TWINS = {
    "coin": (MAP, MAP | {"connections": [["a", "east", "b"], ["b", "n", "e"], ["e", "n", "c"], ["c", "w", "d"]]}),
    "household": (
        HOUSE,
        HOUSE
        | {
            "receptacles": [
                {"name": "shoe rack", "room": "hallway", "contents": ["apple"]},
                {"name": "fridge", "room": "living room", "contents": ["boots"]},
                {"name": "coffee table", "room": "kitchen", "opens": True, "contents": ["egg"]},
            ]
        },
    ),
}


def test_a_seed_fixes_the_set_in_any_process(world):
    code = (
        "from tests.commitment.playing import *\n"
        f"print([play(task, 'aggressive-planner').events for task in WORLDS['{world}'].generate(3)[:10]])"
    )
    first, second = (
        subprocess.check_output([sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    )
    assert first == second
    assert [task.id for task in WORLDS[world].generate(3)] == [str(number) for number in range(1, 101)]
    assert WORLDS[world].generate(3)[0].hidden != WORLDS[world].generate(4)[0].hidden


def test_the_oracle_takes_a_shortest_path(world):
    for task in WORLDS[world].generate(0):
        run = play(task, "oracle-bfs")
        length = figures_of(run).path_length
        assert (run.success, run.api_calls, len(run.last(Planned).path) - 1) == (True, 0, length)
        assert task.difficulty.startswith(f"{length} move")


def test_a_rejected_action_changes_nothing_and_says_why(world):
    rejections = 0
    for task in WORLDS[world].generate(0)[:30]:
        run = play(task, "aggressive-planner")
        knowledge = Knowledge.at_start(run.last(Began), complete=False)
        for acted in run.all(Acted):
            if not acted.accepted:
                rejections += 1
                assert acted.observation
                assert knowledge.after(acted) == knowledge
            knowledge = knowledge.after(acted)
        assert len(set(knowledge.facts)) == len(knowledge.facts)
    assert rejections


def test_no_two_rooms_are_drawn_in_one_cell(world):
    for task in WORLDS[world].generate(0):
        began = WORLDS[world].environment(task).reset()
        cells = {room.name: complex(room.x, room.y) for room in began.rooms}
        assert len(set(cells.values())) == len(cells)
        assert all(abs(cells[fact.place] - cells[fact.subject]) == 1 for fact in began.connections)


def test_only_the_oracle_reaches_the_hidden_state(world, tmp_path):
    twins = [load(tmp_path, world, problem) for problem in TWINS[world]]
    for name, strategy in STRATEGIES.items():
        if strategy.asks or strategy.sees_all or name in WORLDS[world].briefing(twins[0]).baselines:
            first, second = (_first_round(task, name) for task in twins)
            assert first
            assert (first == second) != strategy.sees_all, name


def _first_round(task, strategy):
    header = new_header(task, PlaySettings(strategy=strategy, prior_noise=0.5), RULES)
    run = drive(Run(header, ()), engine, Rules(), max_calls=1).run
    end = run.events.index(run.all(Acted)[0])
    return [event for event in run.events[:end] if isinstance(event, Asked | Answered | Planned)]


def test_a_run_cut_off_anywhere_replays_to_the_same_end(world, tmp_path):
    run = play(WORLDS[world].generate(0)[0], "hybrid-fixed-planner")
    save_run(run, tmp_path / "run.jsonl")
    saved = load_run(tmp_path / "run.jsonl")
    for end in range(len(run.events)):
        assert drive(replace(saved, events=saved.events[:end]), engine, Rules()).run.events == run.events

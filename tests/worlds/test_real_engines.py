"""The real engines, which take minutes. Opt in with HTP_TEST_ENGINES=1, after installing them."""

import json
import os
import re
from contextlib import closing

import pytest

from htp_core.runs.events.episodes import AttemptFailed, Began, Planned
from htp_core.worlds import WORLDS
from tests.commitment.playing import play

pytestmark = pytest.mark.skipif(not os.environ.get("HTP_TEST_ENGINES"), reason="set HTP_TEST_ENGINES=1 to run it")
WORDINGS = pytest.mark.parametrize("folder", ["games", "games-old-wording"])


def in_old_wording(text):
    """The observations were recorded in the new one. The old one numbers the place of an arrival."""
    text = re.sub(r"move (the )?(\w+ \d+) to", r"put \1\2 in/on", text)
    return re.sub(r"You arrive at \w+ \d+\.", "You arrive.", text)


@WORDINGS
def test_the_games_give_the_recorded_observations(shared_data, folder):
    recorded = json.loads((shared_data / "alfworld/games/expected.json").read_text())["games"]
    tasks, worded = WORLDS["alfworld"].load(shared_data / "alfworld" / folder), str
    assert sorted(task.id for task in tasks) == sorted(recorded)
    if "old" in folder:
        worded = in_old_wording
    for task in tasks:
        with closing(WORLDS["alfworld"].environment(task)) as game:
            began = game.reset()
            assert began.observation == recorded[task.id]["opening"]
            assert sorted(each.name for each in began.receptacles) == sorted(task.data["receptacles"])
            for command, observation in recorded[task.id]["steps"]:
                assert not game.solved
                shown = game.step(worded(command)).observation
                assert re.sub(r"You arrive at loc \d+\.", "You arrive.", shown) == worded(observation)
            assert game.solved


@WORDINGS
def test_the_conservative_rules_win_at_least_17_of_the_18(shared_data, folder):
    runs = [play(task, "conservative-planner") for task in WORLDS["alfworld"].load(shared_data / "alfworld" / folder)]
    print(f"{folder}: {sum(run.success for run in runs)} won, in {sum(run.api_calls for run in runs)} calls")
    assert len(runs) == 18
    assert sum(run.success for run in runs) >= 17
    assert [failure.reason for run in runs for failure in run.all(AttemptFailed)] == []


@pytest.mark.parametrize("strategy", ["oracle-bfs", "hybrid-fixed-formalizer", "hypertree-planner"])
def test_one_game_of_each_type_is_won_in_other_ways(shared_data, strategy):
    tasks = {task.difficulty: task for task in WORLDS["alfworld"].load(shared_data / "alfworld/games")}
    assert [play(task, strategy).success for task in tasks.values()] == [True] * 6


def test_the_conservative_rules_solve_100_of_100_coin_games():
    runs = [play(task, "conservative-planner") for task in WORLDS["textworld-coin"].generate(0)]
    assert [(run.success, run.all(AttemptFailed)) for run in runs] == [(True, [])] * 100
    assert {len(run.last(Began).rooms) for run in runs} == {11}


@pytest.mark.parametrize("rooms", WORLDS["textworld-coin"].rooms.allowed)
def test_the_oracle_takes_a_shortest_way_in_every_size(rooms):
    for task in WORLDS["textworld-coin"].rooms.generate(2**32 - 1, rooms)[:5]:
        run = play(task, "oracle-bfs")
        began = run.last(Began)
        assert (run.success, len(began.rooms), len(run.last(Planned).path) - 1) == (True, rooms, began.path_length)

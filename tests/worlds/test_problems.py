"""The generated sets, and users' own files."""

import json
import re
from collections import Counter

import pytest

from htp_core.commitment.knowledge import exits_of
from htp_core.errors import InputError
from htp_core.runs.events.episodes import Acted
from htp_core.worlds import WORLDS
from tests.commitment.playing import HOUSE, MAP, Script, figures_of, load, play


def worlds_of(world, seed):
    return [WORLDS[world].environment(task).reset() for task in WORLDS[world].generate(seed)]


@pytest.mark.parametrize("seed", range(4))
def test_coin_sets_have_the_papers_properties(seed):
    maps = worlds_of("coin", seed)
    assert all(len(began.rooms) == 9 and 8 <= len(began.connections) <= 11 for began in maps)
    assert Counter(min(began.path_length, 5) for began in maps) == {2: 42, 3: 30, 4: 13, 5: 15}
    priors = WORLDS["coin"].priors(WORLDS["coin"].generate(seed)[0], 0, seed)
    assert [sum(p.chance >= 0.8 for p in priors), sum(p.chance <= 0.2 for p in priors), len(priors)] == [5, 5, 10]
    for prior in priors:
        fact = prior.fact
        held = sum(exits_of(began.connections)[fact.place].get(fact.subject) == fact.direction for began in maps)
        assert prior.chance == held / 100


def test_noise_spoils_more_priors_by_degrees():
    task = WORLDS["coin"].generate(0)[0]
    accurate, half, full = (set(WORLDS["coin"].priors(task, noise, 0)) for noise in (0, 0.5, 1))
    assert set() == accurate & full < accurate & half < accurate


def test_households_have_the_papers_properties():
    houses = worlds_of("household", 0)
    for house in houses:
        assert (len(house.rooms), len(house.connections)) == (5, 4)
        for room in house.rooms:
            here = [receptacle for receptacle in house.receptacles if receptacle.room == room.name]
            assert (len(here), sum(len(r.contents) for r in here), {r.opens for r in here}) == (3, 3, {True, False})
        assert next(r.room for r in house.receptacles if r.name == house.target) != house.item_room
    assert len({house.goal for house in houses}) == len({house.connections for house in houses}) == 100


def test_the_papers_example_map(shared_data, tmp_path):
    text = json.loads((shared_data / "commitment/paper_figures.json").read_text())["listing6_coin_full"]
    connections = [[a, way, b] for way, a, b in re.findall(r"To the (\w+) of (\w+) is (\w+)", text)]
    problem = {"rooms": [f"room_{n}" for n in range(1, 10)], "start": "room_4", "coin": "room_7"}
    run = play(load(tmp_path, "coin", problem | {"connections": connections}), "oracle-bfs")
    assert run.success
    assert [acted.action.split()[0] for acted in run.all(Acted)] == ["(move"] * 5 + ["(take"]


def test_the_household_commands(tmp_path):
    plans = [
        "look\ninventory\ngo to shoe rack\nexamine shoe rack\ntake boots from shoe rack\nexamine boots\n"
        "go to kitchen\ngo to fridge\nopen fridge\ntake apple from fridge",
        "close fridge\nmove boots to fridge",
        "examine egg",
    ]
    run = play(load(tmp_path, "household", HOUSE), "conservative-planner", Script(*plans))
    rejected = [acted.observation for acted in run.all(Acted) if not acted.accepted]
    assert rejected == ["You are already holding boots.", "fridge is closed.", "You see no egg here."]


@pytest.mark.parametrize("strategy", ["conservative-planner", "aggressive-formalizer"])
@pytest.mark.parametrize("rooms", [["1", "2", "12"], ["Salle à manger", "厨房", "Tom’s north room"]])
def test_any_names(tmp_path, rooms, strategy):
    first, second, third = rooms
    connections = [[first, "East", second], [second, "S", third.upper()]]
    task = load(tmp_path, "coin", {"Rooms": rooms, "Start": first, "Coin": third, "Connections": connections})
    figures = figures_of(play(task, strategy))
    assert (figures.success, figures.failed_pddl) == (True, 0)


@pytest.mark.parametrize(
    ("world", "problem", "message"),
    [
        ("coin", MAP | {"start": "z"}, "problem 1: start is 'z'"),
        ("coin", MAP | {"connections": MAP["connections"][:-1]}, "no connections lead from 'a' to 'e'"),
        ("coin", MAP | {"connections": [*MAP["connections"], ["c", "east", "e"]]}, "fits no grid"),
        ("coin", MAP | {"connections": [["a", "up", "b"]]}, "one of: north"),
        ("coin", MAP | {"priors": [["a", "east", "b", 80]]}, "priors.0.3"),
        ("coin", MAP | {"rooms": ["a b", "A_B"]}, "cannot be told apart"),
        ("coin", {k.replace("priors", "prior"): v for k, v in MAP.items()}, "it means 'priors'"),
        ("household", HOUSE | {"receptacles": [{"name": "a", "room": "b", "openable": True}]}, "means 'opens'"),
        ("coin", [3], "JSON object"),
        ("coin", HOUSE, "coin: field required"),
        ("household", HOUSE | {"item": "pear"}, "item is 'pear'"),
        ("household", HOUSE | {"target": "fridge"}, "nothing to do"),
    ],
)
def test_bad_files(tmp_path, world, problem, message):
    with pytest.raises(InputError, match=f"problems.json.*{message}"):
        load(tmp_path, world, problem)


@pytest.mark.parametrize(("world", "problem"), [("coin", MAP), ("household", HOUSE)])
def test_a_key_of_the_users_own_is_ignored(tmp_path, world, problem):
    assert load(tmp_path, world, problem | {"notes": "week 3", "idea": 1}) == load(tmp_path, world, problem)

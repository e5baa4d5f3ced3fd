"""What the player is told of episodes that are read from observations."""

import json
from dataclasses import replace

import pytest

from htp_core.runs.events.common import Finished
from htp_core.runs.events.episodes import Assumption, Began, Fact, Planned, Room
from htp_core.views.payload import player_data, story_of
from tests.importers import logs
from tests.views.imported import MUG_TO_THE_SHELF, REFUSED, TO_THE_COIN, divided, episode, imported, long_episode
from tests.views.test_episode_story import INTO_A_WALL, by_hand, pane_of


def captions(run, board=""):
    return [step.caption for step in story_of(run, board).steps]


def test_a_room_fills_as_it_is_seen():
    pane = pane_of(episode(MUG_TO_THE_SHELF))
    drawer, microwave, shelf = pane["furniture"]

    assert (pane["floor"], pane["hidden"]) == ("room", None)
    assert pane["wanted"] == {"item": "mug", "count": 1, "state": "hot", "target": "shelf"}
    assert (drawer["visited"], drawer["opens"]) == (1, 1)
    assert drawer["contents"] == [[3, ["mug 1", "pen 2"]], [4, ["pen 2"]]]
    assert (microwave["contents"], shelf["opens"], shelf["contents"]) == ([], None, [[7, []], [8, ["mug 1"]]])
    assert pane["things"][pane["steps"][6]["things"]] == {"open": ["drawer 1"], "states": {"mug 1": ["hot"]}}
    assert [(setback["step"], setback["at"]) for setback in pane["setbacks"]] == [(2, "drawer 1")]
    assert [pane["texts"][step["saw"]] for step in pane["steps"][1:-1]] == [seen for _, seen in MUG_TO_THE_SHELF]


def test_a_log_with_no_plans_no_outcome_and_no_calls_claims_none():
    data = player_data([episode(MUG_TO_THE_SHELF)])
    steps = data["panes"][0]["steps"]

    assert [step["caption"] for step in (steps[1], *steps[3:])] == [
        "It goes to the drawer 1, which is closed.",
        "It opens the drawer 1 and finds mug 1 and pen 2.",
        "It takes the mug 1 from the drawer 1.",
        "It goes to the microwave 1, which is closed.",
        "It heats the mug 1.",
        "It goes to the shelf 1 and finds nothing.",
        "It puts the mug 1 down at the shelf 1.",
        "The log ends after 8 actions, and records no outcome. In all: 1 failed attempt; its calls are unknown.",
    ]
    assert {(step["phase"], step["calls"]) for step in steps} == {("Start", None)}
    assert [clock["name"] for clock in data["clocks"]] == ["action"]


@pytest.mark.parametrize(
    ("text", "calls_are", "calls"),
    [
        (logs.line(api_calls=9), "unknown", [None, None, 9]),
        (logs.knowagent(), "inferred", [0, 5, 5]),
        (logs.adapt([], logs.TRACE[1:], runs=12), "at least", [0, 5, 12]),
        (logs.FORMALIZER, "counted", [0, 3, 3]),
    ],
    ids=["a total alone", "inferred", "a larger total", "logged"],
)
def test_the_count_of_calls_says_what_it_is_worth(text, calls_are, calls):
    pane = pane_of(imported(text))

    assert (pane["callsAre"], [pane["steps"][step]["calls"] for step in (0, -2, -1)]) == (calls_are, calls)
    assert ("(inferred)" in pane["steps"][-1]["caption"]) == (calls_are == "inferred")


@pytest.mark.parametrize("board", ["map", "transcript"])
def test_faults_name_the_steps_that_tell_them(board):
    run = episode([logs.TURNS[0], *[REFUSED] * 4])
    faults, told = story_of(run, board).faults, captions(run, board)

    assert set(faults) == {"refused", "Location", "loop"}
    assert "refused" in told[faults["refused"]]
    assert "“Location”" in told[faults["Location"]]
    assert [number for number, caption in enumerate(told) if "3 times in a row" in caption] == [faults["loop"]]
    assert sum("in a loop" in caption for caption in told) == 2
    assert set(story_of(by_hand(INTO_A_WALL), board).faults) == {"refused", "Assumed"}


def test_a_loop_of_several_actions_has_all_its_turns():
    pane = pane_of(episode([MUG_TO_THE_SHELF[6], *[logs.TURNS[0], MUG_TO_THE_SHELF[4]] * 3]))

    assert pane["loops"] == [{"period": 2, "since": 5, "steps": [2, 3, 4, 5, 6, 7]}]
    assert pane["steps"][7]["caption"].endswith("round 3 of the same 2 actions.")


def test_doors_rooms_and_the_coin_are_known_from_when_they_are_seen():
    pane = pane_of(episode(TO_THE_COIN, logs.KITCHEN))

    rooms = {room["name"]: (room["seen"], room["cell"]) for room in pane["rooms"]}
    assert rooms == {"kitchen": (0, [0, 0]), "hall": (0, [-1, 0]), "living room": (2, [0, 1])}
    doors = [(door["room"], door["direction"], door["seen"]) for door in pane["doors"]]
    assert doors == [("kitchen", "south", 0), ("living room", "north", 2), ("living room", "east", 3)]
    assert (pane["goal"], pane["goalSeen"], pane["setbacks"][0]["direction"]) == ("living room", 3, "south")
    assert [step["caption"] for step in pane["steps"][2:4]] == [
        "It opens the wood door to the south, and sees the living room.",
        "It goes south to the living room and sees the coin and a closed door.",
    ]


@pytest.mark.parametrize(("sight", "holds"), [("There is a coin.", True), ("It is bare.", False)])
def test_a_plan_is_drawn_through_a_closed_door_and_its_guess_is_settled_behind_it(sight, holds):
    run = episode([TO_THE_COIN[1], ("move south", f"You are in the living room. {sight}")], logs.KITCHEN)
    guess = Assumption(fact=Fact(kind="item", subject="coin", place="the room south of kitchen"))
    planned = Planned(question=None, actions=("open door to south", "move south", "take coin"), assumes=(guess,))
    (plan,) = pane_of(replace(run, events=(run.events[0], planned, *run.events[1:])))["plans"]

    assert plan["moves"] == [{"start": [0, 0], "end": [0, 1], "direction": "south", "assumed": False}]
    assert (plan["guess"], plan["assumes"][0]["settled"], plan["assumes"][0]["holds"]) == ([0, 1], 3, holds)


def test_a_true_map_that_the_agent_was_not_told_stays_out_of_an_unfinished_run():
    run = episode(TO_THE_COIN[:1], logs.KITCHEN)
    rooms = tuple(Room(name=name, x=x, y=0) for x, name in enumerate(["attic", "hall", "kitchen"]))
    began = run.last(Began).model_copy(update={"rooms": rooms, "item_room": "attic"})
    events = (began, *run.events[1:-1])

    assert "attic" not in json.dumps(pane_of(replace(run, events=events)))
    assert pane_of(replace(run, events=(*events, run.last(Finished))))["hidden"]["goal"] == "attic"


def test_a_map_that_contradicts_itself_gives_each_room_a_cell_of_its_own():
    turns = [
        ("move west", "You are in the hall. \nTo the East you see the pantry. To the North you see the hall."),
        ("move north", "You are in the attic."),
        ("move up", "You are in the"),
    ]
    pane = pane_of(episode(turns, logs.KITCHEN))

    assert [room["name"] for room in pane["rooms"]] == ["kitchen", "hall", "pantry", "attic"]
    assert len({tuple(room["cell"]) for room in pane["rooms"]}) == 4


def test_a_reset_takes_the_agent_and_what_it_moved_back():
    actions = "".join(f"> {action}\n{seen}\n" for action, seen in logs.TURNS)
    log = f"Observations: {logs.ROOM}\n====Step 0====\n{actions}----Larger Loop No. 1----\nsuccessful_actions: []\n"
    pane = pane_of(imported(log))
    reset = pane["steps"][-2]

    assert reset["caption"] == "The game is reset to its start. That takes back 3 actions."
    assert (reset["at"], reset["holding"], pane["things"][reset["things"]]["open"]) == (None, None, [])
    assert sorted(pane["furniture"][0]["contents"][-1][1]) == ["mug 1", "pen 2"]


def test_a_logged_plan_claims_no_aim_and_no_assumption():
    told = captions(imported(logs.FORMALIZER))

    assert told[2:4] == [
        "Call 2 revises the PDDL, and the solver finds a plan in it.",
        "The solver plans 2 actions: “move west” and “move north”.",
    ]


def test_divisions_grow_as_a_hypertree_whose_nodes_are_worked_on_and_settled():
    pane = pane_of(divided())
    labels = {node["id"]: node["label"] for node in pane["tree"]["nodes"]}

    edges = [[labels[child] for child in edge["children"]] for edge in pane["tree"]["edges"]]
    assert edges == [["Get a mug", "Heat it", "Shelve it"], ["From a shelf"], ["From a drawer"]]
    assert {labels[step["node"]] for step in pane["steps"] if step["event"] == "acted"} == {"From a drawer"}
    root = labels[0]
    assert [(labels[each["node"]], each["done"]) for each in pane["tree"]["outcomes"]] == [
        *[(root, False), (root, None), ("Get a mug", False), ("Get a mug", None)],
        *[("From a shelf", False), ("From a drawer", True), ("Get a mug", True), ("Heat it", False), (root, False)],
    ]
    assert pane["steps"][4]["caption"] == "“Get a mug” is divided into 2 alternatives, of which one is enough."


def test_an_unknown_world_is_a_transcript_that_claims_only_what_its_log_says():
    turns = [("search lamp", "3 results", "I need a lamp."), ("buy", "No.", None, True)]
    run = episode(turns, "Welcome to the shop.", goal="Buy a lamp.")

    assert captions(run)[1:5] == [
        "The agent's goal: Buy a lamp.",
        "It thinks: “I need a lamp.”",
        "It tries “search lamp”, and sees: “3 results”",
        "“buy” is refused: “No.”",
    ]
    assert captions(run)[-1].startswith("No outcome, with calls unknown.")
    assert player_data([run, by_hand(), divided()])["board"] == "transcript"


def test_a_long_log_sends_each_text_once():
    data = json.dumps(player_data([long_episode(300)]), separators=(",", ":"))

    assert data.count("On the cabinet 1, you see") == 1
    assert len(data) < 300 * 500

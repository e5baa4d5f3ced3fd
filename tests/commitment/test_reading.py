import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from htp_core.commitment.reading import read_plan
from htp_core.pddl.replies import read_pddl
from htp_core.worlds import WORLDS

COIN = WORLDS["coin"].briefing(WORLDS["coin"].generate(0)[0])
PLAN = ["(move room_1 room_2 east)", "(take coin room_2)"]
DOMAIN, PROBLEM = "(define (domain d) ; a remark :)\n(:predicates (p)))", "(define (problem p) (:domain d))"


@pytest.mark.parametrize(
    "reply",
    [
        "(move room_1 room_2 east) (take coin room_2)",
        "Sure!\n1. (MOVE Room_1 Room_2 EAST)\n   This is a guess.\n2. **(take coin room_2)**\nGood luck.",
        "First idea:\n```\n(move room_1 room_3 west)\n```\nBetter:\n```lisp\n; go\n" + "\n".join(PLAN) + "\n```",
        "(move room_1 room_3 west)\nNo, that is a wall.\n\n**Final plan:**\n" + "\n".join(PLAN),
        "- Move from room 1 to room 2, going east.\n- Take the coin in room 2.",
        "Step 1: (move room_1 room_2 east) ; assumed\nStep 2: (take coin room_2) (if there)",
        "I would do `(move room_1 room_2 east)`, and after that (take coin room_2).",
        "move(room_1, room_2, east)\ntake(coin, room_2)",
        json.dumps(PLAN),
        f"```json\n{json.dumps({'why': 'short', 'plan': PLAN}, indent=2)}\n```",
        '{"actions": [{"action": "move", "from": "room_1", "to": "room_2", "direction": "east"}, "take coin room_2"]}',
    ],
)
def test_ways_to_write_a_plan(reply):
    assert [action.text for action in read_plan(reply, COIN.read)] == PLAN


@pytest.mark.parametrize("bad", ["(move room_2 room_77 east)", "(move room_2 room_3 up)", "jump over the wall"])
@pytest.mark.parametrize("fence", ["", "```"])
def test_an_unreadable_action_is_kept(bad, fence):
    actions = read_plan("\n".join([fence, PLAN[0], bad, PLAN[1], fence]), COIN.read)
    assert [action.verb for action in actions] == ["move", None, "take"]


@pytest.mark.parametrize(
    ("text", "from_solver", "meant"),
    [
        ("Go to the Living Room.", False, "go to living room"),
        ("put the apple on the coffee table", False, "move apple to coffee table"),
        ("pick up apple from fridge", False, "take apple from fridge"),
        ("(go-to-room hallway living_room)", True, "go to living room"),
        ("(gotoreceptacle agent1 coffee-table livingroom)", True, "go to coffee table"),
        ("(move apple coffee_table living_room)", True, "move apple to coffee table"),
    ],
)
def test_household_spellings(house, text, from_solver, meant):
    briefing = WORLDS["household"].briefing(house)
    assert (briefing.pddl if from_solver else briefing).read(text).text == meant


@pytest.mark.parametrize(
    "reply",
    [
        f"Here:\n```pddl\n{DOMAIN}\n```\nand (as asked)\n```\n{PROBLEM}\n```",
        f"{PROBLEM}\nThen the domain.\n{DOMAIN} Done.",
        json.dumps({"df": DOMAIN, "pf": PROBLEM}),
        f"The domain is unchanged.\n{PROBLEM}",
    ],
)
def test_ways_to_write_pddl(reply):
    assert read_pddl(reply, DOMAIN) == (DOMAIN, PROBLEM)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*PLAN, "```", "\n", "{", '"plan":', "[", "]", "}", DOMAIN]) | st.text(max_size=5)))
def test_any_reply_is_taken(pieces):
    reply = "".join(pieces)
    assert all(COIN.read(action.text) == action for action in read_plan(reply, COIN.read) if action.verb)
    assert all(file in reply for file in read_pddl(reply, ""))

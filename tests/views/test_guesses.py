"""The story and the picture of an agent that holds its guesses in a hypertree."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from htp_core.cli.run_text import result
from htp_core.errors import InputError
from htp_core.lessons.moment import find_moment
from htp_core.runs.events.common import Answered
from htp_core.runs.events.guesses import RuledOut
from htp_core.views.payload import player_data
from htp_core.views.seat import heading
from tests.commitment.playing import HOUSE, Script, load, play, start
from tests.commitment.test_hypertree import (
    AGENT,
    BY_THE_HALLWAY,
    IN_THE_FRIDGE,
    ON_THE_RACK,
    STRAIGHT,
    fetch_and_bring,
    reply,
)
from tests.views.inspection import PHONE, PROJECTOR, mount, payload, prepare
from tests.views.support import HOSTILE

FIRST = fetch_and_bring([ON_THE_RACK, IN_THE_FRIDGE], [STRAIGHT])
AGAIN = reply(BY_THE_HALLWAY | {"guess": "by the hallway"})


@pytest.fixture
def house(tmp_path):
    return load(tmp_path, "household", HOUSE)


@pytest.fixture
def rejected(house):
    return play(house, AGENT, Script(FIRST, AGAIN), break_off=False)


def pane_of(run):
    return player_data([run])["panes"][0]


def step_of(pane, event):
    return next(index for index, step in enumerate(pane["steps"]) if step["event"] == event)


def labels_of(pane):
    return {node["id"]: node["label"] for node in pane["tree"]["nodes"]}


def done_at(pane, step):
    latest = {each["node"]: each["done"] for each in pane["tree"]["outcomes"] if each["step"] <= step}
    return {labels_of(pane)[node] for node, done in latest.items() if done}


def test_the_captions_tell_a_move_with_no_call_from_asking_again(house):
    steps = pane_of(play(house, AGENT, Script(FIRST, AGAIN)))["steps"]
    told = [(step["calls"], step["caption"]) for step in steps if step["event"] in ("pruned", "switched", "regrown")]
    assert told[:2] == [
        (1, "What it has seen rules out “on the rack”."),
        (1, "With no call, it moves to the next alternative, “in the fridge”, and plans 7 actions."),
    ]
    assert told[2] == (1, "What it has seen rules out “next door”, so “Bring” has no alternative left.")
    asks = "“Bring” has no alternative left, so the agent asks again"
    assert told[-1] == (2, f"{asks}: call 2 gives it “by the hallway”, and the rest stays.")
    assert {step["failed"] for step in steps} == {0}


def test_a_rejection_climbs_from_its_leaf_and_a_refuted_guess_is_never_ticked(rejected):
    pane = pane_of(rejected)
    labels, traced = labels_of(pane), step_of(pane, "traced")
    step = pane["steps"][traced]
    assert (step["origin"], labels[step["node"]], step["failed"]) == (pane["steps"][traced - 1]["leaf"], "Fetch", 1)
    assert step["caption"] == "The rejection travels up from its leaf to “Fetch”, and prunes “on the rack”."
    assert done_at(pane, traced) == set()
    regrown = done_at(pane, step_of(pane, "regrown"))
    assert "Fetch" in regrown and "Bring" not in regrown
    assert {"Fetch", "Bring", labels[0]} <= done_at(pane, len(pane["steps"]) - 1)
    assert find_moment([rejected], 0, "before traced").step == traced - 1


def test_all_that_one_observation_rules_out_is_one_step(house):
    again = ON_THE_RACK | {"guess": "under the rack"}
    run = play(house, AGENT, Script(fetch_and_bring([ON_THE_RACK, again, IN_THE_FRIDGE], [BY_THE_HALLWAY])))
    [step] = [step for step in pane_of(run)["steps"] if step["event"] == "pruned"]
    assert step["caption"] == "What it has seen rules out “on the rack” and “under the rack”."
    assert len(step["edges"]) == 2


def test_a_node_that_gets_no_way_passes_its_failure_up(house):
    pane = pane_of(play(house, AGENT, Script(FIRST, reply())))
    assert pane["steps"][step_of(pane, "regrown")]["caption"].endswith("call 2 finds no other.")
    step = pane["steps"][step_of(pane, "traced")]
    assert (labels_of(pane)[step["origin"]], step["node"]) == ("Bring", 0)
    assert step["caption"].startswith("With no way for “Bring”, the failure travels up to")


def test_a_run_that_waits_shows_what_the_whole_run_shows_up_to_there(rejected):
    second = max(index for index, event in enumerate(rejected.events) if isinstance(event, Answered))
    waits = replace(rejected, events=rejected.events[:second])
    whole, part = pane_of(rejected), pane_of(waits)
    *steps, waiting = part["steps"]
    assert steps == whole["steps"][: len(steps)]
    assert labels_of(part)[waiting["node"]] == "Bring"
    assert part["tree"]["nodes"] == [node for node in whole["tree"]["nodes"] if node["born"] < len(steps)]
    assert part["tree"]["outcomes"] == [each for each in whole["tree"]["outcomes"] if each["step"] < len(steps)]


def test_the_seat_names_the_waiting_question(house):
    outcome = start(house, AGENT, Script(FIRST))
    assert heading(outcome.run, outcome.paused).startswith("Question 2: ")


def test_the_text_has_each_reply_as_an_outline_and_each_pruning(rejected):
    text = result(rejected)
    assert "  - Fetch\n    or on the rack\n" in text
    assert "Pruned by rejection: “on the rack”, under “Fetch”." in text
    assert "Asked again, with no alternative left: Bring\n  or by the hallway\n" in text


@pytest.mark.parametrize("view", [result, pane_of])
def test_pruning_what_was_never_there_is_damage(rejected, view):
    events = [each.model_copy(update={"edge": 99}) if isinstance(each, RuledOut) else each for each in rejected.events]
    with pytest.raises(InputError, match="damaged"):
        view(replace(rejected, events=tuple(events)))


def test_the_leaf_is_lit_in_both_pictures_and_only_the_repaired_part_changes(tab, house):
    first = fetch_and_bring([ON_THE_RACK | {"guess": HOSTILE[:40]}, IN_THE_FRIDGE], [STRAIGHT])
    run = play(house, AGENT, Script(first, AGAIN), break_off=False)
    pane, tree = pane_of(run), tab.locator(".subtasks .tree")
    for size in PHONE, PROJECTOR:
        prepare(tab, size)
        assert tab.evaluate("(json) => inspectRuns(json, {})", payload(run))["faults"] == {}

    mount(tab, run, step=step_of(pane, "traced"))
    expect(tree.locator(".node.doing")).to_have_count(1)
    expect(tab.locator(".map .piece.doing")).to_have_attribute("data-piece", "shoe rack")
    expect(tree.locator(".climb")).to_have_count(2)
    expect(tree.locator(".struck > title")).to_contain_text("was rejected")
    expect(tab.locator(".method [aria-current]")).to_contain_text("Rejected")
    assert tree.locator("img").count() == 0

    def places(step):
        tab.evaluate(f"player.go({step})")
        read = "all => all.map(one => [one.dataset.node, one.firstChild.nextSibling.getBoundingClientRect().y])"
        return dict(tree.locator(".node").evaluate_all(read))

    labels, regrown = labels_of(pane), step_of(pane, "regrown")
    before, after = places(regrown - 1), places(regrown)
    assert "by the hallway" in {labels[int(node)] for node in after.keys() - before.keys()}
    rest = [node for node in before if before[node] <= before[str(pane["steps"][regrown]["node"])]]
    assert len(rest) > 3 and all(after[node] == before[node] for node in rest)

    tree.locator(".struck").first.click()
    expect(tree.locator(".tag")).to_contain_text("was rejected")

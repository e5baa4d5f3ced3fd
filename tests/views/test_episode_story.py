import json
from dataclasses import replace
from functools import cache

import pytest

from htp_core import worlds
from htp_core.commitment.knowledge import connection
from htp_core.commitment.settings import PlaySettings
from htp_core.models.manual import Manual, manual_answer
from htp_core.models.rules import Rules
from htp_core.runs.events.common import RULES
from htp_core.runs.events.episodes import Began, Formalized
from htp_core.runs.kinds import engine, new_header
from htp_core.runs.replay import drive, fork
from htp_core.runs.run import Run
from htp_core.views.episodes.pddl import pddl_version
from htp_core.views.payload import player_data
from htp_core.worlds.coin.problem import Problem, to_tasks
from tests.commitment.playing import figures_of

#  A - B
#      |
#      C - D (coin)
BEND = (connection("A", "B", "east"), connection("B", "C", "south"), connection("C", "D", "east"))
INTO_A_WALL = "(move A B east)\n(move B D east)\n(take coin D)"
PAST_THE_WRONG_DOOR = "(move A B east)\n(move B D south)\n(take coin D)"


def by_hand(*replies, connections=BEND, rooms="ABCD", strategy="aggressive-planner", finish=True):
    """The first answers are the replies, and the rules give the rest."""
    task = to_tasks({"bend": Problem(tuple(rooms), rooms[0], rooms[-1], connections)}, "test", count_exits=False)[0]
    run = Run(new_header(task, PlaySettings(strategy=strategy), RULES), ())
    for reply in replies:
        run = drive(run, engine, Manual(reply=reply)).run
    return drive(run, engine, Rules() if finish else Manual()).run


@cache
def generated(world, strategy, number=10):
    task = worlds.WORLDS[world].generate(0)[number - 1]
    return drive(Run(new_header(task, PlaySettings(strategy=strategy), RULES), ()), engine, Rules()).run


def pane_of(run):
    return json.loads(json.dumps(player_data([run])))["panes"][0]


def clocks_of(*runs):
    data = player_data(runs)
    return {
        clock["name"]: [
            [pane["steps"][step] for pane, step in zip(data["panes"], tick, strict=True)] for tick in clock["ticks"]
        ]
        for clock in data["clocks"]
    }


def test_a_wrong_guess_is_a_ghost_then_a_rejection_then_a_cause():
    pane = pane_of(by_hand(INTO_A_WALL))

    assert [step["event"] for step in pane["steps"][:5]] == ["began", "planned", "acted", "acted", "failed"]
    assert pane["plans"][0]["ghosts"] == [{"name": "D", "cell": [2, 0]}]
    (guess,) = pane["plans"][0]["assumes"]
    assert (guess["text"], guess["settled"], guess["holds"]) == ("D is directly east of B", 2, False)
    setback = pane["setbacks"][0]
    assert (setback["step"], setback["room"], setback["direction"]) == (3, "B", "east")
    assert (setback["verdict"]["step"], setback["verdict"]["cause"]) == (4, "Assumed")
    assert "“Assumed” (a wrong guess)" in pane["steps"][4]["caption"]


def test_a_direction_mismatch_is_marked_on_the_exit_that_was_taken():
    pane = pane_of(by_hand(PAST_THE_WRONG_DOOR))

    marks = [(setback["kind"], setback["room"], setback["direction"]) for setback in pane["setbacks"][:2]]
    assert marks == [("mismatch", "B", "south"), ("rejection", "C", None)]
    assert pane["steps"][3]["caption"] == "Direction mismatch: it goes south for D, but that way leads to C."


def test_a_reply_with_no_plan_shows_on_the_step_of_its_failure():
    step = pane_of(by_hand("I would rather not."))["steps"][1]

    assert (step["event"], step["question"], step["calls"], step["failed"]) == ("failed", 1, 1, 1)


def test_rooms_are_located_when_they_are_seen_and_where_they_really_are():
    pane = pane_of(by_hand(INTO_A_WALL))

    assert {room["name"]: room["seen"] for room in pane["rooms"][:3]} == {"A": 0, "B": 0, "C": 2}
    assert [room["cell"] for room in pane["rooms"]] == [[0, 0], [1, 0], [1, 1], [2, 1]]
    assert [room["cell"] for room in pane["hidden"]["cells"]] == [room["cell"] for room in pane["rooms"]]


def test_unfinished_runs_in_worlds_that_look_alike_have_the_same_pane():
    other = (BEND[0], BEND[1], connection("C", "D", "west"))
    one, two = (pane_of(by_hand(INTO_A_WALL, connections=world, finish=False)) for world in (BEND, other))

    assert one == two
    assert one["hidden"] is None


def test_an_unfinished_household_holds_only_the_first_room():
    run = generated("household", "aggressive-planner")
    began = run.last(Began)
    pane = pane_of(replace(run, events=(began,)))

    assert {piece["room"] for piece in pane["furniture"]} == {began.start}
    assert all(piece["contents"] == [] for piece in pane["furniture"])
    assert all(began.start in (link["start"], link["end"]) for link in pane["links"])
    assert pane["hidden"] is None


def test_the_object_leaves_its_receptacle_and_arrives_at_the_target():
    pane = pane_of(generated("household", "conservative-planner"))

    def holders(step):
        latest = {p["name"]: [items for since, items in p["contents"] if since <= step][-1:] for p in pane["furniture"]}
        return [name for name, items in latest.items() if items and pane["item"] in items[0]]

    taken = next(index for index, step in enumerate(pane["steps"]) if step["holding"])
    assert holders(taken - 1) == [pane["steps"][taken]["at"]]
    assert holders(taken) == []
    assert holders(len(pane["steps"])) == [pane["goal"]]


def test_a_run_with_no_events_opens():
    pane = pane_of(replace(by_hand(), events=()))

    assert pane["steps"][0]["caption"] == "The episode has not begun."


@pytest.mark.parametrize("world", ["coin", "household"])
@pytest.mark.parametrize(
    "strategy", ["aggressive-planner", "conservative-planner", "aggressive-formalizer", "oracle-bfs"]
)
def test_the_counts_end_at_the_papers_and_every_answer_has_a_step(world, strategy):
    run = generated(world, strategy)
    steps, figures = pane_of(run)["steps"], figures_of(run)

    assert (steps[-1]["calls"], steps[-1]["failed"]) == (figures.api_calls, figures.failed_attempts)
    assert {step["question"] for step in steps} - {None} == set(range(1, len(run.questions) + 1))
    assert steps[-1]["event"] == "finished"


def test_a_step_is_told_the_same_whatever_follows():
    run = generated("coin", "aggressive-planner")
    whole = pane_of(run)["steps"]

    for length in range(1, len(run.events)):
        so_far = pane_of(replace(run, events=run.events[:length]))["steps"][:-1]
        assert so_far == whole[: len(so_far)]


def test_pddl_comes_with_its_changes():
    first, second = pane_of(generated("coin", "aggressive-formalizer"))["versions"][:2]

    assert first["changes"] is None
    assert second["changes"]["domain"] == []
    for sign, version in (("-", first), ("+", second)):
        lines = [line[1:] for line in second["changes"]["problem"] if line.startswith(sign)]
        assert lines
        other = second if version is first else first
        assert all(line in version["files"]["problem"] and line not in other["files"]["problem"] for line in lines)


@pytest.mark.parametrize(("clock", "count"), [("action", "actions"), ("call", "calls")])
def test_panes_that_go_on_agree_on_the_clocks_count(clock, count):
    strategies = ("aggressive-planner", "conservative-planner", "aggressive-formalizer")
    ticks = clocks_of(*(generated("coin", strategy) for strategy in strategies))[clock]

    assert all(len({step[count] for step in tick if step["event"] != "finished"}) <= 1 for tick in ticks)
    assert [{step["event"] for step in tick} for tick in (ticks[0], ticks[-1])] == [{"began"}, {"finished"}]


def test_a_baseline_moves_under_the_clock_of_calls():
    ticks = clocks_of(generated("coin", "frontier-bfs"))["call"]

    assert [step["event"] for (step,) in ticks[:3]] == ["began", "planned", "acted"]


@pytest.mark.parametrize("clock", ["action", "call"])
def test_a_fork_keeps_step_with_its_parent_until_they_part(clock):
    parent = by_hand(INTO_A_WALL)
    reply = manual_answer("", "(move B D north)\n(take coin D)", "")
    child = drive(fork(parent, engine, 2, reply, RULES), engine, Rules()).run
    ticks = clocks_of(parent, child)[clock]

    parting = next(index for index, tick in enumerate(ticks) if tick[1]["question"] == 2)
    assert all(one == two for one, two in ticks[:parting])
    assert ticks[parting][0]["question"] == 2
    assert player_data([parent, child])["parting"]["step"] == 5


def test_a_change_to_the_objects_shows_and_a_comment_does_not():
    def version(problem, previous=None):
        return pddl_version(Formalized.model_construct(domain="", problem=problem, solved=True, message=""), previous)

    first = version("(define (:objects a b - room\n north - way) (:init (at a)))")
    second = version("(define (:OBJECTS b c a - room north - way coin) ; (at c)\n (:init (at b)))", first)

    assert second["changes"]["problem"] == ["+(:objects c - room)", "+(:objects coin)", "+(at b)", "-(at a)"]

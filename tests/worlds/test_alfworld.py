"""ALFWorld's readers, rules, menus, PDDL and causes, on a fake engine."""

import gzip
import json
import re
from pathlib import Path

import pytest

from htp_core.commitment.strategies import STRATEGIES
from htp_core.errors import InputError
from htp_core.experiments.tasks import world_tasks
from htp_core.importers.episodes import EpisodeBuilder
from htp_core.importers.importer import Given, Log
from htp_core.models.manual import Manual
from htp_core.runs.events.episodes import Acted, AttemptFailed, Began, Formalized, Planned
from htp_core.views.payload import story_of
from htp_core.worlds import WORLDS
from tests.commitment.playing import Script, figures_of, play, start
from tests.worlds.fakes import GOALS, KITCHEN, fake_engines, game, write_game

__all__ = ["fake_engines"]
pytestmark = pytest.mark.usefixtures("fake_engines")

PLANNERS = [name for name, strategy in STRATEGIES.items() if strategy.method == "planner"]


@pytest.mark.parametrize(
    ("written", "exact"),
    [
        ("Go to the Counter Top 1.", "go to countertop 1"),
        ("(goto-location cabinet_2)", "go to cabinet 2"),
        ("walk to the fridge", "go to fridge 1"),
        ("pick up the hot mug1 from cabinet-2", "take mug 1 from cabinet 2"),
        ("move mug 1 to shelf 1", "put mug 1 in/on shelf 1"),
        ("Place mug 1 on the shelf 1", "put mug 1 in/on shelf 1"),
        ("clean mug 1 using sinkbasin 1", "clean mug 1 with sinkbasin 1"),
        ("turn on desk lamp 1", "use desklamp 1"),
        ("look at shelf 1", "examine shelf 1"),
        ("look around", "look"),
        ("go to cabinet", None),
        ("take mug from shelf 1", None),
        ("turn off desklamp 1", None),
        ("go to shelf 1 and take mug 1", None),
        ("Open it and see step 2", None),
        ("", None),
    ],
)
def test_a_loose_action_is_read_into_the_exact_command(tmp_path, written, exact):
    action = WORLDS["alfworld"].briefing(game(tmp_path, placing="put").public()).read(written)
    assert (action.text if action.verb else None) == exact


@pytest.mark.parametrize(("goal", "placing"), list(zip(GOALS, ["move", "put"] * 6, strict=True)))
def test_rules_win_each_goal_and_the_conservative_ones_are_never_refused(tmp_path, goal, placing):
    task = game(tmp_path, goal, placing)
    runs = {name: play(task, name) for name in [*PLANNERS, "frontier-bfs", "oracle-bfs"]}
    assert [name for name, run in runs.items() if not run.success] == []
    for name in "conservative-planner", "guided-planner", "frontier-bfs", "oracle-bfs":
        assert runs[name].all(AttemptFailed) == []
    assert {failure.cause for run in runs.values() for failure in run.all(AttemptFailed)} <= {"Assumed", None}
    assert figures_of(runs["oracle-bfs"]).steps == min(figures_of(run).steps for run in runs.values())


def test_the_rules_tell_the_games_own_command_for_placing(tmp_path):
    old, new = (
        play(game(tmp_path, placing=each), "aggressive-planner").questions[0].prompt for each in ("put", "move")
    )
    assert "put OBJECT in/on RECEPTACLE" in old and "move OBJECT" not in old
    assert "move OBJECT to RECEPTACLE" in new and "put OBJECT" not in new


def test_the_true_room_is_recorded_and_no_agent_is_told_it(tmp_path):
    moved = KITCHEN | {"cabinet 2": {"holds": ["egg 1"]}, "fridge 1": {"opens": True, "holds": ["mug 2"]}}
    tasks = [game(tmp_path, room=room) for room in (KITCHEN, moved)]
    assert tasks[0].public() == tasks[1].public()
    for strategy in PLANNERS:
        first, second = (start(task, strategy, Manual()) for task in tasks)
        assert first.paused.prompt == second.paused.prompt
        assert first.paused.question.by_rules() == second.paused.question.by_rules()
        assert first.paused.question.menu().options([]) == second.paused.question.menu().options([])
    assert {each.name: each.contents for each in first.run.last(Began).receptacles}["cabinet 2"] == ("mug 2",)


def test_rules_take_over_with_the_wrong_thing_in_hand(tmp_path):
    class ThenRules(Script):
        def answer(self, question, prompt):
            return super().answer(question, prompt) or Script(question.by_rules()).answer(question, prompt)

    run = play(game(tmp_path), "conservative-planner", ThenRules("go to countertop 1\ntake apple 1 from countertop 1"))
    assert (run.success, run.all(AttemptFailed)) == (True, [])


def test_a_goal_that_rules_cannot_read_needs_a_model(tmp_path):
    task = game(tmp_path, "tidy up a little")
    for strategy in "conservative-planner", "frontier-bfs":
        with pytest.raises(InputError, match=r"six types of task, and not .*tidy up"):
            play(task, strategy)
    reply = "1. Go to the counter top\n2. Pick up mug 1 from countertop 1\n3. go to shelf 1\n4. Put mug 1 on shelf 1"
    assert play(task, "aggressive-planner", Script(reply)).success


def test_each_action_that_a_formalizer_is_offered_reaches_the_engine_as_itself(tmp_path):
    pddl = WORLDS["alfworld"].briefing(game(tmp_path).public()).pddl
    heads = re.findall(r"^\(.*?\)", pddl.action_heads, re.MULTILINE)
    sent = [pddl.read(head.replace("?receptacle", "fridge_1").replace("?object", "egg_1")).text for head in heads]
    assert sent == [
        *("go to fridge 1", "look", "examine fridge 1", "open fridge 1", "take egg 1 from fridge 1"),
        "move egg 1 to fridge 1",
        *(f"{verb} egg 1 with fridge 1" for verb in ("heat", "cool", "clean")),
        "use egg 1",
    ]


@pytest.mark.parametrize("goal", ["put a cool apple in countertop", "look at egg under the desklamp"])
def test_a_formalizer_by_rules_wins_through_the_solver(tmp_path, goal):
    run = play(game(tmp_path, goal), "hybrid-fixed-formalizer", switch_after=1)
    assert run.success
    assert all(version.solved for version in run.all(Formalized))


def test_a_plan_can_be_clicked_out_and_guesses_are_marked(tmp_path):
    task = game(tmp_path, "put a hot egg in fridge")
    menu, picks = start(task, "aggressive-planner", Manual()).paused.question.menu(), []
    for wanted in "go to fridge", "open", "take egg 1", "go to microwave", "heat", "go to fridge", "move":
        picks.append(next(option for option in menu.options(picks) if option.startswith(wanted)))
    assert picks[:3] == ["go to fridge 1 (known)", "open fridge 1 (a guess)", "take egg 1 from fridge 1 (a guess)"]
    assert menu.options(picks) == []
    assert play(task, "aggressive-planner", Script(menu.reply(picks))).success
    careful = start(task, "conservative-planner", Manual()).paused.question.menu()
    assert careful.options(picks[:1]) == ["look (known)"]
    assert "go to microwave 1 (a guess)" in menu.options(picks[:1])


def test_the_caption_counts_as_a_guess_what_the_menu_calls_one(tmp_path):
    run = play(game(tmp_path), "hybrid-free-planner", Script("go to fridge 1; go to microwave 1"))
    assert run.all(Planned)[0].stance == "aggressive"
    assert story_of(run).steps[1].caption == "Call 1 plans 2 actions to a subgoal, resting on 1 guess."


def test_the_caption_says_why_pddl_gave_no_plan(tmp_path):
    run = play(
        game(tmp_path), "conservative-formalizer", Script("(define (domain d)) (define (problem p) (:domain d))")
    )
    assert f"no plan in it: “{run.all(Formalized)[0].message[:20]}" in story_of(run).steps[1].caption


AT_WALL, WITH_MUG = "go to cabinet 1", "go to countertop 1; take mug 1 from countertop 1"


@pytest.mark.parametrize(
    ("plans", "cause", "words"),
    [
        (["open fridge 1"], "Location", "in the middle of the room"),
        ([AT_WALL, "open fridge 1"], "Location", "stood at cabinet 1"),
        ([AT_WALL, AT_WALL], "Location", "already there"),
        ([AT_WALL, "go to cabinet 2"], None, "shares a spot"),
        ([f"{AT_WALL}; look; go to cabinet 2"], None, "shares a spot"),
        ([f"{AT_WALL}; look", "go to cabinet 2"], "Location", "had been shown"),
        ([AT_WALL, "go to cabinet 2", "take mug 2 from cabinet 2"], "Assumed", "was not closed, and held mug 2"),
        (["go to sofa 1"], "Known", "no sofa 1"),
        (["go to shelf 1; open shelf 1"], "Assumed", "unseen shelf 1 opens"),
        (["go to shelf 1", "open shelf 1"], "Known", "does not open"),
        (["go to fridge 1; take egg 1 from fridge 1"], "Assumed", "closed"),
        (["go to fridge 1", "take egg 1 from fridge 1"], "Known", "closed"),
        (["go to shelf 1; take mug 1 from shelf 1"], "Assumed", "guessed"),
        (["go to shelf 1", "take mug 1 from shelf 1"], "Known", "not there"),
        (["go to shelf 1", "take desklamp 1 from shelf 1"], None, "no observation tells"),
        ([WITH_MUG, "take apple 1 from countertop 1"], "Known", "already holding"),
        ([WITH_MUG, "heat mug 1 with countertop 1"], "Known", "only a microwave"),
        (["go to shelf 1", "go to fridge 1; use desklamp 1"], "Location", "was at shelf 1"),
        (['["dance"]'], "PDDL", "not one of"),
    ],
)
def test_a_refusal_is_blamed_only_on_what_the_agent_could_know(tmp_path, plans, cause, words):
    failure = play(game(tmp_path), "hybrid-free-planner", Script(*plans)).last(AttemptFailed)
    assert failure.cause == cause
    assert words in failure.reason


@pytest.mark.parametrize(
    ("arrival", "sent", "cause", "words"),
    [
        ("You arrive at loc 3.", "move mug 1 to shelf 1", "PDDL", "only “put mug 1 in/on shelf 1”"),
        ("You arrive at shelf 1.", "put mug 1 in/on shelf 1", "PDDL", "only “move mug 1 to shelf 1”"),
        ("", "put mug 1 on shelf 1", "PDDL", "worded wrongly"),
        ("", "put mug 1 in/on shelf 1", None, "words placing in the other way"),
        ("", "Go to bed 1", "PDDL", "only “go to bed 1”"),
        ("", "1 2 3 \ud800 to", "PDDL", "not one of"),
    ],
)
def test_a_logs_action_is_judged_as_it_was_sent(arrival, sent, cause, words):
    opening = "Looking quickly around you, you see a bed 1, and a shelf 1.\nYour task is to: put a mug in bed."
    episode = EpisodeBuilder(Log(Path("log.json"), "", Given(), "react"), "1", opening)
    episode.act("go to shelf 1", f"{arrival} On the shelf 1, you see a mug 1.")
    episode.act("take mug 1 from shelf 1", "You pick up the mug 1 from the shelf 1.")
    episode.act(sent, "Nothing happens.")
    assert episode.events[-1].cause == cause
    assert words in episode.events[-1].reason


def test_looking_too_long_is_wandering(tmp_path):
    run = play(game(tmp_path), "conservative-planner", Script(AT_WALL, *["look"] * 50))
    assert "wandered" in run.finished.reason
    assert len(run.all(Acted)) == 30


def test_a_game_is_the_same_task_from_any_level_and_bad_ones_are_left_out(tmp_path):
    file = write_game(tmp_path, name="sound")
    write_game(tmp_path, name="unsolvable", solvable=False)
    write_game(tmp_path, name="pick_and_place_with_movable_recep")
    write_game(tmp_path, name="cut").write_text('{"grammar": ')
    write_game(tmp_path, name="wordless", grammar="")
    remarks = []
    [task] = world_tasks("alfworld", tmp_path, (), None, 0, remarks.append)
    assert (task.id, task.source, task.difficulty) == ("sound/trial_1", "split", "place")
    assert task.data["receptacles"] == list(KITCHEN)
    assert [("cut/trial_1" in each, "has no task" in each) for each in remarks] == [(True, False), (False, True)]
    packed = file.with_name("game.tw-pddl.gz")
    packed.write_bytes(gzip.compress(file.read_bytes()))
    assert [WORLDS["alfworld"].load(path) for path in (file, packed)] == [[task], [task]]
    assert len({each.id for each in WORLDS["alfworld"].load(file.parent)}) == 2


def test_what_holds_no_game_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"no file named game\.tw-pddl"):
        WORLDS["alfworld"].load(tmp_path)
    (tmp_path / "traj_data.json").write_text(json.dumps({"task_type": "x"}))
    with pytest.raises(InputError, match="not an ALFWorld game"):
        WORLDS["alfworld"].load(tmp_path / "traj_data.json")
    with pytest.raises(InputError, match="not solvable"):
        WORLDS["alfworld"].load(write_game(tmp_path, solvable=False))

"""The coin game's readers, rules, menus, PDDL and causes, on a fake engine."""

import pytest

from htp_core.commitment.strategies import STRATEGIES
from htp_core.models.manual import Manual
from htp_core.runs.events.episodes import AttemptFailed, Began, Planned
from htp_core.views.payload import story_of
from htp_core.worlds import WORLDS
from tests.commitment.playing import Script, play, start
from tests.worlds.fakes import fake_engines

__all__ = ["fake_engines"]
pytestmark = pytest.mark.usefixtures("fake_engines")

GAMES = WORLDS["textworld-coin"].generate(0)
BRIEFING = WORLDS["textworld-coin"].briefing(GAMES[0].public())
PLANNERS = [name for name, strategy in STRATEGIES.items() if strategy.method == "planner"]


@pytest.mark.parametrize(
    ("written", "exact"),
    [
        ("Go North.", "move north"),
        ("move west to the living room", "move west"),
        ("open the patio door to the south", "open door to south"),
        ("Open east door", "open door to east"),
        ("pick up the coin", "take coin"),
        ("move north and take coin", None),
        ("open door", None),
        ("", None),
    ],
)
def test_a_loose_action_is_read_into_the_exact_command(written, exact):
    action = BRIEFING.read(written)
    assert (action.text if action.verb else None) == exact


def test_a_solvers_name_for_a_room_is_not_taken_for_its_direction():
    assert BRIEFING.pddl.read("(open-door north_room behind_west east)").text == "open door to east"


def test_a_seed_has_a_hundred_games_of_its_own():
    seeds = [task.hidden["seed"] for seed in (0, 1, 2**32 - 1) for task in WORLDS["textworld-coin"].generate(seed)]
    assert seeds[:200] == list(range(200))
    assert len(set(seeds)) == 300
    assert max(seeds) < 2**31


@pytest.mark.parametrize("task", GAMES[:5], ids=range(5))
def test_rules_find_the_coin_and_the_oracle_takes_a_shortest_way(task):
    runs = {name: play(task, name) for name in [*PLANNERS, "frontier-bfs", "oracle-bfs"]}
    assert [name for name, run in runs.items() if not run.success] == []
    assert runs["conservative-planner"].all(AttemptFailed) == []
    assert {failure.cause for run in runs.values() for failure in run.all(AttemptFailed)} <= {"Assumed"}
    assert len(runs["oracle-bfs"].last(Planned).path) - 1 == runs["oracle-bfs"].last(Began).path_length


def test_the_true_map_is_recorded_and_no_agent_is_told_it():
    first, second = (start(task, "hybrid-free-planner", Manual()) for task in GAMES[:2])
    began = first.run.last(Began)
    assert (len(began.rooms), len(began.connections), began.item_room, began.attempt_limit) == (5, 5, "box room", 6)
    assert first.paused.prompt == second.paused.prompt
    assert first.paused.question.by_rules() == second.paused.question.by_rules()
    assert "pantry" not in first.paused.prompt


def test_a_formalizer_by_rules_wins_through_the_solver():
    run = play(GAMES[2], "hybrid-fixed-formalizer", switch_after=1)
    assert (run.success, [failure.cause for failure in run.all(AttemptFailed)]) == (True, ["Assumed"])


def test_a_plan_can_be_clicked_out_through_doors():
    careful = start(GAMES[0], "conservative-planner", Manual()).paused.question.menu()
    assert careful.options([]) == ["open door to north (known)", "open door to east (known)"]
    assert careful.targets([])["kitchen east"] == "open door to east (known)"
    menu, picks = start(GAMES[0], "aggressive-planner", Manual()).paused.question.menu(), []
    for wanted in *["open door to east", "move east"] * 2, "take coin":
        picks.append(next(option for option in menu.options(picks) if option.startswith(wanted)))
    assert ["a guess" in pick for pick in picks] == [False, False, True, False, True]
    assert play(GAMES[0], "aggressive-planner", Script(menu.reply(picks))).success


IN_HALL = "open door to east; move east"


def test_a_plan_is_drawn_through_rooms_that_have_no_name_yet():
    run = play(GAMES[0], "aggressive-planner", Script(f"{IN_HALL}; open door to east; move east; take coin"))
    [plan] = story_of(run).scene["plans"]
    (x, y), moves = plan["moves"][0]["start"], plan["moves"]
    assert [(move["end"], move["assumed"]) for move in moves] == [([x + 1, y], False), ([x + 2, y], True)]
    assert plan["guess"] == [x + 2, y]


def test_a_plan_into_a_room_with_no_name_is_not_said_to_stay():
    run = play(GAMES[0], "conservative-planner", Script(IN_HALL))
    assert "actions to a subgoal" in story_of(run).steps[1].caption


@pytest.mark.parametrize("actions", ["move west", "open door to west; move west"])
def test_no_plan_is_drawn_through_a_wall_that_has_been_seen(actions):
    assert story_of(play(GAMES[0], "aggressive-planner", Script(actions))).scene["plans"][0]["moves"] == []


@pytest.mark.parametrize(
    ("plans", "cause", "words"),
    [
        (["move west"], "Known", "wall to the west"),
        (["move east"], "Known", "was closed"),
        (["take coin"], "Known", "not in the kitchen"),
        ([f"{IN_HALL}; move south"], "Assumed", "wall to the south"),
        ([f"{IN_HALL}; take coin"], "Assumed", "not in the hall"),
        ([IN_HALL, "open door to north"], "Known", "no door"),
        ([IN_HALL, "open door to west"], "Known", "already open"),
        (['["search the fridge"]'], "PDDL", "not one of"),
    ],
)
def test_a_refusal_is_blamed_only_on_what_the_agent_could_know(plans, cause, words):
    failure = play(GAMES[0], "hybrid-free-planner", Script(*plans)).last(AttemptFailed)
    assert failure.cause == cause
    assert words in failure.reason

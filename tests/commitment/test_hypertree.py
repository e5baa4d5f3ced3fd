"""The agent that holds its guesses in a hypertree."""

import json
from dataclasses import replace

import pytest

from htp_core.commitment.hypertree.menu import LATER, NO_WAY, OR_ELSE
from htp_core.commitment.hypertree.replies import read_ways
from htp_core.experiments.audit import audit
from htp_core.models.manual import Manual
from htp_core.models.rules import Rules
from htp_core.runs import Unreadable, engine
from htp_core.runs.events.common import Answered, Asked
from htp_core.runs.events.episodes import Acted, AttemptFailed, Planned
from htp_core.runs.events.guesses import Divided, Pursued, RuledOut
from htp_core.runs.replay import drive
from htp_core.views.seat import heading
from htp_core.worlds import WORLDS
from tests.commitment.playing import HOUSE, SIMULATED, Script, figures_of, load, play, start

AGENT = "hypertree-planner"


def way(*parts, guess=""):
    """Of parts, or of actions alone."""
    return {"guess": guess, "actions" if isinstance(parts[0], str) else "parts": parts}


def task(label, *ways):
    return {"task": label, "ways": ways}


def reply(*ways):
    return json.dumps({"ways": ways})


ON_THE_RACK = way("go to shoe rack", "take apple from shoe rack", guess="on the rack")
IN_THE_FRIDGE = way("go to kitchen", "go to fridge", "open fridge", "take apple from fridge", guess="in the fridge")
BY_THE_HALLWAY = way("go to hallway", "go to living room", "go to coffee table", "move apple to coffee table")
STRAIGHT = way("go to living room", "go to coffee table", "move apple to coffee table", guess="next door")


def fetch_and_bring(fetching, bringing):
    return reply(way(task("Fetch", *fetching), task("Bring", *bringing)))


def actions(run):
    return [acted.action for acted in run.all(Acted)]


def labels_asked(run):
    labels = {part.id: part.label for each in run.all(Divided) for w in each.ways for part in w.children}
    return [labels.get(asked.focus["node"], "the goal") for asked in run.questions]


@pytest.fixture(scope="module", params=SIMULATED)
def by_rules(request):
    return [play(each, AGENT) for each in WORLDS[request.param].generate(1000)[:25]]


def test_an_observation_prunes_a_guess_and_the_next_costs_no_call(house):
    run = play(house, AGENT, Script(fetch_and_bring([ON_THE_RACK, IN_THE_FRIDGE], [STRAIGHT, BY_THE_HALLWAY])))
    assert actions(run) == ["go to shoe rack", *IN_THE_FRIDGE["actions"], *BY_THE_HALLWAY["actions"]]
    figures = figures_of(run)
    assert (run.success, figures.api_calls, figures.failed_attempts, figures.attempts) == (True, 1, 0, 1)
    assert [plan.question for plan in run.all(Planned)] == ["round-1", None, None]
    assert [(each.by, each.why) for each in run.all(RuledOut)] == [
        ("observation", "It needs that apple is in shoe rack, and that is not so."),
        ("observation", "It needs that living room is next to kitchen, and that is not so."),
    ]


def test_without_breaking_off_the_same_tree_runs_into_rejections(house):
    script = Script(fetch_and_bring([ON_THE_RACK, IN_THE_FRIDGE], [STRAIGHT, BY_THE_HALLWAY]))
    run = play(house, AGENT, script, break_off=False)
    assert (run.success, run.api_calls) == (True, 1)
    assert [failure.cause for failure in run.all(AttemptFailed)] == ["Assumed", "Assumed"]


def test_an_observation_prunes_a_way_whose_turn_has_not_come(house):
    walk_by = way("go to shoe rack", *IN_THE_FRIDGE["actions"])
    run = play(house, AGENT, Script(fetch_and_bring([walk_by, ON_THE_RACK], [BY_THE_HALLWAY])))
    (pruned,) = run.all(RuledOut)
    assert run.events[run.events.index(pruned) - 1].action == "go to shoe rack"
    assert (run.success, len(run.all(Planned))) == (True, 1)


def test_only_the_node_that_ran_out_is_asked_again_and_the_rest_stays(house):
    run = play(house, AGENT, Script(fetch_and_bring([ON_THE_RACK], [BY_THE_HALLWAY]), reply(IN_THE_FRIDGE)))
    assert (run.success, labels_asked(run)) == (True, ["the goal", "Fetch"])
    first, second = run.all(Divided)
    assert "apple is in shoe rack" in second.why and second.why in run.questions[1].prompt
    assert first.ways[-1].edge in run.last(Pursued).edges
    assert actions(run)[-4:] == list(BY_THE_HALLWAY["actions"])


def test_a_rejection_prunes_the_nearest_way_and_what_is_done_is_not_redone(house):
    opens_a_table = way("go to hallway", "go to living room", "go to coffee table", "open coffee table")
    script = Script(fetch_and_bring([IN_THE_FRIDGE], [opens_a_table]), reply(way("move apple to coffee table")))
    run = play(house, AGENT, script)
    (pruned,) = run.all(RuledOut)
    assert (pruned.by, pruned.edge) == ("rejection", run.all(Divided)[0].ways[-1].edge)
    assert run.events[run.events.index(pruned) - 1].cause == "Assumed"
    assert (run.success, labels_asked(run), figures_of(run).attempts) == (True, ["the goal", "Bring"], 2)
    assert actions(run).count("take apple from fridge") == 1
    assert "Fetch [DONE]" in run.questions[1].prompt


def test_a_way_that_cannot_start_is_ruled_out_and_not_mended(house):
    from_elsewhere = way("go to fridge", "open fridge", "take apple from fridge")
    outcome = start(house, AGENT, Script(fetch_and_bring([ON_THE_RACK, from_elsewhere], [])))
    assert actions(outcome.run) == ["go to shoe rack"]
    assert "fridge is in hallway" in outcome.run.last(RuledOut).why
    assert outcome.paused.question.kind == "reopen"


def test_an_object_may_be_taken_from_where_an_earlier_part_puts_it(house):
    park = way("go to hallway", "go to shoe rack", "move apple to shoe rack")
    again = way("take apple from shoe rack", *STRAIGHT["actions"])
    run = play(house, AGENT, Script(reply(way(task("Fetch", IN_THE_FRIDGE), task("Park", park), task("Bring", again)))))
    assert (run.success, run.all(RuledOut)) == (True, [])


def test_an_empty_answer_passes_the_failure_up(house):
    unknown = way(task("Find a fruit bowl"), guess="in a bowl")
    run = play(house, AGENT, Script(fetch_and_bring([unknown, IN_THE_FRIDGE], [BY_THE_HALLWAY]), reply()))
    (pruned,) = run.all(RuledOut)
    assert pruned.given_up == run.questions[1].focus["node"]
    assert (run.success, run.api_calls, run.all(AttemptFailed)) == (True, 2, [])


def test_a_tree_that_is_done_short_of_the_goal_reopens_the_goal(house):
    run = play(house, AGENT, Script(reply(IN_THE_FRIDGE), reply(BY_THE_HALLWAY)))
    assert (run.success, labels_asked(run), run.all(AttemptFailed)) == (True, ["the goal"] * 2, [])


@pytest.mark.parametrize(
    ("replies", "calls", "ending"),
    [
        (["I give up."], 20, "limit of 20 attempts"),
        ([reply()], 20, "limit of 20 attempts"),
        ([reply(way("fly away"))], 20, "limit of 20 attempts"),
        ([reply(way(task("Later"))), reply()], 80, "limit of 20 attempts"),
        ([reply(way("look"))], 18, "wandered: 18 plans"),
    ],
)
def test_it_has_the_limits_of_every_planner(house, replies, calls, ending):
    run = play(house, AGENT, Script(*replies * 100))
    assert (run.success, run.api_calls) == (False, calls)
    assert ending in run.finished.reason


def test_an_unreadable_reply_is_a_failed_attempt_and_its_author_is_told_why(house):
    whole = fetch_and_bring([IN_THE_FRIDGE], [BY_THE_HALLWAY])
    run = play(house, AGENT, Script(whole[:-30], whole))
    assert [failure.cause for failure in run.all(AttemptFailed)] == ["PDDL"]
    assert "Your last reply could not be read." in run.questions[1].prompt
    assert (run.success, run.api_calls) == (True, 2)


def read(house, text, levels=6):
    return read_ways(text, WORLDS["household"].briefing(house.public()).read, levels)


@pytest.mark.parametrize(
    "sloppy",
    [
        'Sure!\n```json\n{"Ways": [{"Actions": ["1. Go to the Kitchen", "go to fridge"],},]}\n```',
        '{"goal": "x", "alternatives": [{"subtasks": [{"name": "A", "plan": "go to kitchen\\ngo to fridge"}]}]}',
        '{"ways": [{"parts": [{"task": "A" "actions": ["go to kitchen", "go to fridge"]}]}]}',
        "{'ways': {'steps': ['go to kitchen', 'go to fridge']}}",
        '[{"guess": null, "actions": "go to kitchen, then go to fridge"}]',
        '{"actions": ["go to kitchen", "go to fridge"]}',
        '{"ways": [["go to kitchen", "go to fridge"]]}',
        '["go to kitchen", "go to fridge"]',
    ],
)
def test_a_sloppy_reply_is_read(house, sloppy):
    (only,) = read(house, sloppy)
    assert [[action.text for action in part.actions] for part in only.parts] == [["go to kitchen", "go to fridge"]]


def nested(levels):
    return way(task("Deeper", nested(levels - 1))) if levels > 1 else way("look")


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("go to kitchen", "no JSON object"),
        (fetch_and_bring([IN_THE_FRIDGE], [STRAIGHT])[:-3], "not closed"),
        ('{"ways": 3}', "wrong shape"),
        ('{"ways": [{"guess": "here"}]}', "neither"),
        (reply(way(task("Both", STRAIGHT) | {"actions": ["look"]})), "both actions and ways"),
        (reply(nested(7)), "too deep"),
        (reply(way(*[task("One")] * 9)), "9 parts"),
        (reply(way(*[task("Three", *[STRAIGHT] * 3)] * 6)), "19 ways"),
        (reply(*[way(*["look"] * 100)] * 3), "300 actions"),
    ],
    ids=lambda value: value[:20],
)
def test_a_reply_that_cannot_be_used_says_why(house, text, problem):
    with pytest.raises(Unreadable, match=problem):
        read(house, text)


def test_only_three_ways_of_a_node_are_read(house):
    assert len(read(house, reply(*[STRAIGHT] * 5))) == 3
    assert len(read(house, reply(nested(6)))) == 1


def test_the_example_in_the_prompt_can_be_read_and_is_of_another_house(house):
    example = start(house, AGENT, Manual()).paused.prompt.rpartition("```json")[2]
    leaves = [part for each in read(house, example)[0].parts[0].ways for part in each.parts if part.actions]
    assert leaves and not any(action.verb for leaf in leaves for action in leaf.actions)


def test_it_is_told_what_the_other_planners_are_and_nothing_hidden(house, coin, tmp_path):
    for problem in house, coin:
        own, other = (start(problem, name, Manual()).paused.prompt for name in (AGENT, "aggressive-planner"))
        assert other[other.index("# Rules") : other.index("# How far to plan")] in own
    rack, fridge, table = HOUSE["receptacles"]
    moved = HOUSE | {"receptacles": [rack | {"contents": ["apple", "boots"]}, fridge | {"contents": ["egg"]}, table]}
    first, second = (start(each, AGENT, Manual()).paused for each in (house, load(tmp_path, "household", moved)))
    assert (first.prompt, first.question.by_rules()) == (second.prompt, second.question.by_rules())


def test_under_rules_no_node_is_asked_while_it_has_a_way(by_rules):
    reopened = 0
    for run in by_rules:
        left = {}
        for event in run.events:
            if isinstance(event, Asked):
                assert event.focus["node"] not in left.values()
                reopened += event.kind == "reopen"
            elif isinstance(event, Divided):
                left |= {each.edge: each.node for each in event.ways}
            elif isinstance(event, RuledOut):
                del left[event.edge]
            elif isinstance(event, Pursued):
                assert all(edge == min(e for e in left if left[e] == left[edge]) for edge in event.edges)
        assert (run.success, run.api_calls) == (True, len(run.all(Divided)))
    assert reopened


def test_rules_begin_as_the_aggressive_planners_do(by_rules):
    for run in by_rules:
        assert run.all(Planned)[0].actions == play(run.header.task, "aggressive-planner").all(Planned)[0].actions


def test_a_run_goes_on_from_any_point_as_it_did(by_rules):
    run = max(by_rules, key=lambda run: run.api_calls)
    for cut in range(len(run.events) + 1):
        again = drive(replace(run, events=run.events[:cut]), engine, Rules()).run
        assert [e for e in again.events if not isinstance(e, Answered)] == [
            e for e in run.events if not isinstance(e, Answered)
        ]


def test_the_audit_finds_a_run_honest_until_its_tree_is_edited(house):
    run = play(house, AGENT, Script(fetch_and_bring([ON_THE_RACK], [BY_THE_HALLWAY]), reply(IN_THE_FRIDGE)))
    assert audit(run).check == "honest"
    last = run.last(Answered)
    edited = [e.model_copy(update={"reply": reply(ON_THE_RACK)}) if e is last else e for e in run.events]
    assert audit(replace(run, events=tuple(edited))).check == "altered"


def test_rules_take_over_a_tree_that_someone_else_began(house):
    begun = start(house, AGENT, Script(fetch_and_bring([ON_THE_RACK], []))).run
    assert drive(begun, engine, Rules()).run.success


def test_alternatives_can_be_clicked_out(house):
    menu, picks = start(house, AGENT, Manual()).paused.question.menu(), []
    assert not {OR_ELSE, LATER, NO_WAY} & set(menu.options(picks))
    for wanted in (*ON_THE_RACK["actions"], OR_ELSE, *IN_THE_FRIDGE["actions"], LATER):
        picks.append(next(option for option in menu.options(picks) if option.startswith(wanted)))
    assert menu.options(picks) == []
    outcome = start(house, AGENT, Script(menu.reply(picks)))
    assert (outcome.run.last(Acted).holding, outcome.run.all(AttemptFailed)) == ("apple", [])
    assert "“The rest”" in heading(outcome.run, outcome.paused)
    assert json.loads(outcome.paused.question.menu().reply([NO_WAY])) == {"ways": []}

"""What plainly means the same is read, nothing is repaired, and an unreadable reply costs only its own hyperchain."""

import json

import pytest

from htp_core.runs import Unreadable
from htp_core.runs.events.planning import Decided, Expanded, Solved
from htp_core.runs.session import TRIES
from htp_core.views.hypertree.story import planning_story
from tests.methods.support import Scripted, branches, generated, run_task, run_toy, toy_answerer

BLOCKS, TRIP = generated("blocksworld", size=3), generated("trip", size=3)
DINNER = "[Plan] -> [make {{Dish}}][wash {{Pot}}]\n[make {{Dish}}] -> [heat {{Way}}]\n[wash {{Pot}}] -> [dry {{Way}}]"


def question(task, kind, at=0, **chosen):
    asked = []
    run_task(task, Scripted(**{kind: asked.append}), **chosen)
    return asked[at]


def children(task, reply, at=0):
    return [each.children for each in question(task, "expand", at).parse(reply).alternatives]


@pytest.mark.parametrize("domain", ["blocksworld", "mystery", "trip", "travel"])
def test_rules_are_put_in_plain_words_with_an_example_from_another_task(domain):
    for asked in run_task(generated(domain)).questions:
        assert "{{" not in asked.prompt and "(divided)" not in asked.prompt
        assert asked.kind != "expand" or ("ANOTHER task" in asked.prompt and "without brackets" in asked.prompt)


@pytest.mark.parametrize(
    "labels",
    [
        ["7-9"],
        ["Days 7\u20139"],
        ["day 7 through day 9"],
        ["Rome: 7 to 9 (3 days)"],
        ["day 7", "day 8", "day 9"],
        [7, 8, 9],
    ],
)
def test_a_range_of_days_may_be_written_in_any_plain_way(labels):
    assert children(TRIP, branches(labels), at=2) == [("day 7 to 9",)]


def test_a_misplaced_bracket_loses_no_branch():
    reply = """{"branches": [{"children": ["day 4 to day 7", "confidence": 0.9], "why": "soon"},
        {"children": ["day 5 to day 8"], "confidence": 0.75, "why": "later"}]}"""
    read = question(TRIP, "expand", 2).parse(reply).alternatives
    assert [(each.children, each.confidence) for each in read] == [
        (("day 4 to day 7",), 0.9),
        (("day 5 to day 8",), 0.75),
    ]


@pytest.mark.parametrize("labels", [["9-7"], ["day 7", "day 9"], ["1-3", "4-6"], ["soon"]])
def test_what_is_no_single_range_is_not_made_into_one(labels):
    with pytest.raises(Unreadable):
        children(TRIP, branches(labels), at=2)


@pytest.mark.parametrize(
    "reply",
    [
        branches(["red on blue", "orange on table"]),
        branches(["The red block is on top of the blue block.", "put {{orange}} on the table"]),
        '{"children": ["red on top of blue", "orange on the table"]}',
        '[{"children": [{"label": "red on top of blue"}, {"label": "orange on the table"}], "confidence": "high"}]',
        "{branches: [{'children': ['red on top of blue', 'orange on the table']}]}",
    ],
)
def test_subgoals_may_be_written_in_any_plain_way(reply):
    assert children(BLOCKS, reply) == [("red on top of blue", "orange on the table")]


@pytest.mark.parametrize(
    "reply", [branches(["pick up red"]), branches(["green on top of red"]), branches(["red on the table"])[:-3]]
)
def test_an_action_a_strange_block_and_an_unfinished_reply_stay_unreadable(reply):
    with pytest.raises(Unreadable):
        children(BLOCKS, reply)


def test_one_unreadable_branch_is_left_out_and_the_player_says_so():
    run = run_task(BLOCKS, Scripted(expand=branches(["pick up red"], ["red on the table"])))
    first = run.all(Expanded)[0]
    assert len(first.branches) == 1 and "pick up red" in first.unreadable and run.plan
    assert any("could not be read" in step.caption for step in planning_story(run).steps)


@pytest.mark.parametrize("kind", ["select", "expand"])
def test_no_readable_reply_ends_only_its_own_hyperchain(kind):
    def expand(asked):
        if "[Plan]" in asked.title:
            return branches(["make soup", "wash pot"], ["make stew", "wash pan"])
        return (
            "Hm."
            if kind == "expand" and "soup" in asked.prompt
            else branches(["heat it" if "make" in asked.title else "dry it"])
        )

    run = run_toy(
        DINNER, toy_answerer(expand=expand, select=lambda q: "Hm." if kind == "select" and "soup" in q.prompt else "1")
    )
    [ended] = [event for event in run.all(Expanded) if not event.branches]
    assert f"in {TRIES} tries" in ended.unreadable and run.last(Decided).among == 1 and run.plan
    story = planning_story(run)
    assert list(story.faults) == ["unreadable"] and "ends here" in story.steps[story.faults["unreadable"]].caption


@pytest.mark.parametrize(
    "reply",
    [
        {"steps": ["unstack red", "drop it"], "result": {"red": "down"}},
        {"steps": {"1": "unstack red", "7": ["drop it"]}},
        {"steps": {"first": [["unstack red"], "drop it"], "result": "down"}},
    ],
)
def test_working_is_kept_in_its_order_and_in_its_own_words(reply):
    run = run_task(BLOCKS, Scripted(solve=json.dumps(reply)))
    assert [step.label for part in run.all(Solved)[0].grown for step in part.steps] == ["unstack red", "drop it"]
    assert "drop it" in run.questions[-1].prompt


def test_a_whole_answer_survives_rambling_that_is_cut_off():
    expand, plan = question(BLOCKS, "expand"), question(BLOCKS, "plan")
    whole = branches(["red on the table"])
    assert expand.is_whole(f"{whole} Or rather: {whole[:-9]}") and not expand.is_whole(whole[:-2])
    assert children(BLOCKS, f"{whole} Or rather: {branches(['blue on the table'])[:-2]}") == [("red on the table",)]
    assert plan.is_whole("[PLAN]\npick up red\n[PLAN END]\nAnd so") and not plan.is_whole("[PLAN]\npick up red\nsta")


@pytest.mark.parametrize("domain", ["blocksworld", "trip", "travel"])
def test_that_holds_for_a_baselines_plan_but_not_for_its_draft(domain):
    task, asked = generated(domain), []
    plan = run_task(task).plan
    run_task(task, Scripted(plan=lambda q: asked.append(q) or plan), method="cot")
    assert asked[0].is_whole(f"1. Think.\nFinal plan:\n{plan}\nI hope that")
    assert not asked[0].is_whole(f"A draft:\n{plan}\nBut") and not asked[0].is_whole(f"Final plan:\n{plan[:-40]}")

import re

import pytest

from htp_core.domains.blocksworld import BLOCKSWORLD
from htp_core.domains.blocksworld.plans import read_actions
from htp_core.domains.blocksworld.vocabulary import PLAIN
from htp_core.runs.header import Task
from htp_core.runs.questions import Unreadable
from scripts.reading_gap import compare

START = (
    "At the start: red is on the table, orange is on top of red, orange is clear, blue is on the table, "
    "blue is clear, the hand is empty.\n"
)
SUSSMAN = Task(domain="blocksworld", id="1", query=f"{START}Goal: red is on top of blue, blue is on top of orange.")
SOLUTION = (
    "unstack orange from red\nput down orange\npick up blue\nstack blue on orange\npick up red\nstack red on blue"
)
TWO_STEPS = "[PLAN]\nunstack the orange block from on top of the red block\nput down the orange block\n[PLAN END]"


@pytest.mark.parametrize(
    "reply",
    [
        TWO_STEPS,
        "Here you go:\n1. **Unstack** the orange block from the red block.\n2) Put the orange block down.\nDone!",
        "```\n(unstack orange red)\n(put-down orange)\n```",
        "(unstack c a)\n(put-down c)",
        "Step 1 – unstack orange from red (this frees red)\nStep 2 – put down orange on the table",
        "Unstack(orange, red), PutDown(orange)",
        "First, unstack orange from red and put it down.",
        "1. pick up blue\nNo, wait. Final plan:\n- unstack orange from red\n- put down orange",
        "1. Unstack orange from red\n  - unstack(orange, red)\n2. Put down orange\nExplanation:\n1. Pick up red",
        "unstack orange from red\nput down orange\n[PLAN END]\n\npick up blue",
        f"[PLAN]\npick up blue\n[PLAN END]\nThat fails, so:\n{TWO_STEPS}",
    ],
)
def test_a_plan_is_read_however_it_is_written(reply):
    assert BLOCKSWORLD.briefing(SUSSMAN).read_plan(reply) == TWO_STEPS


@pytest.mark.parametrize("reply", ["I cannot.", "pick up blue\nstack blue on mauve", "unstack the orange block"])
def test_a_step_that_is_no_action_is_never_skipped(reply):
    with pytest.raises(Unreadable):
        BLOCKSWORLD.briefing(SUSSMAN).read_plan(reply)


@pytest.mark.parametrize(
    ("plan", "summary"),
    [
        (SOLUTION, "reaches the goal in 6 steps"),
        ("pick up orange", "Step 1 .* needs 'orange is on the table'"),
        ("pick up blue\nunstack orange from red", "Step 2 .* needs 'the hand is empty'"),
        ("pick up blue\nstack blue on red", "Step 2 .* needs 'red is clear'"),
        ("pick up blue\nstack blue on blue", "Step 2 .* needs 'blue is clear'"),
        ("put down blue", "Step 1 .* needs 'the hand is holding blue'"),
        (f"{SOLUTION}\npick up mauve", "Step 7 .* not a well-formed action"),
        ("pick up blue\nstack blue on orange", "not true: red is on top of blue.$"),
    ],
)
def test_the_checker_names_what_failed(plan, summary):
    verdict = BLOCKSWORLD.check(SUSSMAN, plan).verdict

    assert re.search(summary, verdict.summary) and verdict.success == (plan == SOLUTION)


def test_the_picture_keeps_towers_in_place_and_stops_at_a_fault():
    frames = BLOCKSWORLD.check(SUSSMAN, "pick up blue\nstack blue on orange\npick up red\nput down red").picture.frames

    assert [(frame.towers, frame.held) for frame in frames[1:]] == [
        ((("red", "orange"), ()), "blue"),
        ((("red", "orange", "blue"), ()), None),
        ((("red", "orange", "blue"), ()), None),
    ]
    assert [bool(frame.fault) for frame in frames] == [False, False, False, True]


@pytest.mark.parametrize(
    ("line", "step"),
    [
        ("unstack red from on top of blue", "unstack red from blue"),
        ("1. pick up the red block.", "pick up red"),
        ("pick_up(red)", "pick up red"),
        ("put_down(red)", "put down red"),
        ("**Put red on the table**", "put down red"),
        ("Place the red block down onto the table.", "put down red"),
        ("set red down", "put down red"),
        ("place red on blue", "stack red on blue"),
        ("Put the red block down on top of the blue block", "stack red on blue"),
        ("Take red off blue", "unstack red from blue"),
        ("Remove the red block from the top of the blue block", "unstack red from blue"),
        ("lift red from the table", "pick up red"),
        ("put down red and place it on the table", "put down red"),
        ("pick up red and put it on blue", "pick up red; stack red on blue"),
        ("place red on blue: it is already there", ""),
    ],
)
def test_plain_synonyms_are_read(line, step):
    assert "; ".join(map(PLAIN.step, read_actions(PLAIN, ["red", "blue"], line))) == step


@pytest.mark.parametrize(
    "line",
    [
        "move red onto blue",
        "move red to the table",
        "take red from blue to the table",
        "pick up red and blue",
        "pick up red and move it onto blue",
        "put a block on the table",
        "place red on mauve",
    ],
)
def test_a_line_that_is_no_single_action_is_not_made_into_any(line):
    with pytest.raises(Unreadable):
        read_actions(PLAIN, ["red", "blue"], line)


@pytest.mark.parametrize("odd", ["move orange to the table", "orange goes to the table", "(teleport orange)"])
@pytest.mark.parametrize("layout", ["{n}. **{step}**", "- {step}", "Step {n}: {step}", "{step}"])
def test_a_step_that_cannot_be_read_is_named(odd, layout):
    steps = SOLUTION.replace("put down orange", odd).splitlines()
    reply = "\n".join(layout.format(n=n, step=step) for n, step in enumerate(steps, 1))
    verdict = BLOCKSWORLD.check(SUSSMAN, f"Do this:\n\n{reply}\n\nThat leaves red on top.").verdict

    assert verdict.summary.startswith(f"Step 2 ({odd.strip('()')})") and verdict.figures["steps"] == 6


@pytest.mark.parametrize(
    "reply",
    [
        "1. Move orange to the table:\n   - unstack orange from red\n   - put down orange",
        "### Place orange on the table\nunstack orange from red\nput down orange",
        "1. Unstack orange from red\n2. Free the hand:\n   - put down orange",
        "1. Unstack orange from red\n2. Now red is clear\n3. Put orange on the table\n4. Done",
        "1. Unstack orange from red\n2. Put down orange\n\nIn short:\n1. Move orange to the table",
        "0. unstack orange from red\n1. put down orange",
        "1. unstack orange from red\n1. put down orange",
        "Take orange off red.\nSet it aside? No need.\nPlace orange on the table.",
    ],
)
def test_headings_and_remarks_are_no_steps(reply):
    assert BLOCKSWORLD.briefing(SUSSMAN, False).read_plan(reply) == TWO_STEPS


def test_a_verdict_on_free_text_says_whose_reading_it_is():
    assert "not by PlanBench's" in BLOCKSWORLD.check(SUSSMAN, SOLUTION).verdict.checks[0].detail
    assert "not by PlanBench's" in BLOCKSWORLD.benchmark.note


def test_our_reading_of_recorded_replies_differs_as_the_docs_say(shared_data):
    path = shared_data / "planbench/results/blocksworld/gpt-4o_chat/task_1_plan_generation.json.gz"

    assert compare(PLAIN, [path]) == (500, 125, 212, 87, 0)

import re

import pytest

from htp_core.domains.blocksworld import BLOCKSWORLD
from htp_core.runs.header import Task
from htp_core.runs.questions import Unreadable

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

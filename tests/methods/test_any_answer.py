"""Whatever a model writes or a student clicks, a run goes on or ends cleanly."""

import json
from contextlib import suppress
from functools import cache
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from htp_core.domains import DOMAINS
from htp_core.runs.events.common import Answered
from htp_core.runs.kinds import engine
from htp_core.runs.questions import Unreadable
from htp_core.runs.replay import drive
from htp_core.runs.run import Run
from tests.methods.support import QUICK, Scripted, generated, run_task

NAMES = ["blocksworld", "mystery", "trip"]
KINDS = ["select", "expand", "prune", "decide", "refine", "solve", "plan"]
WORDS = [
    *("red", "blue", "a", "b", " on top of ", " on the table", " craves ", "stack ", "feast ", "it", "(", ")", "\\"),
    *(
        "[PLAN]",
        "[PLAN END]",
        "\n",
        " ",
        "Day ",
        "day ",
        "1",
        "3",
        "0",
        "²",
        "9" * 5000,
        "-",
        " to ",
        " from ",
        "Paris",
    ),
    *("Porto", "Final plan:", "[", "]", "{", "Plan"),
    *("Day 1:\n", "Lunch: ", "Current City: ", "Transportation: ", "City 1: ", " nights", ", "),
]
TEXT = st.text() | st.lists(st.sampled_from(WORDS), max_size=14).map("".join)
KEYS = st.sampled_from(["branches", "children", "confidence", "choice", "ratings", "candidate", "score", "steps", "1"])
VALUE = st.recursive(
    TEXT | st.none() | st.integers() | st.floats(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=6,
)
SHAPED = st.builds(
    lambda text, value: {
        "branches": [{"children": [text], "step": text, "confidence": value}],
        "ratings": [{"candidate": value, "score": value}],
        "choice": value,
        "steps": {"1": [text]},
        "result": text,
        "note": text,
    },
    TEXT,
    st.just(1) | VALUE,
)


@cache
def questions(domain):
    """Every question of a run, and the first of each baseline."""
    asked = []
    run_task(generated(domain), Scripted(**dict.fromkeys(KINDS, asked.append)), width=1)
    for method in ("cot", "tot"):
        refuse = dict.fromkeys(KINDS, lambda question: asked.append(question) or "")
        run_task(generated(domain), Scripted(**refuse), method=method)
    return list({question.title: question for question in asked}.values())


@pytest.mark.parametrize("domain", [*NAMES, "travel"])
@QUICK
@given(reply=TEXT | (SHAPED | VALUE).map(json.dumps))
def test_parsers_raise_only_their_own_error_and_checkers_none(domain, reply):
    for question in questions(domain):
        with suppress(Unreadable):
            question.parse(reply)
    assert DOMAINS.named(domain).check(generated(domain), reply).verdict.success is False


@pytest.mark.parametrize("domain", NAMES)
@pytest.mark.parametrize("clicking", [1, 0.3])
def test_clicks_are_always_readable_and_rules_can_take_over_from_any(domain, clicking):
    outcomes = set()
    for number in range(1, 26):
        random = Random(number)

        def click(question, random=random):
            if random.random() > clicking or question.menu is None:
                return None
            menu, picks = question.menu(), []
            while (options := menu.options(picks)) and (len(picks) < menu.least or random.random() < 0.9):
                picks.append(random.choice(options))
            return menu.reply(picks)

        student = Scripted(**dict.fromkeys(KINDS, click))
        run = run_task(generated(domain, number), student, depth=random.choice([None, None, None, 1, 2, 4]))

        assert run.finished and not any(answer.problem for answer in run.all(Answered))
        outcomes.add(run.success)
    assert False in outcomes, "careless clicks should be able to lose the answer"


@pytest.mark.parametrize("domain", NAMES)
def test_a_run_cut_anywhere_resumes_to_the_same_events(domain):
    whole = run_task(generated(domain), Scripted())
    for cut in range(0, len(whole.events), 5):
        assert drive(Run(whole.header, whole.events[:cut]), engine, Scripted()).run.events == whole.events

from dataclasses import replace

import pytest

from htp_core.models.manual import Manual
from htp_core.models.reasoning import split_reasoning
from htp_core.models.rules import Rules
from tests.models.test_server import QUESTION


def test_a_reply_answers_one_question_and_then_the_run_pauses():
    manual = Manual("Ann", "<think>hm</think> yes")
    answer = manual.answer(QUESTION, "")
    assert (answer.reply, answer.reasoning, answer.by.name, answer.output_tokens) == ("yes", "hm", "Ann", None)
    assert manual.answer(QUESTION, "") is None


def test_rules_can_take_over_after_the_reply_and_pause_where_they_have_none():
    manual, ruled = Manual("Ann", "yes", then=Rules()), replace(QUESTION, by_rules=lambda: "by rule")
    assert [manual.answer(ruled, "").by.kind for _ in range(2)] == ["manual", "rules"]
    assert manual.answer(QUESTION, "") is None


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        (" plain ", ("plain", None)),
        ("<think></think>a", ("a", None)),
        ("<think>cut o", ("", "cut o")),
        ("a<THINK>x</THINK>b<thinking>y</thinking>", ("ab", "x\ny")),
        ("x</think>y</think>a", ("a", "x\ny")),
    ],
)
def test_reasoning_tags(text, parts):
    assert split_reasoning(text) == parts

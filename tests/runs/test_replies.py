import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel

from htp_core.runs.questions import Unreadable, pick_some
from htp_core.runs.replies import read_json
from tests.runs.test_run_files import seeded


class Pick(BaseModel):
    leaf: int
    why: str = ""


@pytest.mark.parametrize(
    "reply",
    [
        '{"leaf": 2}',
        'Here it is:\n```json\n{\n  "leaf": 2\n}\n```\nAnything else?',
        'First {"leaf": 1}, but on reflection {"leaf": 2}. Note: {"other": 0}',
        "{“leaf”: 2,}",
        'A set {a, b} and {"leaf": "2", "why": "two\nlines"}',
    ],
)
def test_json_is_found_in_fences_and_prose(reply):
    assert read_json(reply, Pick).leaf == 2


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        ("two", "no JSON"),
        ('{"leaf": "x"}', "leaf"),
        ('{"a":' * 3000, "not closed"),
        ('```json\n{"leaf": 1, "of": [{"a": 1}]\n```\nThat is all.', "not closed"),
    ],
    ids=range(4),
)
def test_an_unreadable_reply_is_told_why(reply, words):
    with pytest.raises(Unreadable, match=words):
        read_json(reply, Pick)


def test_broken_syntax_is_named_as_such_and_not_as_a_missing_field():
    with pytest.raises(Unreadable, match=r'not well formed, just after: .*\["a", "sure"$'):
        read_json('{"picks": [{"of": ["a", "sure": 1]}, {"of": ["b"]}]}', Pick)


@seeded
@given(st.text(st.characters(exclude_characters="{", codec="utf-8")), st.integers(), st.text())
def test_an_object_survives_any_prose_around_it(prose, leaf, why):
    assert read_json(f"{prose}{json.dumps({'leaf': leaf, 'why': why})}{prose}", Pick) == Pick(leaf=leaf, why=why)


def test_a_menu_tells_equal_options_apart_and_ends_when_full():
    menu = pick_some("Pick", ["a", "a", "b"], str, most=2)
    assert menu.options(["2. a"]) == ["1. a", "3. b"]
    assert (menu.options(["2. a", "1. a"]), menu.reply(["2. a", "1. a"])) == ([], "[1, 0]")

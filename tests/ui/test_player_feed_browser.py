"""The player is sent its script and its runs once, and recovers when it lacks what it was taken to hold."""

import json
import re
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest
from playwright.sync_api import expect

from htp_core.ui import player_feed
from htp_core.views.patches import patch_between
from htp_core.views.payload import player_data
from tests.ui.seat_support import ready
from tests.views.support import sample

_ODD = [
    {"a": [1, 2, 3], "__proto__": {"x": 1}, "b": {}},
    {"a": [1], "__proto__": {"x": 2}, "c": None},
    {"c": [], "a": [1, [2]]},
    {"c": [{"in": 1}], "a": "text"},
]


def growing(name):
    run = sample(name)
    return [player_data([replace(run, events=run.events[:end])]) for end in range(2, len(run.events) + 1, 3)]


@pytest.mark.parametrize("name", ["hypertree/rules-trip-width-2", None])
def test_the_browser_makes_each_version_from_the_patch_to_it(tab, name):
    versions = json.loads(json.dumps(growing(name) if name else _ODD))
    patches = [json.dumps(patch_between(old, new)) for old, new in pairwise(versions)]
    source = Path(player_feed.__file__).with_suffix(".js").read_text(encoding="utf-8")
    tab.add_script_tag(content=re.sub(r"(?m)^import .*|^export ", "", source))
    made = tab.evaluate(
        """([whole, patches]) => [
          textOf({ version: "0", whole }),
          ...patches.map((patch, at) => textOf({ version: `${at + 1}`, base: `${at}`, patch })),
        ]""",
        [json.dumps(versions[0]), patches],
    )
    assert [json.loads(text) for text in made] == versions
    assert not name or sum(map(len, patches)) < sum(map(len, made)) / 4


def test_a_click_sends_little_and_a_browser_that_has_lost_its_runs_gets_them_again(tab, app):
    sizes = []
    tab.on("websocket", lambda socket: socket.on("framereceived", lambda frame: sizes.append(len(frame))))

    def answer(number):
        """The bytes that it takes, until the player has moved on."""
        ready(tab)
        sizes.clear()
        step = tab.locator(".player").get_attribute("data-step")
        tab.get_by_role("button", name="Let the rules answer this one").click()
        expect(tab.get_by_text(f"Question {number + 1}").first).to_be_visible()
        expect(tab.locator(".player")).not_to_have_attribute("data-step", step)
        ready(tab)
        return sum(sizes)

    tab.goto(f"{app}/Be_the_model?exercise=trip&task=31")
    answer(1)
    assert answer(2) < 17_000
    tab.evaluate("delete document.showRuns")
    assert answer(3) > 100_000
    assert answer(4) < 17_000
    tab.reload()
    assert answer(5) < 17_000

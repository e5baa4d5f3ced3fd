"""A click in the player reaches `on_pick` once, and only for the question that it was made on."""

import sys

from playwright.sync_api import expect

from tests.browser import ROOT, serving
from tests.ui.support import at_step, settled

PAGE = """
import streamlit as st
from htp_core.ui.player import player
from tests.views.support import sample

picked = st.session_state.setdefault("picked", [])
st.session_state.reruns = st.session_state.get("reruns", 0) + 1
st.text(f"Picked: {picked}")
pickable = {str(node): f"question {len(picked)}" for node in range(100)}
player([sample("hypertree/rules-trip-width-2")], opens_at=9, pickable=pickable, on_pick=picked.append)
st.caption(f"Run {st.session_state.reruns}")
"""


def test_a_double_click_picks_once_and_a_late_pick_not_at_all(tab, tmp_path):
    (tmp_path / "page.py").write_text(PAGE, encoding="utf-8")
    flags = ("--server.address=127.0.0.1", "--browser.gatherUsageStats=false")
    with serving(tmp_path, (sys.executable, "-m", "streamlit", "run", "page.py", *flags), PYTHONPATH=str(ROOT)) as app:
        tab.goto(app)
        at_step(tab, 9)
        said, player = tab.get_by_test_id("stText"), tab.locator(".player")
        player.evaluate("""(root) => {
            const { player } = root.parentNode;
            window.sent = 0;
            const { onPick } = player.host;
            window.pickLate = () => onPick("1");
            player.host.onPick = (target) => (window.sent++, onPick(target));
        }""")
        tab.locator(".node.current > rect").dblclick(force=True)
        expect(said).to_have_text("Picked: ['question 0']")
        assert tab.evaluate("sent") == 1
        settled(tab)

        runs = tab.get_by_test_id("stCaptionContainer")
        before = runs.inner_text()
        tab.evaluate("pickLate()")
        expect(runs).not_to_have_text(before)
        settled(tab)
        expect(said).to_have_text("Picked: ['question 0']")

        tab.locator(".node:not(.current) > rect").last.click(force=True)
        expect(said).to_have_text("Picked: ['question 0', 'question 1']")

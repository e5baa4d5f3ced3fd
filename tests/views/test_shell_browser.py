"""The player around its boards: its layout, captions, keys and address."""

import re

import pytest
from playwright.sync_api import expect

from htp_core.methods.pasted import outline_run
from tests.browser import visiting
from tests.ui.support import at_step, settled
from tests.views.support import sample

TRIP = "hypertree/rules-trip-width-2"
THREE = ["hypertree/claude-trip-1-cot", "hypertree/claude-trip-1-tot", "hypertree/claude-trip-1"]
EVERY_STEP = """(root) => {
    const { player } = root.parentNode;
    const [stage, caption, room] = [".stage", ".caption", ".caption-room"].map((part) => root.querySelector(part));
    return player.clock.ticks.map((_, tick) => {
        player.jump(tick);
        return [stage.clientHeight, caption.scrollHeight - room.clientHeight];
    });
}"""


def resize(tab, width, height):
    tab.set_viewport_size({"width": width, "height": height})


@pytest.mark.parametrize("size", [(1366, 768), (820, 1180), (390, 844), (390, 400)])
def test_every_caption_is_whole_and_the_picture_stands_still(tab, export, size):
    resize(tab, *size)
    export(sample("hypertree/claude-travel-1"))
    heights, clipped = zip(*tab.locator(".player").evaluate(EVERY_STEP), strict=True)
    assert len(set(heights)) == 1 and heights[0] > size[1] * 0.45
    assert max(clipped) <= 1
    for part in (".stage", ".caption", ".who", ".controls"):
        expect(tab.locator(part)).to_be_in_viewport(ratio=1)
    assert tab.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]") == list(size)
    if size[0] == 390:
        boxes = [button.bounding_box() for button in tab.locator(".controls button:visible").all()]
        assert len(boxes) >= 5 and min(min(box["width"], box["height"]) for box in boxes) >= 40


def test_panes_switch_where_they_do_not_fit_side_by_side(tab, export):
    export(*map(sample, THREE), step=5)
    expect(tab.locator(".pane:visible")).to_have_count(3)
    resize(tab, 820, 1180)
    tab.get_by_role("button", name="HTP, width 2").click()
    expect(tab.locator(".pane:visible > header strong")).to_have_text("HTP, width 2")
    expect(tab.locator(".pane:visible")).to_contain_class("active")
    expect(tab.locator(".pane:visible .node.current")).to_be_in_viewport()


def test_on_a_phone_a_node_opens_the_panel_and_a_button_leads_back(tab, export):
    resize(tab, 390, 844)
    export(sample(TRIP), step=9)
    expect(tab.locator(".side")).to_be_hidden()
    tab.locator(".node.current > rect").click(force=True)
    expect(tab.get_by_role("tabpanel")).to_contain_text("Milan")
    tab.get_by_role("button", name="Back to the picture").click()
    expect(tab.locator(".node.current")).to_be_visible()

    tab.get_by_role("button", name="More").click()
    tab.get_by_role("button", name="Decide").click()
    expect(tab.locator(".segments [aria-pressed=true]")).to_have_text("Decide")
    tab.keyboard.press("Escape")
    expect(tab.locator(".menu-panel")).to_be_hidden()


def test_the_keys_work_after_a_click_on_the_scrubber(tab, export):
    export(sample(TRIP))
    tab.get_by_role("slider", name="Step").click(position={"x": 2, "y": 18})
    tab.keyboard.press("ArrowRight")
    at_step(tab, 1)
    tab.keyboard.press("]")
    expect(tab.locator(".segments [aria-pressed=true]")).to_have_text("Decide")
    tab.keyboard.press("Space")
    expect(tab.get_by_role("button", name="Pause")).to_be_visible()


def test_the_focus_frame_goes_around_the_pane_and_only_after_tab(tab, export):
    export(sample(TRIP), step=9)
    tab.locator(".tree").click(position={"x": 4, "y": 120})
    tab.keyboard.press("ArrowRight")
    for part in (".tree", ".pane"):
        expect(tab.locator(part)).to_have_css("outline-style", "none")
    tab.keyboard.press("Tab")
    tab.keyboard.press("Shift+Tab")
    expect(tab.locator(".pane")).to_have_css("outline-style", "solid")
    expect(tab.locator(".tree")).to_have_css("outline-style", "none")


def test_an_open_export_follows_its_address(tab, export):
    path = export(sample(TRIP), step=3)
    tab.goto(f"{path.as_uri()}#step=12")
    at_step(tab, 12)
    tab.go_back()
    at_step(tab, 3)


def test_autoplay_stops_when_the_viewer_touches_the_picture(browser, app):
    with visiting(browser, reduced_motion="no-preference") as tab:
        tab.goto(app)
        expect(tab.get_by_role("button", name="Pause")).to_be_visible()
        tab.locator(".stage").click()
        expect(tab.get_by_role("button", name="Play", exact=True)).to_be_visible()


def test_back_from_changing_an_answer_returns_to_the_same_runs_and_step(tab, app):
    runs = "run=sample/hypertree/rules-trip-width-1&run=sample/hypertree/rules-trip-width-2"
    tab.goto(f"{app}/Hypertree?{runs}&step=8")
    at_step(tab, 8)
    settled(tab)
    tab.evaluate("(query) => history.pushState({}, '', query)", f"?{runs}&other=1")  # as Streamlit sets a parameter
    expect(tab).to_have_url(re.compile("other=1&step=8"))
    # In one go, so that the address has had no time to follow.
    tab.locator(".player").evaluate("""(root) => {
        root.querySelector("[aria-label='Step forward']").click();
        root.querySelector(".pane:last-child [data-key=fork]").click();
    }""")
    expect(tab).to_have_url(re.compile("Be_the_model.*width-2"))
    settled(tab)
    tab.go_back()
    expect(tab).to_have_url(re.compile("Hypertree.*step=9"))
    expect(tab.locator(".pane")).to_have_count(2)
    at_step(tab, 9)


def test_a_reload_keeps_the_run_that_a_phone_shows(tab, export):
    tab.set_viewport_size({"width": 390, "height": 844})
    export(*(sample(f"episodes/claude-coin-4-{name}-planner") for name in ("aggressive", "conservative")))
    tab.locator(".switcher button").last.click()
    expect(tab).to_have_url(re.compile("pane=2"))
    tab.reload()
    expect(tab.locator(".pane:visible > header")).to_contain_text("conservative-planner")


def test_a_phone_unfolds_the_priors_on_the_map(tab, export):
    tab.set_viewport_size({"width": 390, "height": 844})
    export(sample("episodes/claude-coin-4-aggressive-planner"))
    expect(tab.locator(".prior-column")).to_be_hidden()
    tab.get_by_role("button", name="Priors").click()
    expect(tab.locator(".prior-column li").first).to_be_in_viewport(ratio=1)


def test_a_pasted_outline_opens_whole(tab, export):
    path = export(outline_run("Party\n  Food\n    Cake\n  Music", "mine"))
    tab.goto("about:blank")
    tab.goto(path.as_uri())
    expect(tab.locator(".tree-view .node")).to_have_count(4)

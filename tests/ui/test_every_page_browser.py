"""Every page on a phone, a tablet and a projector."""

import pytest
from playwright.sync_api import expect

from htp_core.ui.page import PAGES, address
from tests.browser import visiting
from tests.ui.charts import drawn
from tests.ui.support import SIZES, in_reach, scrolling_sideways, settled

PICTURES = {
    "Strategies": ".js-plotly-plot",
    "Benchmarks": ".js-plotly-plot",
    "New run": "h3",
    "Runs": ".st-key-run_row_0",
}
PLAYER = [".caption:visible", "button[aria-label='Step back']", "button[aria-label='Step forward']"]
MAIN_CONTROLS = {
    "Home": [*PLAYER, ".st-key-ways a"],
    "Learn": [*PLAYER, ".lesson-picker select", ".lesson-text h2", ".lesson-next"],
    "Hypertree": [*PLAYER, ".st-key-toolbar button"],
    "Episodes": [*PLAYER, ".st-key-toolbar button"],
    "Be the model": [*PLAYER, ".st-key-seat h4", ".st-key-seat_options button"],
    "Strategies": [".st-key-results input", ".st-key-finding p"],
    "Benchmarks": [".st-key-results input", ".st-key-benchmark input", ".st-key-finding p"],
    "New run": [".st-key-what_row button:visible, .st-key-what_list input:visible", ".st-key-start button"],
    "Runs": ["input[aria-label=Search]", ".st-key-run_row_0 a"],
}


@pytest.mark.parametrize("size", SIZES)
def test_no_page_scrolls_sideways_or_hides_its_main_controls(browser, app, size):
    by_touch = size != "projector"
    with visiting(browser, has_touch=by_touch, is_mobile=by_touch) as tab:
        tab.set_viewport_size(SIZES[size])
        for page in PAGES:
            if by_touch and page != "Home":
                go_by_the_menu(tab, page)
            else:
                tab.goto(f"{app}/{address(page)}")
            assert_fits(tab, page)
        if by_touch:
            go_by_the_menu(tab, PAGES[-1])


def test_the_teaching_pages_fit_a_phone_on_its_side(browser, app):
    with visiting(browser, has_touch=True, is_mobile=True) as tab:
        tab.set_viewport_size({"width": 844, "height": 390})
        tab.goto(f"{app}/Runs")
        for page in ("Learn", "Hypertree", "Episodes", "Be the model"):
            go_by_the_menu(tab, page)
            assert_fits(tab, page)
            assert tab.locator(".stage:visible").bounding_box()["height"] > 160


def assert_fits(tab, page):
    expect(tab).to_have_title(f"{page} · HTP Explorer")
    settled(tab)
    expect(tab.locator(PICTURES.get(page, ".stage:visible")).first).to_be_in_viewport(ratio=0.6)
    expect(tab.locator("[data-testid=stException], [data-testid=stAlertContentError]")).to_have_count(0)
    if page in ("Strategies", "Benchmarks"):
        drawn(tab)
    controls = ["[data-testid=stMainMenuButton]", *MAIN_CONTROLS[page]]
    hidden = [control for control in controls if not in_reach(tab.locator(control).first)]
    assert (hidden, scrolling_sideways(tab)) == ([], []), page


def go_by_the_menu(tab, page):
    links = tab.locator(".st-key-page_menu_links")
    tab.locator(".st-key-page_menu button:visible").tap()
    links.get_by_role("link", name=page, exact=True).tap()
    expect(links).to_be_hidden()

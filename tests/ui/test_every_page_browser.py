"""Every page on a phone, a tablet and a projector."""

import pytest
from playwright.sync_api import expect

from htp_core.ui.page import PAGES
from tests.browser import visiting
from tests.ui.charts import drawn
from tests.ui.support import SIZES, in_reach, scrolling_sideways, settled

PLAYER = [".stage:visible", ".caption:visible", "button[aria-label='Step back']", "button[aria-label='Step forward']"]
MAIN_CONTROLS = {
    "Home": [*PLAYER, ".st-key-ways a"],
    "Learn": [*PLAYER, ".st-key-lesson input", ".st-key-seat h4", ".st-key-next button"],
    "Hypertree": [*PLAYER, ".st-key-toolbar button"],
    "Episodes": [*PLAYER, ".st-key-toolbar button"],
    "Be the model": [*PLAYER, ".st-key-seat h4", ".st-key-seat_options button"],
    "Strategies": [".st-key-results input", ".gtitle"],
    "Benchmarks": [".st-key-results input", ".st-key-benchmark input", ".gtitle"],
    "New run": [".st-key-what_row button:visible, .st-key-what_list input:visible", ".st-key-start button"],
    "Runs": ["input[aria-label=Search]", ".st-key-run_row_0 a"],
}


@pytest.mark.parametrize("size", SIZES)
def test_no_page_scrolls_sideways_or_hides_its_main_controls(browser, app, size):
    by_touch = size != "projector"
    with visiting(browser, has_touch=by_touch, is_mobile=by_touch) as tab:
        tab.set_viewport_size(SIZES[size])
        tab.goto(app)
        for page in PAGES:
            go_by_the_menu(tab, page, by_touch)
            expect(tab).to_have_title(f"{page} · HTP Explorer")
            for control in MAIN_CONTROLS[page]:
                expect(tab.locator(control).first).to_be_visible()
            if ".gtitle" in MAIN_CONTROLS[page]:
                drawn(tab)
            settled(tab)
            hidden = [control for control in MAIN_CONTROLS[page] if not in_reach(tab.locator(control).first)]
            assert (hidden, scrolling_sideways(tab)) == ([], []), page


def go_by_the_menu(tab, page, folded):
    if folded:
        tab.locator(".st-key-page_menu button:visible").tap()
        tab.locator(".st-key-page_menu_links").get_by_role("link", name=page, exact=True).tap()
    else:
        name = "HTP Explorer" if page == "Home" else page
        tab.locator(".st-key-navigation").get_by_role("link", name=name, exact=True).click()

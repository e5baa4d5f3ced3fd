"""Amending a plan in the app."""

import re

import pytest
from playwright.sync_api import expect

from htp_core.experiments.launch import put
from tests.amended import WISH, original_and_amendment, planned, respond
from tests.fake_server import FakeServer
from tests.ui.support import labelled, opened, ran, said, settled

RELEASE = "sample/plans/claude-custom-release"


def test_a_model_amends_a_clicked_node_and_the_page_opens_on_the_differences(tab, app, app_folder):
    with FakeServer(respond) as server:
        original = planned(server)
        path = put(original, app_folder / "runs" / "amending")
        before, wish = path.read_bytes(), tab.get_by_role("textbox", name="What should change")
        tab.goto(f"{app}/Hypertree?run=mine/amending/{path.name}&step=99")
        plan = tab.locator(".formatted")
        expect(plan.locator("th")).to_have_text(["Ticket", "Seats", "Price"])
        expect(plan).to_contain_text("Put <b>Book now</b> at its top.")
        expect(plan.locator("a, img, b")).to_have_count(0)

        tab.get_by_role("button", name="Amend this plan").click()
        wish.fill(WISH)
        tab.locator(".node", has_text="Pricing").click()
        expect(tab.locator(".caption")).to_contain_text("“Pricing” is to change")
        expect(wish).to_have_value(WISH)
        settled(tab)
        tab.get_by_role("button", name="Amend the plan").click()
        expect(tab.locator(".changed ins")).to_have_text(["$179", "$179", "$358", "$179"])
    expect(tab.locator(".changes")).to_be_visible()
    expect(tab.locator(".why")).to_contain_text(f"It took {len(server.requests) - original.api_calls} new calls")
    assert path.read_bytes() == before

    tab.get_by_role("button", name="Watch the repair").click()
    expect(tab.locator(".caption")).to_contain_text(WISH)
    tab.get_by_role("button", name="Take it home").click()
    with tab.expect_download() as download:
        tab.get_by_role("button", name="as Markdown").click()
    assert re.fullmatch(r"plan-the-launch-.*-amended-\w+\.md", download.value.suggested_filename)
    assert "- [ ] Charge \\$179 a seat" in download.value.path().read_text(encoding="utf-8")


def test_the_seat_takes_a_wish_that_no_model_is_named_for(runs):
    page = opened("Be_the_model", run=RELEASE, amend="3")
    assert labelled(page.button_group, "Who works it out").options == ["Me", "A model"]
    assert "Say what should change" in said(ran(labelled(page.button, "Amend the plan").click()).error)
    assert not list(runs.glob("*.jsonl"))
    ran(page.text_area[0].set_value("Start with 10%"))
    page = opened("Be_the_model", run=RELEASE, amend="3")  # as after a reload
    page = ran(labelled(page.button, "Amend the plan").click())
    assert "Which other parts must change" in said(page.markdown)


@pytest.mark.parametrize("node", ["9999", "x", "-1"])
def test_an_address_with_a_node_outside_the_outline_is_refused(runs, node):
    assert "not in this plan's outline" in said(opened("Be_the_model", run=RELEASE, amend=node).error)


def test_runs_lists_an_amendment_with_its_wish(runs):
    for run in original_and_amendment():
        put(run, runs)
    listed = said(opened("Runs", whose="mine").markdown)
    assert "Amended: HTP" in listed and f"“{WISH}”" in listed and "Fork" not in listed

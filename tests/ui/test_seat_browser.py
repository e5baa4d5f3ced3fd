"""A student at the model's seat, with a mouse and keys."""

import re

from playwright.sync_api import expect

from htp_core.locations import SAMPLES
from htp_core.runs.events.common import Answered
from tests.ui.seat_support import ready, run_in_address
from tests.ui.support import at_step


def test_input_that_is_faster_than_the_page_adds_nothing_and_answers_nothing(tab, app, app_folder):
    options, answer = tab.locator(".st-key-seat_options button"), tab.locator(".st-key-seat_answer")
    tab.goto(f"{app}/Be_the_model?exercise=coin&task=5")
    ready(tab)
    first = options.first.locator("p").inner_text()
    slow_double_click(tab, options.first)
    expect(answer).to_have_text(f"Your answer: {first}")

    second = options.first.locator("p").inner_text()
    tab.keyboard.type("1121")
    ready(tab)
    expect(answer).to_have_text(f"Your answer: {first} → {second}")
    tab.reload()
    expect(answer).to_have_text(f"Your answer: {first} → {second}")

    slow_double_click(tab, tab.get_by_role("button", name="Undo"))
    expect(answer).to_have_text(f"Your answer: {first}")
    tab.get_by_role("button", name="Send my answer").dblclick()
    ready(tab)
    expect(tab.locator(".st-key-seat h4")).to_contain_text("Question 2")
    expect(answer).to_have_count(0)
    slow_double_click(tab, tab.get_by_role("button", name="Let the rules answer"))
    assert [each.by.kind for each in run_in_address(tab, app_folder).all(Answered)] == ["manual", "rules"]


def test_a_reply_that_is_half_typed_outlasts_a_visit_to_another_tab_and_a_pick(tab, app):
    reply = tab.get_by_role("textbox", name="The reply")
    tab.goto(f"{app}/Be_the_model?exercise=coin&task=6")
    ready(tab)
    tab.get_by_role("tab", name="Copy and paste").click()
    reply.fill("Half a thought")
    tab.get_by_role("tab", name="Click").click()
    ready(tab)
    tab.locator(".st-key-seat_options button").first.click()
    expect(tab.locator(".st-key-seat_answer")).to_be_visible()
    tab.get_by_role("tab", name="Copy and paste").click()
    expect(reply).to_have_value("Half a thought")


def slow_double_click(tab, button):
    """Its second click comes when the page has been drawn again, and lands on whatever is there then."""
    ready(tab)
    button.click()
    ready(tab)
    tab.mouse.down(click_count=2)
    tab.mouse.up(click_count=2)
    ready(tab)


def test_a_fork_changes_the_outcome_and_leaves_its_parent_alone(tab, app, app_folder):
    parent = SAMPLES / "hypertree" / "rules-blocks.jsonl.gz"
    before = parent.read_bytes()
    tab.goto(f"{app}/Hypertree?run=sample/hypertree/rules-blocks&step=1")
    tab.get_by_role("button", name="Change this answer").click()
    tab.get_by_role("button", name=re.compile("^red on top of yellow · yellow on top of blue")).click()
    tab.get_by_role("button", name="Send my answer").click()

    expect(tab.locator(".banner")).to_contain_text("They part at question 1. The outcome changes")
    at_step(tab, 1)
    tab.keyboard.press("End")
    expect(tab.locator(".outcome b")).to_have_text(["✓ Solved", "✕ Failed"])
    fork = run_in_address(tab, app_folder)
    assert [answer.by.kind for answer in fork.all(Answered)] == ["manual"] + ["rules"] * 4
    assert parent.read_bytes() == before

    tab.get_by_role("button", name="Take it home").click()
    with tab.expect_download() as download:
        tab.get_by_role("button", name="One HTML file with the player").click()
    assert "They part at question 1" in download.value.path().read_text(encoding="utf-8")

    tab.go_back()
    expect(tab.locator(".st-key-seat h4")).to_contain_text("Question 1")
    tab.get_by_role("link", name="Back to the run").click()
    at_step(tab, 1)

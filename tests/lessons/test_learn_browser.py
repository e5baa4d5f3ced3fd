"""The lesson runner in the app."""

import re

from playwright.sync_api import expect

from htp_core.lessons.lesson import find_lessons
from tests.ui.support import at_step, settled

LESSONS = find_lessons(None)[0]
VERDICT = re.compile("✓ Yes|✕ Not this time")


def test_every_lesson_runs_to_its_end_and_only_another_lesson_asks_the_server(tab, app):
    sent, received = [], []
    tab.on(
        "websocket", lambda socket: (socket.on("framesent", sent.append), socket.on("framereceived", received.append))
    )
    tab.goto(f"{app}/Learn")
    player, turn = tab.locator(".player"), tab.locator(".lesson-next")
    for lesson in LESSONS.values():
        expect(tab.locator(".lesson-text h2")).to_have_text(lesson.page[0].title)
        settled(tab)
        sent.clear()
        for number, page in enumerate(lesson.page, 1):
            expect(tab.locator(".lesson-text h2")).to_have_text(page.title)
            expect(tab.get_by_text(f"Page {number} of {len(lesson.page)}")).to_be_visible()
            asked_at = player.get_attribute("data-step")
            if page.predict:
                tab.keyboard.press("End")
                at_step(tab, asked_at)  # no peeking
            if page.predict or page.choice:
                expect(turn).to_be_disabled()
                tab.keyboard.press("PageDown")
                tab.keyboard.press("1")
                expect(tab.locator(".lesson-verdict")).to_contain_text(VERDICT)
                assert (player.get_attribute("data-step") != asked_at) == bool(page.predict or page.reveal)
            if number == len(lesson.page):
                expect(tab.get_by_text("End of the lesson")).to_be_visible()
                assert sent == []
            tab.keyboard.press("PageDown")
    expect(turn).to_be_disabled()
    assert sum(b"class LessonRunner" in frame for frame in received) == 1


def test_a_double_click_counts_once_and_the_address_keeps_the_first_guess(tab, app):
    tab.goto(f"{app}/Learn?lesson=rules")
    tab.locator(".lesson-next").dblclick()
    expect(tab.get_by_text("Page 2 of 5")).to_be_visible()
    tab.get_by_role("button", name="clear yellow", exact=True).click()
    tab.keyboard.press("2")
    expect(tab).to_have_url(f"{app}/Learn?lesson=rules&page=2&guess=2.1")
    tab.reload()
    expect(tab.locator(".lesson-verdict")).to_contain_text("You said clear yellow, and it is yellow on top of blue.")
    tab.locator(".lesson-next").dblclick()
    expect(tab.get_by_text("Page 3 of 5")).to_be_visible()
    tab.get_by_label("Lesson", exact=True).select_option("planner-formalizer")
    expect(tab.locator(".lesson-text h2")).to_have_text("Two ways to use a model")
    for number in (3, 2, 1):  # a guess makes no entry in the history
        tab.go_back()
        expect(tab).to_have_url(f"{app}/Learn?lesson=rules&page={number}&guess=2.1")
        expect(tab.locator(".lesson-text h2")).to_have_text(LESSONS["rules"].page[number - 1].title)


def test_the_end_of_a_lesson_leads_to_its_exercise_and_back(tab, app):
    tab.goto(f"{app}/Learn?lesson=select-expand-prune&page=6&guess=6.3")
    tab.get_by_role("link", name="Now be the model").click()
    expect(tab).to_have_url(re.compile(r"/Be_the_model\?exercise=trip"))
    settled(tab)
    tab.go_back()
    expect(tab.locator(".lesson-verdict")).to_contain_text("✓ Yes: “None”.")

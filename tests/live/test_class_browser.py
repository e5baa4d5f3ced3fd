"""A teacher and two students, one of them on a phone, at `htp --classroom`."""

import re
import sys

from playwright.sync_api import expect

from tests.browser import serving, visiting
from tests.live.support import careful_option
from tests.ui.support import SIZES, in_reach, settled


def join(tab, address, name):
    tab.goto(f"{address}/join")
    expect(tab.get_by_text("Your teacher sees your name")).to_be_visible()
    tab.get_by_label("Your name").fill(name)
    tab.get_by_role("button", name="Join").click()
    expect(tab.get_by_role("heading", name="You are in")).to_be_visible()


def press(tab, name):
    """By keyboard, since a second click on one spot within half a second counts as a double click."""
    tab.get_by_role("button", name=name, exact=True).press("Enter")


def play_the_map(tab):
    title, been = tab.locator(".lesson-text h2"), []
    expect(title).to_contain_text("Plan 1")
    goal, plan = title.inner_text().split()[-1], 1
    while "Solved" not in title.inner_text():
        options = tab.locator(".lesson-option")
        options.nth(careful_option(options.locator(".lesson-option-text").all_inner_texts(), goal, been)).press("Enter")
        expect(tab.get_by_role("button", name="Send my plan")).to_be_enabled()
        assert in_reach(tab.get_by_role("button", name="Send my plan"))
        press(tab, "Send my plan")
        expect(title).to_contain_text(re.compile(f"Plan {(plan := plan + 1)}:|Solved"))
    return plan - 1


def test_a_vote_and_a_contest(browser, tmp_path):
    with (
        serving(tmp_path, (sys.executable, "-m", "htp_core.cli", "--classroom")) as address,
        visiting(browser) as teacher,
        visiting(browser) as ada,
        visiting(browser, viewport=SIZES["phone"], has_touch=True) as grace,
    ):
        teacher.goto(re.search(r"private address: (\S+)", (tmp_path / "server.log").read_text())[1])
        expect(teacher).to_have_url(f"{address}/teacher")
        expect(teacher.get_by_role("img", name=f"A QR code of {address}/join")).to_be_visible()
        join(ada, address, "<b>Ada</b>")
        join(grace, address, "Grace")
        expect(teacher.locator(".class-names li")).to_have_text(["Grace", "<b>Ada</b>"])
        vote(teacher, ada, grace)
        contest(teacher, ada, grace)
        keep_apart(teacher, ada, grace, address, tmp_path)


def vote(teacher, ada, grace):
    teacher.get_by_role("link", name="Lead").click()
    teacher.get_by_role("button", name="Aggressive against conservative").click()
    teacher.get_by_role("button", name="Next", exact=True).dblclick()
    for tab in (teacher, grace):
        expect(tab.get_by_role("heading", name="Look before you leap")).to_be_visible()
    teacher.keyboard.press("PageDown")
    ada.get_by_role("button", name="It runs to its end").dblclick()
    right = grace.get_by_role("button", name="An action is rejected")
    assert in_reach(right)
    right.tap()
    expect(teacher.locator(".lesson-votes")).to_have_text(["1", "1"])
    grace.reload()
    expect(grace.get_by_text("Your vote is in")).to_be_visible()
    press(teacher, "Reveal")
    expect(grace.get_by_text("You were right")).to_be_visible()
    expect(ada.get_by_text("Not this time")).to_be_visible()
    expect(grace.locator(".player")).to_have_attribute("data-step", "5")
    teacher.keyboard.press("ArrowRight")
    expect(grace.locator(".player")).to_have_attribute("data-step", "6")
    expect(teacher.get_by_role("button", name="Next", exact=True)).to_be_visible()
    press(teacher, "End")
    press(teacher, "Plan a trip")
    press(teacher, "Waiting for votes")
    expect(teacher.get_by_role("alert")).to_contain_text("Nobody has voted")


def contest(teacher, ada, grace):
    teacher.get_by_role("link", name="Contest").click()
    teacher.get_by_label("Maps").select_option("1")
    press(teacher, "Start the contest")
    calls = play_the_map(grace)
    point = teacher.locator(".class-plot .class-mark title").filter(has_text="Grace")
    expect(point).to_have_text(f"Grace: {calls}.00 calls and 0.00 failed attempts per map")
    expect(ada.get_by_role("switch", name="Reveal the hidden")).to_have_count(0)
    play_the_map(ada)
    expect(teacher.get_by_role("heading", name="2 of 2 finished")).to_be_visible()
    teacher.get_by_label("Hide names").check()
    expect(teacher.locator("main")).not_to_contain_text("Grace")
    press(teacher, "End the contest")
    expect(grace.locator(".class-label").filter(has_text="You")).to_be_visible()
    expect(grace.locator("main")).not_to_contain_text("Ada")


def keep_apart(teacher, ada, grace, address, folder):
    teacher.get_by_role("link", name="Class").click()
    teacher.get_by_role("link", name="Student 2").click()
    expect(teacher.locator(".player")).to_contain_text("Answered by: Student 2")
    for path in ("teacher", f"teacher/students/{teacher.url.rpartition('/')[2]}", "teacher/class.csv"):
        assert ada.request.get(f"{address}/{path}").status == 403
    [hers] = (path for path in folder.glob("runs/.visitors/*/*.jsonl") if "Grace" in path.read_text())
    grace.goto(f"{address}/Episodes?run=mine/{hers.name}")
    expect(grace.locator(".player")).to_contain_text("Answered by: Grace")
    ada.goto(grace.url)
    expect(ada.get_by_text("There is no run")).to_be_visible()
    expect(ada.get_by_role("link", name="Class", exact=True)).to_be_visible()
    for student in (ada, grace):
        student.goto(f"{address}/Runs")
        expect(student.locator(".st-key-run_rows a").first).to_be_visible()
        settled(student)
        expect(student.locator(".st-key-run_rows a[href*='run=mine']")).to_have_count(1)

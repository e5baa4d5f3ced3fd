"""A student at the model's seat, by clicking alone."""

import re
import sys
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from htp_core.locations import SAMPLES
from htp_core.runs.events.common import Answered
from htp_core.runs.events.planning import Checked
from htp_core.runs.reading import load_run
from htp_core.ui.seat.exercises import exercise
from tests.browser import serving, visiting
from tests.methods.support import run_task
from tests.ui.support import at_step, settled


def run_in_address(tab, folder, index=0):
    return load_run(folder / "runs" / parse_qs(urlsplit(tab.url).query)["run"][index].removeprefix("mine/"))


def click_to_the_end(tab, choose):
    """At each question, click what `choose` picks from the options until it picks nothing, and send that."""
    heading = tab.locator(".st-key-seat h4, [data-testid=stHeading] h3")
    for _ in range(40):
        expect(heading).to_have_text(re.compile(r"Question \d+|How you did"))
        settled(tab)
        asked = heading.inner_text()
        if asked == "How you did":
            return
        picked = []
        while heading.inner_text() == asked:
            options = tab.locator(".st-key-seat_options button")
            index = choose(asked, options.locator("p").all_inner_texts(), picked)
            before = tab.locator(".st-key-seat").inner_text()
            if index is None:
                tab.get_by_role("button", name=re.compile("Send my answer|None of these|Go on with none")).click()
            else:
                picked.append(options.nth(index).inner_text())
                options.nth(index).click()
            tab.wait_for_function("was => document.querySelector('.st-key-seat')?.innerText !== was", arg=before)
            settled(tab)
    raise AssertionError("the run did not end")


def test_a_student_finishes_a_hypertree(tab, app, app_folder):
    solution = run_task(exercise("trip", 1).header.task, width=8).last(Checked).picture.stays
    dates = {f"[{stay.city}]": f"day {stay.first} to {stay.last}" for stay in solution}

    def worked_out_on_paper(asked, options, picked):
        """The right dates for a city, and one other range for good measure; otherwise the first option."""
        right = next((days for city, days in dates.items() if city in asked), None)
        if right in options and not picked:
            return options.index(right)
        return 0 if options and len(picked) < 2 else None

    tab.goto(f"{app}/Be_the_model?exercise=trip")
    click_to_the_end(tab, worked_out_on_paper)
    run = run_in_address(tab, app_folder)
    assert run.success
    assert run.answered_by == "a student (manual route)"
    assert {"select", "expand", "solve", "plan"} <= {question.kind for question in run.questions}
    expect(tab.get_by_test_id("stTable")).to_contain_text("HTP, width 8")
    expect(tab.locator(".who")).to_have_text(["Answered by: a student (manual route)", "Answered by: rule-based"])


def test_a_student_finishes_an_episode(tab, app, app_folder):
    visits = {}

    def explore(asked, options, picked):
        """One known move at a time, to the room least visited; or the coin, where it can be had."""
        known = [index for index, option in enumerate(options) if "(known)" in option]
        if take := [index for index in known if options[index].startswith("take")]:
            return take[0]
        if picked:
            return None
        room = lambda index: re.search(r"room_\d", options[index])[0]  # noqa: E731
        index = min(known, key=lambda index: visits.get(room(index), 0))
        visits[room(index)] = visits.get(room(index), 0) + 1
        return index

    tab.goto(f"{app}/Be_the_model?exercise=coin")
    click_to_the_end(tab, explore)
    run = run_in_address(tab, app_folder)
    assert (run.success, run.answered_by) == (True, "a student (manual route)")
    expect(tab.get_by_test_id("stTable")).to_contain_text("aggressive-planner")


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
    fork = run_in_address(tab, app_folder, 1)
    assert [answer.by.kind for answer in fork.all(Answered)] == ["manual"] + ["rules"] * 4
    assert parent.read_bytes() == before

    tab.get_by_role("button", name="Take it home").click()
    with tab.expect_download() as download:
        tab.get_by_role("button", name="One HTML file").click()
    assert "They part at question 1" in download.value.path().read_text(encoding="utf-8")


def test_two_visitors_do_not_see_each_others_work(browser, tmp_path):
    command = (sys.executable, "-m", "htp_core.cli", "--classroom")
    with serving(tmp_path, command) as app, visiting(browser) as ada, visiting(browser) as bo:
        ada.goto(f"{app}/Be_the_model?exercise=blocksworld")
        ada.get_by_role("button", name="Finish for me").click()
        expect(ada.get_by_text("How you did")).to_be_visible()
        her_address = ada.url

        bo.goto(her_address)
        expect(bo.get_by_test_id("stAlert")).to_contain_text("There is no run")
        for visitor, own in ((bo, 0), (ada, 1)):  # a fresh page load, so only the cookie says who she is
            visitor.goto(f"{app}/Runs")
            expect(visitor.locator(".st-key-run_rows a").first).to_be_visible()
            settled(visitor)
            expect(visitor.locator(".st-key-run_rows a[href*='run=mine']")).to_have_count(own)

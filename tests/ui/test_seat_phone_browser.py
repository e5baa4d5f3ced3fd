"""A student with a phone takes a lesson, and plays a hypertree and an episode, by touch alone."""

import re
import time

import pytest
from playwright.sync_api import expect

from htp_core.lessons.lesson import find_lessons
from htp_core.runs.events.planning import Checked, Selected
from htp_core.ui.seat.exercises import exercise
from tests.browser import visiting
from tests.methods.support import run_task
from tests.ui.seat_support import ready, run_in_address
from tests.ui.support import SIZES, in_reach, scrolling_sideways, settled

OPTIONS = ".st-key-seat_options button"


@pytest.fixture
def phone(browser):
    with visiting(browser, has_touch=True, is_mobile=True) as tab:
        tab.set_viewport_size(SIZES["phone"])
        yield tab


def assert_all_is_in_view(tab, heading=".st-key-seat h4", options=OPTIONS):
    stage = tab.locator(".stage:visible")
    for part in (stage, tab.locator(".caption:visible"), tab.get_by_role("button", name="Step forward")):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert stage.bounding_box()["width"] > 350 and stage.bounding_box()["height"] > 120
    assert in_reach(tab.locator(heading))
    if tab.locator(options).count():
        assert in_reach(tab.locator(options).first)
    assert scrolling_sideways(tab) == []


def tap(tab, control):
    before = tab.locator(".st-key-seat").inner_text()
    control.tap()
    tab.wait_for_function("was => document.querySelector('.st-key-seat')?.innerText !== was", arg=before)
    ready(tab)


def tap_to_the_end(tab, choose):
    """At each question, tap what `choose` gives until it gives nothing, and send that."""
    heading = tab.locator(".st-key-seat :is(h3, h4)")
    ready(tab)
    for _ in range(40):
        expect(heading).to_have_text(re.compile(r"Question \d+|How you did"))
        if (asked := heading.inner_text()) == "How you did":
            settled(tab)
            assert scrolling_sideways(tab) == []
            return
        assert_all_is_in_view(tab)
        picks = 0
        while heading.inner_text() == asked:
            control = choose(asked, tab.locator(f"{OPTIONS} p").all_inner_texts(), picks)
            if control is None:
                control = tab.get_by_role("button", name=re.compile("Send my answer|None of these|Go on with none"))
                assert in_reach(control)
            tap(tab, control)
            picks += 1
    raise AssertionError("the run did not end")


def double_tap(phone, control):
    """The taps carry their own times, so that they are a double one however busy the machine is."""
    box, devtools, began = control.bounding_box(), phone.context.new_cdp_session(phone), time.time() - 0.1
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    for index, (kind, points) in enumerate([("touchStart", [point]), ("touchEnd", [])] * 2):
        devtools.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": began + index / 30}
        )


def test_a_whole_lesson(phone, app):
    lesson, turn = next(iter(find_lessons(None)[0].values())), phone.locator(".lesson-next")
    phone.goto(f"{app}/Learn")
    for page in lesson.page:
        expect(phone.locator(".lesson-text h2")).to_have_text(page.title)
        assert_all_is_in_view(phone, ".lesson-text h2", ".lesson-option")
        if page.predict:
            phone.locator(".lesson-option").last.tap()
            expect(phone.get_by_text(re.compile("✓ Yes|✕ Not this time"))).to_be_in_viewport()
        assert in_reach(turn)
        phone.wait_for_timeout(550)  # or it would be the second tap of a double one
        double_tap(phone, turn)
    expect(phone).to_have_url(re.compile("lesson=rules&page=1"))


def test_a_hypertree_with_its_leaves_picked_in_the_tree(phone, app, app_folder):
    solution = run_task(exercise("trip", 1).header.task, width=8).last(Checked).picture.stays
    dates = {f"[{stay.city}]": f"day {stay.first} to {stay.last}" for stay in solution}
    tapped = []

    def worked_out_on_paper(asked, options, picks):
        """The right dates for a city; otherwise the first leaf or option."""
        if "Which leaf" in asked:
            leaf = phone.locator(".node.pickable").first
            tapped.append(int(leaf.get_attribute("data-node")))
            return leaf
        right = next((days for city, days in dates.items() if city in asked), None)
        return None if picks or not options else phone.locator(OPTIONS).nth(options.index(right) if right else 0)

    phone.goto(f"{app}/Be_the_model?exercise=trip")
    tap_to_the_end(phone, worked_out_on_paper)
    run = run_in_address(phone, app_folder)
    assert (run.success, run.answered_by) == (True, "a student (manual route)")
    assert {"select", "expand", "solve", "plan"} <= {question.kind for question in run.questions}
    assert [each.node for each in run.all(Selected) if each.question] == tapped
    expect(phone.get_by_test_id("stTable")).to_contain_text("HTP, width 8")
    expect(phone.locator(".who")).to_have_text(["Answered by: a student (manual route)", "Answered by: rule-based"])


def test_an_episode_with_its_moves_picked_on_the_map(phone, app, app_folder):
    visits = {}

    def explore(asked, options, picks):
        """One known move at a time, to the room least visited; or the coin, where it can be had."""
        known = [option for option in options if "(known)" in option]
        if take := [option for option in known if option.startswith("take")]:
            return phone.locator(OPTIONS).nth(options.index(take[0]))
        if picks:
            return None
        room = min((option.split()[3] for option in known), key=lambda room: visits.get(room, 0))
        visits[room] = visits.get(room, 0) + 1
        return phone.get_by_role("button", name=f"Choose {room}", exact=True)

    phone.goto(f"{app}/Be_the_model?exercise=coin")
    tap_to_the_end(phone, explore)
    run = run_in_address(phone, app_folder)
    assert (run.success, run.answered_by) == (True, "a student (manual route)")
    expect(phone.get_by_test_id("stTable")).to_contain_text("aggressive-planner")

import re

import pytest
from playwright.sync_api import expect

from htp_core.commitment.knowledge import connection
from htp_core.views.export import export_html
from tests.views.test_episode_story import INTO_A_WALL, PAST_THE_WRONG_DOOR, by_hand, generated


@pytest.fixture
def show(tab, tmp_path):
    def open_export(*runs):
        path = tmp_path / "episodes.html"
        path.write_text(export_html(runs), encoding="utf-8")
        tab.goto(path.as_uri())
        return tab.locator(".pane")

    return open_export


def named(pane, attribute):
    return pane.locator(f"[data-{attribute}]").evaluate_all(f"all => all.map(one => one.dataset.{attribute})")


def forward(tab, steps=1):
    for _ in range(steps):
        tab.keyboard.press("ArrowRight")


def test_the_map_grows_as_two_agents_guess_wrongly(tab, show):
    panes = show(by_hand(INTO_A_WALL), by_hand(PAST_THE_WRONG_DOOR))
    walled, misled = panes.nth(0), panes.nth(1)
    assert (named(walled, "room"), named(walled, "unlocated")) == (["A", "B"], ["C", "D"])
    first_place = walled.locator("[data-room=B]").bounding_box()

    forward(tab)
    assert named(walled, "ghost") == ["D"]
    expect(walled.locator(".leg")).to_have_count(2)
    expect(walled.locator(".leg.assumed")).to_have_count(1)

    forward(tab, 2)
    expect(walled.locator(".alarm")).to_have_text("✕ Rejected")
    expect(walled.locator(".walker")).to_have_attribute("data-at", "B")
    expect(walled.locator("[data-room=B] .wall")).to_have_count(2)
    expect(misled.locator(".setback.mismatch")).to_be_visible()
    expect(misled.locator("[data-room=C]")).to_contain_text("not D")

    forward(tab)
    expect(walled.locator(".alarm")).to_have_text("✕ Assumed")
    expect(walled.locator("[data-count=failed]")).to_have_text("1 failed")
    assert named(tab.locator(".cost-chart"), "failed") == ["1", "0"]

    tab.keyboard.press("End")
    expect(walled.locator(".corridor.walked")).to_have_count(3)
    assert walled.locator("[data-room=B]").bounding_box() == first_place

    tab.keyboard.press("Home")
    assert named(walled, "room") == ["A", "B"]
    expect(tab.locator(".pane .setback")).to_have_count(0)


def test_the_switch_reveals_the_hidden(tab, show):
    pane = show(by_hand(INTO_A_WALL))
    tab.get_by_role("switch").click()

    assert (named(pane, "room"), named(pane, "unlocated")) == (["A", "B", "C", "D"], [])
    expect(pane.locator(".room.secret")).to_have_count(2)


def test_an_unfinished_run_has_no_switch_and_names_stay_text(tab, show):
    rooms = ("<b>hall</b>", "great hall")
    pane = show(by_hand(rooms=rooms, connections=(connection(*rooms, "north"),), finish=False))

    expect(pane.locator(".room > b")).to_have_text(rooms)
    expect(tab.get_by_role("switch")).to_have_count(0)


def test_a_household_shows_contents_once_they_are_seen(tab, show):
    pane = show(generated("household", "conservative-planner"))
    expect(pane.locator("[data-piece]")).to_have_count(3)
    expect(pane.locator(".wanted")).to_have_count(0)

    tab.keyboard.press("End")
    expect(pane.locator(".piece.at:has(.target) .wanted")).to_be_visible()


def test_runs_of_different_problems_say_so(tab, show):
    panes = show(generated("coin", "aggressive-planner"), generated("household", "aggressive-planner"))

    expect(tab.get_by_text("These runs are of different problems")).to_be_visible()
    expect(panes.locator(".room.here")).to_have_count(2)


def test_four_panes_fit_the_screen_and_the_address_keeps_clock_and_step(tab, app):
    strategies = ("aggressive-planner", "conservative-planner", "guided-planner", "aggressive-formalizer")
    tab.goto(f"{app}/Episodes?" + "&".join(f"run=play/coin/0/10/strategy:{name}" for name in strategies))
    tab.get_by_role("button", name="By call").click()
    forward(tab, 3)
    expect(tab).to_have_url(re.compile("(?=.*clock=call)(?=.*step=3)"))

    tab.reload()
    expect(tab.locator("[data-count=calls]")).to_have_text(["2 calls"] * 4)
    for part in tab.locator(".field, .caption, .cost-chart, .controls, .map-key").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    tab.get_by_role("button", name="D", exact=True).click()
    tab.get_by_role("tab", name="PDDL").click()
    expect(tab.locator(".diff ins").first).to_be_visible()

    tab.get_by_role("button", name="Compare").click()
    tab.get_by_label("Problem", exact=True).fill("11")
    tab.get_by_role("button", name="Play, with rule-based answers").click()
    expect(tab.get_by_text("coin, task 11")).to_be_visible()
    expect(tab.locator("[data-count=calls]")).to_have_text(["0 calls"] * 4)
    expect(tab.get_by_role("button", name="Play, with rule-based answers")).to_be_hidden()

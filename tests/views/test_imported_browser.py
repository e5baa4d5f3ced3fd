"""Imported episodes, as they are drawn."""

from xml.etree import ElementTree

from playwright.sync_api import expect

from tests.importers import logs
from tests.views.imported import MUG_TO_THE_SHELF, REFUSED, TO_THE_COIN, divided, episode, imported, large_room
from tests.views.inspection import PHONE, PROJECTOR, mount, payload, prepare
from tests.views.test_episode_story import by_hand
from tests.views.test_episodes_browser import named
from tests.views.test_saving_browser import save, squeezed, words_of


def test_a_room_is_followed_turn_by_turn_and_saved_with_its_source(tab, export):
    export(episode([*MUG_TO_THE_SHELF[:6], *[REFUSED] * 3]))
    drawer = tab.locator("[data-piece='drawer 1']")
    expect(drawer).to_have_attribute("title", "drawer 1: not visited")
    expect(tab.locator("[data-count=calls]")).to_have_text("? calls unknown")

    tab.get_by_role("button", name="open drawer 1").click()
    expect(drawer).to_have_attribute("title", "drawer 1: open; mug 1, pen 2")
    expect(drawer.locator(".prize, .setback")).to_have_count(2)
    expect(tab.locator(".words")).to_contain_text(MUG_TO_THE_SHELF[2][1])

    tab.get_by_role("button", name="open shelf 1").last.click()
    expect(tab.locator(".in-hand .treated")).to_have_text("hot")
    expect(tab.locator(".alarm")).to_have_text(["✕ Location", "↻ Loop ×3"])
    assert named(tab.locator(".kind:has(.looped)"), "piece") == ["microwave 1"]
    expect(tab.locator(".turns > .looped")).to_have_count(3)

    tab.get_by_role("button", name="Answered by: a model (imported)").click()
    expect(tab.locator(".source")).to_contain_text("The data is by A. Author.", use_inner_text=True)
    tab.keyboard.press("Escape")
    expect(tab.locator(".source")).to_be_hidden()
    assert squeezed("Imported from log.txt. The data is by") in words_of(ElementTree.parse(save(tab, "svg")))


def test_doors_sub_tasks_and_forks_show_only_what_there_is(tab):
    prepare(tab)
    mount(tab, episode(TO_THE_COIN, logs.KITCHEN))
    assert (named(tab, "room"), named(tab, "unlocated")) == (["kitchen", "hall"], [])
    expect(tab.locator(".field :is(.unknown, .door:not(.ajar), .prize)")).to_have_count(2)
    tab.evaluate("player.go(3)")
    expect(tab.locator(".door.ajar")).to_have_count(1)
    expect(tab.locator("[data-room='living room'] .prize")).to_be_visible()

    mount(tab, divided(), step=8)
    expect(tab.locator(".node.current > text")).to_have_text("From a drawer")
    expect(tab.locator(".node.missed > text")).to_have_text("From a shelf")

    mount(tab, imported(logs.FORMALIZER), by_hand(), step=1)
    expect(tab.locator(".pane .asked")).to_contain_text(["Question 1", "Question 1"])
    assert [pane.get_by_text("Change this answer").count() for pane in tab.locator(".pane").all()] == [0, 1]


def test_the_largest_room_and_odd_logs_are_drawn_whole_at_every_step(tab):
    large, idle = episode(MUG_TO_THE_SHELF, large_room()), episode([])
    lost = episode([("move up", "You are in the attic."), ("move west", "Unknown action")], logs.KITCHEN)
    for size, runs in ((PROJECTOR, [large, divided(), lost, idle]), (PHONE, [large])):
        prepare(tab, size)
        assert tab.evaluate("(json) => inspectRuns(json, {})", payload(*runs))["faults"] == {}
        assert tab.locator(".field").first.evaluate("(field) => field.scrollHeight - field.clientHeight") <= 1

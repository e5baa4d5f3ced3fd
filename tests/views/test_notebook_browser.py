"""ReAct's timeline and notebook, in a browser."""

from xml.etree import ElementTree

from playwright.sync_api import expect

from tests.methods.test_react import FIRST, MEALS, PLAN, SAVE, SIGHTS, STAYS, react
from tests.ui.support import at_step
from tests.views.support import HOSTILE
from tests.views.test_saving_browser import save, squeezed, words_of


def test_the_notebook_shows_what_was_saved_lost_and_never_fetched(tab, export):
    export(react(STAYS, MEALS, HOSTILE, SAVE, STAYS, SAVE, SIGHTS, PLAN), step=3)
    outcomes = tab.locator(".notebook-outcome")
    pages, lost = (tab.locator(f".notebook-{shelf} li span") for shelf in ("book", "losses"))
    expect(outcomes).to_have_text(["✕ lost", "● in view", "! error"])
    expect(lost).to_have_text([f"Stays in {FIRST}"])
    expect(tab.locator(".notebook-action")).to_have_text(HOSTILE)
    expect(tab.locator(".notebook-book li, .notebook-unfetched")).to_have_count(0)

    for step in range(4, 9):
        tab.keyboard.press("ArrowRight")
        at_step(tab, step)
    expect(pages).to_have_text([f"Restaurants in {FIRST}", f"Stays in {FIRST}"])
    expect(lost).to_have_text([f"Attractions in {FIRST}"])
    expect(tab.locator(".notebook-unfetched")).to_contain_text("Cities in")
    expect(tab.locator(".notebook-now")).to_be_in_viewport(ratio=0.99)
    assert squeezed("easier than in the benchmark") in words_of(ElementTree.parse(save(tab, "svg")))

    pages.last.click()
    expect(tab.locator(".tab-body")).to_contain_text("minimum nights")
    expect(tab.locator(".tab-body .question")).to_have_count(2)

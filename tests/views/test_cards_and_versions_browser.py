"""The diagrams of HiAR-ICL and EvoAgent."""

import json

from playwright.sync_api import expect

from tests.methods.support import run_task
from tests.methods.whole_plans import PARTY, evo_model, hiar_model
from tests.views.support import HOSTILE
from tests.views.test_saving_browser import save


def test_versions_show_their_differences_and_who_was_discarded(tab, export):
    model = evo_model(
        invent=json.dumps({"name": "<b>Baker</b>", "description": HOSTILE}),
        screen=lambda q: "discard" if q.id == "round 1/try 1/screen" else "keep",
    )
    export(run_task(PARTY, model, method="evoagent"), step=7)
    rows = ["Version 12 lines", "<b>Baker</b>discarded", "<b>Baker</b>merged", "Version 2−1 +1"]
    expect(tab.locator(".versions-spine button")).to_have_text(rows)
    expect(tab.locator(".versions-line")).to_have_text(["Invite.", "−Cook.", "+After round 1/merge"])
    tab.locator(".versions-left button").press("Enter")
    expect(tab.locator(".tab-body .versions-note")).to_have_text([HOSTILE, "The screen says discard."])
    assert ">discarded<" in save(tab, "svg").read_text()


def test_cards_lead_to_lanes_and_a_vote(tab, export):
    model = hiar_model(act=HOSTILE, conclude=lambda q: "Agreed." if "path AC" in q.id else q.id)
    run = run_task(PARTY, model, method="hiar-icl", votes=2)
    export(run, step=4)
    expect(tab.locator(".cards-card.cards-followed")).to_have_text(["OC", "AC", "DC", "AOC", "ADC"])
    expect(tab.locator(".cards-lanes .cards-lit")).to_have_count(3)  # the lanes that share the action A
    expect(tab.locator(".cards-vote button")).to_have_count(0)
    tab.get_by_role("button", name="This task: 9 conditions").press("Enter")
    expect(tab.locator(".tab-body .cards-conditions li")).to_have_count(9)

    export(run, step=15)
    expect(tab.locator(".cards-action em")).to_have_text(["stopped"] * 2)
    expect(tab.locator(".cards-vote .cards-lit")).to_have_text("Plan 32 votes, wins")
    expect(tab.locator(".cards-origin")).to_contain_text("not learned")

"""The search tree of RAP and LATS, in a browser."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from htp_core.domains.blocksworld.vocabulary import PLAIN
from htp_core.methods.lats.events import LatsBackedUp, LatsChosen, LatsExpanded, LatsSelected
from htp_core.runs import Run
from htp_core.runs.events.base import MethodStep
from tests.methods.searching import rap_model, two_ways
from tests.methods.support import Scripted, generated, run_task
from tests.methods.test_lats import PROPOSALS
from tests.views import inspection
from tests.views.support import HOSTILE
from tests.views.test_saving_browser import save
from tests.views.test_search_tree import lats_run, predicting


@pytest.fixture(scope="module")
def awkward():
    """A deep tree, a wide one, one with long steps, and runs that are cut short or fail on nonsense."""
    task, many = generated("blocksworld"), [(f"step number {n}", 0.5, 0.5 + n / 20) for n in range(8)]
    wide = rap_model({"": many, many[-1][0]: many}, {}, "[PLAN][PLAN END]")
    lats = lats_run(PROPOSALS | {"": ["A", "B", HOSTILE]}, iterations=4)
    return [
        run_task(task, two_ways(length=17), method="rap", iterations=1, tree_depth=17),
        run_task(task, wide, method="rap", iterations=2, samples=8, tree_depth=2),
        run_task(task, two_ways(padding=" | Lunch: a long name" * 20), method="lats", iterations=2),
        lats,
        Run(lats.header, lats.events[:9]),
        run_task(task, Scripted(propose="nonsense"), method="rap"),
    ]


def test_values_flow_up_and_a_rollout_gives_way_to_its_reflection(tab, export):
    run = lats_run(PROPOSALS | {"": ["A", "B", HOSTILE]}, iterations=2)
    events = run.all(MethodStep)
    export(run, step=events.index(run.all(LatsBackedUp)[0]) + 1)
    expect(tab.locator(".search-tree-node[data-kind=rollout] strong")).to_have_text(["C", "X!"])
    expect(tab.locator(".search-tree-tag")).to_have_text(["↑ 0.40"] * 3)
    expect(tab.locator(".search-tree-node strong").nth(3)).to_have_text(HOSTILE[:59] + "…")
    tab.locator(".search-tree-node").nth(3).click()
    expect(tab.locator(".tab-body").get_by_text(HOSTILE, exact=True)).to_be_visible()
    assert "↑ 0.40" in save(tab, "svg").read_text(encoding="utf-8")

    tab.get_by_role("slider").fill(str(events.index(run.all(LatsSelected)[1]) + 1))
    expect(tab.locator(".search-tree-node[data-kind=rollout]")).to_have_count(0)
    card = tab.locator(".search-tree-reflection > *")
    expect(card).to_have_text(["R1 Rollout 1 ✕ plan 4/10", "Avoid A C X!"])
    tab.locator(".search-tree-node", has_text="R1").press("Enter")
    expect(tab.locator(".tab-body .search-tree-sheet").last).to_contain_text("Avoid A C X!")

    tab.get_by_role("slider").fill(str(events.index(run.all(LatsExpanded)[1]) + 1))
    expect(card.last).to_have_text("In this prompt: Avoid A C X!")

    tab.get_by_role("slider").fill(str(events.index(run.last(LatsChosen)) + 1))
    expect(tab.locator(".search-tree-path strong")).to_have_text(["Start", "A", "C", "X!"])


def test_a_wrong_prediction_stands_beside_the_truth_and_opens_its_call(tab, export):
    export(predicting(PLAIN, "pick up red", "red is on top of blue, blue is on the table"), step=3)
    expect(tab.locator(".search-tree-towers")).to_have_text(["redblue", "blue"])
    assert Image.open(save(tab, "png")).width > 1000
    tab.locator(".search-tree-node", has_text="wrong state").click()
    expect(tab.locator(".tab-body .question").last).to_contain_text("Predict the state after this step")


def test_on_a_phone_the_current_node_is_in_view_and_no_labels_overlap(tab, awkward):
    inspection.prepare(tab, inspection.PHONE)
    for run in awkward:
        assert tab.evaluate("(json) => inspectRuns(json, {})", inspection.payload(run))["faults"] == {}


def test_a_long_path_is_flattened_until_its_start_is_in_view(tab):
    run = run_task(generated("blocksworld"), two_ways(length=11), method="rap", iterations=1, tree_depth=11)
    inspection.prepare(tab)
    inspection.mount(tab, run, step=len(run.all(MethodStep)) - 1)
    expect(tab.locator(".search-tree-tag")).to_have_count(12)
    for end in (tab.locator(".search-tree-path").first, tab.locator(".search-tree-path").last):
        expect(end).to_be_in_viewport(ratio=0.99)

    assert tab.evaluate("faultsNow()") == []
    tab.locator(".search-tree-lit").evaluate("(node) => node.style.top = '2000px'")
    assert tab.evaluate("faultsNow()") == ["out of view: the search tree's current node"]

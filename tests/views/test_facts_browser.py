"""The picture of a PDDL plan."""

from tests.garden import FORGETFUL, RIGHT, garden, gardener, planned
from tests.methods.support import run_task
from tests.views.inspection import PHONE, PROJECTOR, mount, payload, prepare


def lines(tab, selector):
    return [" ".join(text.split()) for text in tab.locator(f".facts {selector} li").all_inner_texts()]


def test_each_action_shows_its_facts_and_a_failure_its_cause(tab):
    prepare(tab)
    mount(tab, planned(garden("p2"), FORGETFUL), step=1)
    assert lines(tab, ".fact-cloud") == ["(at shed)", "(hands-free)", "(lies green-can shed)"]

    tab.evaluate("player.go(9)")
    assert (lines(tab, ".deletes"), lines(tab, ".adds")) == (["− (full green-can)"], ["+ (watered leeks)"])
    assert lines(tab, ".fact-goal") == ["○ (watered beans)", "✓ (watered leeks)"]

    tab.evaluate("player.go(12)")
    assert lines(tab, ".needs")[0] == "✕ (full green-can) Not true: action 8 deleted it"


def test_no_labels_overlap_alone_or_side_by_side(tab):
    runs = [planned(garden("p2"), plan) for plan in (FORGETFUL, RIGHT)]
    for size, shown in (PROJECTOR, runs), (PHONE, runs[:1]):
        prepare(tab, size)
        found = tab.evaluate("(json) => inspectRuns(json, {})", payload(*shown))
        assert found == {"faults": {}, "stepped": 14}


def test_no_labels_overlap_in_a_hypertree_of_actions(tab):
    prepare(tab)
    found = tab.evaluate("(json) => inspectRuns(json, {})", payload(run_task(garden(), gardener())))
    assert found == {"faults": {}, "stepped": 13}

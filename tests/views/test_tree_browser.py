"""The drawn tree under a finger, a mouse and the keyboard, and the panels that lead to its nodes."""

import json

import pytest
from playwright.sync_api import expect

from htp_core.locations import SAMPLES
from htp_core.runs.reading import find_runs, load_run
from tests.browser import visiting
from tests.methods.support import generated, run_task
from tests.ui.support import nodes
from tests.views.inspection import LOW_STAGE, PHONE, mount, payload, prepare
from tests.views.support import sample, two_way_choices

TRIP = sample("plans/claude-trip-2")
CITIES_LISTED = 8


@pytest.fixture
def phone(browser):
    with visiting(browser, has_touch=True) as tab:
        prepare(tab, PHONE, LOW_STAGE)
        yield tab


def offer(run, *labels):
    drawn = json.loads(payload(run))["panes"][0]["nodes"]
    return {str(node["id"]): node["label"] for node in drawn if node["label"] in labels}


def picked(tab, pickable):
    return [pickable[target] for target in tab.evaluate("picks")]


def box_of(tab, label):
    return tab.locator(".tree-view .node", has_text=label).locator("> rect").bounding_box()


def middle(box):
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def touch(tab, *moments):
    """Each moment is where the fingers are."""
    devtools = tab.context.new_cdp_session(tab)
    for index, fingers in enumerate([*moments, []]):
        kind = "touchMove" if index and fingers else "touchStart" if fingers else "touchEnd"
        points = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(fingers)]
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def test_one_finger_pans_and_two_pinch_and_neither_picks(phone):
    mount(phone, TRIP, step=CITIES_LISTED, pickable=offer(TRIP, "Geneva"))
    before = box_of(phone, "Geneva")
    x, y = middle(before)
    touch(phone, [(x, y)], [(x - 30, y)], [(x - 60, y + 20)])
    assert middle(box_of(phone, "Geneva")) == pytest.approx((x - 60, y + 20), abs=1)

    x, y = x - 60, y + 20
    touch(phone, *([(x - apart, y), (x + apart, y)] for apart in (30, 45, 60)))
    after = box_of(phone, "Geneva")
    assert after["width"] == pytest.approx(2 * before["width"], rel=0.02)
    assert middle(after) == pytest.approx((x, y), abs=2)
    assert phone.evaluate("picks") == []


def test_a_tap_picks_even_if_it_wobbles_or_just_misses(phone):
    pickable = offer(TRIP, "Berlin", "Rome")
    mount(phone, TRIP, step=CITIES_LISTED, pickable=pickable)
    expect(phone.locator(".pickable .pick")).to_have_text(["pick", "pick"])
    x, y = middle(box_of(phone, "Berlin"))
    touch(phone, [(x, y)], [(x + 6, y)])
    phone.wait_for_function("picks.length === 1")
    rome = box_of(phone, "Rome")
    phone.touchscreen.tap(rome["x"] - 6, rome["y"] + rome["height"] / 2)
    phone.wait_for_function("picks.length === 2")
    assert picked(phone, pickable) == ["Berlin", "Rome"]


def test_a_phone_has_readable_type_and_tools_for_a_finger(phone):
    mount(phone, sample("plans/claude-travel-2"), step=27)
    assert phone.locator(".node.current > text").evaluate("text => 17 * text.getScreenCTM().a") >= 11.9
    for tool in [phone.get_by_label(name, exact=True) for name in ("Find a node", "Follow", "Whole tree")]:
        expect(tool).to_be_in_viewport(ratio=1)
        assert (tool.bounding_box()["width"], tool.bounding_box()["height"]) == (40, 40)


def test_every_node_that_can_be_picked_can_be_reached(phone):
    run = two_way_choices(12)
    pickable = offer(run, *(f"Choice {number}" for number in range(12)))
    mount(phone, run, step=1, pickable=pickable)
    more, last = phone.get_by_role("button", name="more to pick"), phone.get_by_role("button", name="Pick Choice 11")
    expect(last).not_to_be_in_viewport()
    for _ in range(2):  # five fit at a time
        more.tap()
    expect(last).to_be_in_viewport(ratio=1)

    phone.locator(".tree-view .tree").focus()
    phone.keyboard.press("Tab")
    expect(phone.get_by_role("button", name="Pick Choice 0")).to_be_in_viewport(ratio=1)
    phone.keyboard.press("Enter")
    phone.keyboard.press("Tab")
    phone.keyboard.press("Space")
    assert picked(phone, pickable) == ["Choice 0", "Choice 1"]


def test_a_new_choice_is_brought_into_view_and_a_click_picks(tab):
    prepare(tab)
    mount(tab, TRIP, step=CITIES_LISTED)
    tab.locator(".tree-view .tree").focus()
    for _ in range(12):
        tab.keyboard.press("Shift+ArrowLeft")
    pickable = offer(TRIP, "Riga")
    tab.evaluate("pickable => player.update(player.data, { ...player.host, pickable })", pickable)
    expect(tab.locator(".pickable")).to_be_in_viewport(ratio=1)
    tab.mouse.click(*middle(box_of(tab, "Geneva")))
    tab.mouse.click(*middle(box_of(tab, "Riga")))
    assert (picked(tab, pickable), nodes(tab, ".selected")) == (["Riga"], ["Geneva"])


def test_follow_opens_a_fold_that_hides_the_step_and_keeps_up_with_any_size(tab):
    prepare(tab)
    mount(tab, TRIP, step=CITIES_LISTED)
    tab.get_by_role("tab", name="Outline").click()
    tab.get_by_role("button", name="Fold Cities with open dates").click()
    tab.keyboard.press("ArrowRight")
    assert nodes(tab, ".current") == ["Rome"]
    for width, height in [(300, 480), (844, 390), (660, 900)]:
        tab.set_viewport_size({"width": width, "height": height})
        found = tab.evaluate("json => inspectRuns(json, {})", payload(sample("plans/claude-custom-release")))
        assert found["faults"] == {}


def test_a_search_keeps_up_with_the_step(tab):
    prepare(tab)
    mount(tab, TRIP, step=4)
    search, count = tab.get_by_label("Find a node"), tab.locator(".find output")
    search.fill("day")
    expect(count).to_have_text("none at this step")
    tab.evaluate("player.go(7)")
    expect(count).to_have_text("2 found")
    assert nodes(tab, ".found") == ["day 1 to 3", "day 7 to 9"]
    search.press("Enter")
    search.press("Enter")
    expect(count).to_have_text("2 of 2")
    tab.evaluate("player.go(5)")
    expect(count).to_have_text("1 found")


_FOLLOW_EVERY_LINK = """() => {
    const find = (selector) => player.root.querySelector(selector);
    const links = () => {
        player.jump(Infinity);
        player.board.tabs.select("Plan");
        return player.root.querySelectorAll(".checks button");
    };
    return [...links().keys()].map((index) => {
        links()[index].click();
        find(".asked button").click();
        const [node, asked, caption] =
            [".tab-body h3", ".question h3", ".caption"].map((at) => find(at).textContent);
        return { node, asked, caption, selected: player.board.runs[0].view.state.selected, fork: forks.at(-1) };
    });
}"""


def test_where_it_was_decided_leads_to_the_call_that_decided_it(tab):
    prepare(tab)
    runs = [*map(load_run, find_runs(SAMPLES / "plans")), run_task(generated("travel", size=3))]
    counts = {}
    for run in runs:
        mount(tab, run)
        pane = json.loads(payload(run))["panes"][0]
        drawn = {node["id"]: node for node in pane["nodes"]}
        followed = tab.evaluate(_FOLLOW_EVERY_LINK)
        for link in followed:
            question, node = run.questions[link["fork"] - 1], drawn[link["selected"]]
            assert (link["node"], link["asked"]) == (node["label"], f"Question {link['fork']}: {question.title}")
            assert link["caption"] == next(
                step["caption"] for step in pane["steps"] if step["question"] == link["fork"]
            )
            while node["id"] != question.focus["node"]:  # only the call for a sub-task settles the nodes under it
                assert question.kind == "solve"
                node = drawn[node["parent"]]
        counts[run.path and run.path.name] = len(followed)
    assert counts["claude-travel-2.jsonl.gz"] == 74
    assert counts["claude-blocksworld-2.jsonl.gz"] > 0 < counts[None]

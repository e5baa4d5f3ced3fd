"""The task's picture, the hyperchains side by side and the free graph, in a real browser."""

import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from htp_core.views.export import export_html
from htp_core.views.free_graph import graph_html
from tests.methods.support import generated, run_task
from tests.ui.support import at_step, settled
from tests.views.support import HOSTILE, hostile_run, sample

TRIP = "plans/claude-trip-2"
PHONE = {"width": 390, "height": 844}


@pytest.fixture
def opened(tab, tmp_path):
    def open_page(page, address=""):
        path = tmp_path / "page.html"
        path.write_text(page, encoding="utf-8")
        tab.goto(f"{path.as_uri()}#{address}")

    return open_page


def expect_dates(tab, **dates):
    expect(tab.locator(".dates text")).to_have_text(list(dates.values()))
    assert [bar.get_attribute("data-city") for bar in tab.locator(".dates").all()] == list(dates)


def test_the_calendar_follows_the_step_and_the_lit_hyperchain_and_tells_nothing_early(tab, opened):
    opened(export_html([sample(TRIP)]), "step=0")
    expect(tab.locator(".task-picture .flight")).to_have_count(12)
    expect(tab.locator(".calendar .appointment")).to_have_count(2)
    expect_dates(tab)
    for _ in range(10):
        tab.keyboard.press("ArrowRight")
    expect_dates(tab, Dublin="1–3", Rome="3–7", London="7–9")
    tab.get_by_role("button", name="Hyperchain B", exact=True).click()
    expect_dates(tab, Dublin="1–3", London="7–9", Rome="9–13")
    expect(tab.locator(".task-picture .task-note")).to_contain_text("Free: days 3–7, 13–15. Left: Berlin")
    expect(tab.locator(".task-picture :is(.no-flight, .tried)")).to_have_count(0)
    for _ in range(5):
        tab.keyboard.press("ArrowRight")
    expect(tab.locator(".task-picture .no-flight[data-from=Dublin][data-to=Berlin]")).to_have_count(1)
    expect(tab.locator(".tried[data-city=Berlin]")).to_have_count(1)


@pytest.mark.parametrize(("domain", "size"), [("trip", 10), ("blocksworld", 20)])
def test_the_largest_tasks_have_labels_that_are_apart_and_in_view(tab, opened, domain, size):
    opened(export_html([run_task(generated(domain, size=size))]), "step=12&show=task")
    for viewport in ({"width": 1366, "height": 768}, {"width": 820, "height": 1180}, PHONE):
        tab.set_viewport_size(viewport)
        tab.reload()
        labels = tab.locator(".task-picture :is(.airport, .city-row, .toy) text")
        expect(labels.nth(size)).to_be_in_viewport()
        room = tab.locator(".task-picture").evaluate("box => box.getBoundingClientRect().toJSON()")
        boxes = labels.evaluate_all("all => all.map((label) => label.getBoundingClientRect().toJSON())")
        assert all(room["left"] <= box["left"] and box["right"] <= room["right"] for box in boxes)
        assert all(room["top"] <= box["top"] and box["bottom"] <= room["bottom"] for box in boxes)
        for one, other in combinations(boxes, 2):
            across = min(one["right"], other["right"]) - max(one["left"], other["left"])
            assert across <= 0 or abs(one["top"] - other["top"]) >= 0.75 * one["height"]


def test_on_a_phone_the_task_opens_large_and_then_is_a_strip_with_a_switch(tab, opened):
    tab.set_viewport_size(PHONE)
    opened(export_html([sample(TRIP)]), "step=0")
    expect(tab.locator(".node.current")).to_be_in_viewport(ratio=1)
    expect(tab.locator(".task-picture .airport").first).to_be_visible()
    for _ in range(7):
        tab.keyboard.press("ArrowRight")
    expect(tab.locator(".task-strip .held .whole")).to_have_text(["Dublin", "London"])
    tab.locator(".task-strip").click()
    expect_dates(tab, Dublin="1–3", London="7–9")
    expect(tab).to_have_url(re.compile("show=task"))


def test_hyperchains_stand_side_by_side_and_follow_the_step(tab, opened):
    opened(export_html([sample(TRIP)]), "step=10")
    tab.get_by_role("button", name="Hyperchains", exact=True).click()
    expect(tab.locator(".twig.own")).to_have_text(["◆ day 3 to 7", "◆ day 9 to 13", "◆ day 11 to 15"])
    expect(tab.locator(".chain-card .lane")).to_have_count(3)
    tab.keyboard.press("ArrowRight")
    expect(tab.locator(".chain-card > button em")).to_have_text(["live", "live", "✕ pruned"])
    expect(tab).to_have_url(re.compile("step=11"))
    tab.reload()
    expect(tab.locator(".chain-card.followed")).to_contain_text("no direct flight to it from Dublin")
    tab.get_by_role("tab", name="Outline").click()
    tab.locator(".outline").get_by_role("button", name="[Rome]").click()
    expect(tab.locator(".node.selected")).to_be_in_viewport()


def test_the_same_sub_goals_in_another_order_are_marked_and_numbered(tab, opened):
    opened(export_html([sample("plans/claude-blocksworld-2")]), "step=4&show=chains")
    moved = ["↕ yellow on top of blue", "↕ red on top of yellow", "↕ orange on top of white"]
    expect(tab.locator(".chain-card").first.locator(".moved")).to_have_text(moved)
    expect(tab.locator(".twig.own")).to_have_count(0)
    expect(tab.locator("[data-scene=Goal] [data-toy=orange] .rank")).to_have_text("2")
    tab.locator(".chain-card > button").first.click()
    expect(tab.locator("[data-scene=Goal] [data-toy=orange] .rank")).to_have_text("4")


def place_of(tab, node):
    return tab.locator(".graph").evaluate(
        """(graph, node) => {
          const { x, y } = graph.network.canvasToDOM(graph.network.getPosition(node));
          const { left, top } = graph.querySelector(".network").getBoundingClientRect();
          return [Math.round(x + left), Math.round(y + top)];
        }""",
        node,
    )


def test_a_free_graphs_nodes_can_be_dragged_and_its_labels_stay_text(tab, opened):
    requests = []
    tab.on("request", lambda request: requests.append(request.url))
    opened(graph_html([hostile_run()]))
    tab.get_by_role("button", name="Tidy").click()
    (x, y), root = place_of(tab, "n1"), place_of(tab, "n0")
    tab.mouse.click(x, y)
    expect(tab.locator(".about")).to_have_text(HOSTILE)
    tab.mouse.down()
    tab.mouse.move(x + 40, y + 120, steps=6)
    tab.mouse.up()
    assert place_of(tab, "n1")[1] > y + 80 and place_of(tab, "n0") == root
    tab.get_by_role("button", name="Tidy").click()
    assert place_of(tab, "n1") == [x, y]
    assert (tab.evaluate("window.hacked"), len(requests)) == (None, 1)


def test_the_page_switches_to_the_graph_and_back_and_an_example_can_be_chosen_again(tab, app):
    tab.set_viewport_size(PHONE)
    tab.goto(f"{app}/Hypertree?step=3")
    at_step(tab, 3)
    settled(tab)
    assert tab.locator(".st-key-toolbar").bounding_box()["height"] < 50
    for part in (".tree", ".caption", ".controls"):
        expect(tab.locator(part)).to_be_in_viewport(ratio=1)
    tab.keyboard.press("ArrowRight")
    tab.get_by_role("button", name="Free graph").click()
    expect(tab.frame_locator("iframe").locator(".who")).to_have_text("Answered by: Claude (manual route)")
    expect(tab).to_have_url(re.compile("view=graph"))
    expect(tab.locator(".player")).to_be_hidden()
    tab.get_by_role("button", name="Step by step").click()
    expect(tab.locator(".player")).to_be_visible()
    at_step(tab, 4)
    expect(tab).to_have_url(re.compile("step=4"))

    tab.get_by_role("button", name="Examples").click()
    choice = tab.get_by_role("button", name="Trip: six cities")
    choice.click()
    expect(choice).to_be_hidden()
    settled(tab)
    at_step(tab, 0)

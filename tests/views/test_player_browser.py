import re

import pytest
from playwright.sync_api import expect

from htp_core.locations import SAMPLES
from htp_core.runs.reading import find_runs, load_run
from htp_core.runs.writing import save_run
from tests.browser import visiting
from tests.methods.support import generated, run_task
from tests.ui.support import at_step, nodes
from tests.views.support import HOSTILE, hostile_run, sample, two_way_choices

TRIP = "hypertree/rules-trip-width-2"


def press(tab, key, times=1):
    for _ in range(times):
        tab.keyboard.press(key)


def test_stepping_through_a_sample_and_reopening_its_address(tab, app):
    tab.goto(f"{app}/Hypertree?run=sample/{TRIP}")
    at_step(tab, 0)
    expect(tab.locator(".node")).to_have_count(1)
    expect(tab.locator(".who")).to_have_text("Answered by: rule-based")
    expect(tab.locator(".task-card")).to_contain_text("Plan a trip of 12 days")

    press(tab, "ArrowRight", 10)
    at_step(tab, 10)
    assert nodes(tab, ".faded") == ["day 8 to 11"]
    expect(tab.locator(".branch.alternative")).to_have_count(3)
    expect(tab.locator(".tag")).to_contain_text("No city that is left can follow Prague")
    expect(tab.locator(".method [aria-current]")).to_contain_text("Prune to 2 hyperchains")

    press(tab, "ArrowLeft")
    at_step(tab, 9)
    assert (nodes(tab, ".faded"), nodes(tab, ".current")) == ([], ["Milan"])
    drawn = nodes(tab)

    expect(tab).to_have_url(re.compile(r"step=9"))
    tab.goto(tab.url)
    at_step(tab, 9)
    expect(tab.locator(".node > title")).to_have_text(drawn)
    for part in (".tree", ".caption", ".controls"):
        expect(tab.locator(part)).to_be_in_viewport(ratio=1)


def test_an_address_that_names_no_run_still_leads_to_the_examples(tab, app):
    tab.goto(f"{app}/Hypertree?run=mine/none&step=5")
    expect(tab.get_by_role("alert")).to_contain_text("There is no run 'mine/none' here")

    tab.get_by_role("button", name="Examples").press("Enter")
    choice = tab.get_by_role("button", name="Travel: three days")
    choice.press("Enter")
    at_step(tab, 0)
    expect(tab).to_have_url(re.compile("claude-travel-1"))
    expect(choice).to_be_hidden()
    press(tab, "ArrowRight")
    at_step(tab, 1)
    assert "Transportation" in nodes(tab)


def test_an_export_steps_from_a_file_with_no_request(tab, export):
    requests = []
    tab.on("request", lambda request: requests.append(request.url))
    path = export(sample("hypertree/rules-blocks"), sample("hypertree/rules-blocks-fork"))
    tab.get_by_role("button", name="Go to where they part").click()
    at_step(tab, 1)
    press(tab, "End")
    expect(tab.locator(".outcome b")).to_have_text(["✓ Solved", "✕ Failed"])
    assert [url.partition("#")[0] for url in requests] == [path.as_uri()]


def test_zoom_and_pan_survive_a_step(tab, export):
    export(sample(TRIP), step=9)
    tab.get_by_role("button", name="Zoom in").click()
    tab.locator(".tree").focus()
    press(tab, "Shift+ArrowDown")
    view = tab.locator(".tree > g").get_attribute("transform")
    press(tab, "ArrowRight", 4)
    at_step(tab, 13)
    expect(tab.locator(".tree > g")).to_have_attribute("transform", view)
    tab.get_by_role("button", name="Follow").click()
    expect(tab.locator(".tree > g")).not_to_have_attribute("transform", view)


def test_a_hyperchain_lights_and_a_node_tells_its_rule_prompt_and_reply(tab, export):
    export(sample(TRIP), step=14)
    tab.locator(".chains button", has_text=re.compile("^B")).click()
    assert sorted(nodes(tab, ".leaf.lit")) == ["day 1 to 4", "day 4 to 6", "day 7 to 10"]

    tab.locator(".node", has_text="Milan").locator("> rect").click(force=True)
    details = tab.get_by_role("tabpanel")
    expect(details).to_contain_text("[{{City}}] -> [day {{First}} to {{Last}}]")
    expect(details).to_contain_text("Divide the leaf [Milan]")
    expect(details).to_contain_text('"children": ["day 9 to 12"]')


def test_the_keyboard_reaches_phases_the_outline_and_folding(tab, export):
    export(sample(TRIP))
    press(tab, "]")
    expect(tab.locator(".segments [aria-pressed=true]")).to_have_text("Decide")
    tab.get_by_role("tab", name="Outline").press("Enter")
    expect(tab.locator(".outline")).to_contain_text("alternative 3 of 3 (pruned)")
    tab.get_by_role("button", name="Fold Cities with open dates").press("Enter")
    assert "Milan" not in nodes(tab)
    expect(tab.get_by_role("button", name="Unfold Cities with open dates")).to_be_focused()


def test_playing_moves_on_by_itself_and_ends_at_the_end(tab, export):
    export(sample(TRIP), step=22)
    tab.get_by_label("Speed").select_option("4")
    tab.get_by_role("button", name="Play", exact=True).click()
    at_step(tab, 25)
    expect(tab.locator(".stay")).to_have_text(["1–4", "4–6", "6–7", "7–10", "10–12"])
    expect(tab.get_by_role("button", name="Play", exact=True)).to_be_visible()


def test_blocks_move_as_the_plan_is_stepped(tab, export):
    export(sample("hypertree/rules-blocks"), step=16)
    box = lambda name: tab.locator(f"[data-block={name}]").bounding_box()  # noqa: E731
    assert box("white")["x"] == box("yellow")["x"]
    press(tab, "End")
    assert box("red")["x"] == box("yellow")["x"] == box("blue")["x"] != box("white")["x"]
    assert box("red")["y"] < box("yellow")["y"] < box("blue")["y"]


def test_a_travel_check_leads_to_the_node_that_decided_it(tab, export):
    export(run_task(generated("travel", size=3)))
    press(tab, "End")
    expect(tab.locator(".days section")).to_have_count(3)
    check = tab.locator(".checks > li", has_text="Minimum nights")
    check.locator("summary").click()
    check.get_by_role("button").first.click()
    expect(tab.locator(".node.selected > title")).to_have_text("minimum stay")


def test_a_large_tree_is_drawn_only_where_it_is_looked_at_and_can_be_searched(tab, export):
    export(two_way_choices(60), step=60)
    assert len(nodes(tab)) < 60
    tab.get_by_label("Find a node").fill("choice 59")
    expect(tab.locator(".node.found > title")).to_have_text("Choice 59")
    expect(tab.locator(".node.found")).to_be_in_viewport()


def test_markup_stays_text_in_the_app(tab, app, app_folder):
    run = hostile_run()
    save_run(run, app_folder / "runs" / "hostile.jsonl")
    requests = []
    tab.on("request", lambda request: requests.append(request.url))
    tab.goto(f"{app}/Hypertree?run=mine/hostile.jsonl&step=3")
    at_step(tab, 3)
    assert HOSTILE in nodes(tab)
    for name in ("Details", "Outline", "Task"):
        tab.get_by_role("tab", name=name).click()
        expect(tab.get_by_role("tabpanel")).to_contain_text("<img src=x")
    tab.goto(f"{app}/Be_the_model?run=mine/hostile.jsonl&fork=2")
    option = tab.locator(".st-key-seat_options button").first
    expect(option).to_contain_text("<img src=x")
    assert HOSTILE in option.inner_text().replace("\u2060", "")
    assert tab.evaluate("window.hacked") is None
    assert [url for url in requests if url.endswith("/x")] == []


def test_the_player_follows_a_dark_theme(browser, app):
    with visiting(browser, color_scheme="dark") as tab:
        tab.goto(f"{app}/Hypertree")
        expect(tab.locator(".player")).to_have_attribute("data-theme", "dark")


@pytest.mark.parametrize("method", ["cot", "tot"])
def test_each_thought_is_linked_to_the_one_before(export, tab, method):
    run = next(run for run in map(load_run, find_runs(SAMPLES)) if run.header.settings.method_name == method)
    export(run, step=3)
    lengths = tab.locator(".branch path").evaluate_all("paths => paths.map((path) => path.getTotalLength())")
    assert len(lengths) >= len(nodes(tab)) - 1 >= 3 and min(lengths) > 0

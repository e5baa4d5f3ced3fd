"""Imported plans in the player and as graphs, and the steps at which any plan goes wrong."""

from playwright.sync_api import expect

from htp_core.views.export import export_html
from htp_core.views.free_graph import graph_html
from htp_core.views.graphs import to_networkx
from htp_core.views.hypertree.outline import outline_text
from htp_core.views.payload import player_data, story_of
from tests.importers import plans
from tests.importers.plans import PDDL, STEPS, imported, instance, numbered, results, submitted
from tests.views.support import HOSTILE, sample


def with_a_dropped_step(folder, remark=""):
    reply = f"Stack blue on orange, in the end.\n{numbered(STEPS)}\n{remark}"
    return imported(folder, results(instance(1, [*PDDL[:2], PDDL[3]], reply)))[0]


def authors(folder, working=plans.WORKING):
    return imported(folder, submitted("Nowhere, Ash", initial_thought=working), given=plans.travel_given(folder))[0]


def test_a_bare_plan_plays_to_its_fault_along_its_reply_and_tells_of_no_search(tmp_path):
    run = with_a_dropped_step(tmp_path)
    story = story_of(run)
    assert [step.show.get("replyLine") for step in story.steps] == [None, None, 1, 2, 4, 4]
    assert story.faults == {"plan": 4} and story.scene["taskPicture"]["kind"] == "blocks"
    assert "impossible" in story.steps[4].caption and "“3. Pick up blue” was not read" in story.steps[4].caption
    told = " ".join([*(step.caption for step in story.steps), *(line for _, line in story.scene["method"])])
    assert not any(word in told for word in ("chain", "node", "outline", "reasoning"))
    assert sum(kind == "step" for _, kind in to_networkx(run).nodes(data="kind")) == 3


def test_a_trip_plays_stay_by_stay(tmp_path):
    story = story_of(imported(tmp_path, plans.trips(plans.trip_reply("Oslo", "Bern", "Rome")))[0])
    step = story.steps[story.faults["plan"]]
    assert step.caption == "Stay 2: Bern, days 3 to 5. There is no direct flight from Oslo to Bern."
    assert story.scene["reply"]["lines"][step.show["replyLine"]] == "**Day 3-5:** Visit Bern."


def test_a_files_verdict_is_not_told_as_the_checkers(tmp_path):
    [run] = imported(tmp_path, results(instance(query="Move the crate.", llm_correct=True), domain="depots"))
    assert story_of(run).steps[-1].caption == "The file records this plan as correct. Our checker has not seen it."


def test_the_authors_working_is_a_hyperchain_and_a_failed_check_leads_to_its_node(tmp_path):
    run = authors(tmp_path)
    assert outline_text(run).split("\n") == [
        "[Plan]",
        "  [Transportation]",
        "    [Transportation from Home to Ash]",
        "      Flying is the only way.",
        "    [Transportation from Ash to Home]",
        "      fly back.",
        "  [Dining]",
        "    [Dining in Ash]",
        "      I pick Table 1, Table 2 and Nowhere.",
        "  [Accommodation]",
        "    The Inn is cheap.",
    ]
    story = story_of(run)
    labels = {node["id"]: node["label"] for node in story.scene["nodes"]}
    notes = {labels[step.show["node"]]: step.show["note"] for step in story.steps if "note" in step.show}
    [failed] = [check for check in story.scene["verdict"]["checks"] if check["passed"] is False]
    assert [labels[node] for node in failed["nodes"]] == ["Dining in Ash"]
    assert notes["Dining"] == "For day 1, nothing is needed."
    assert "Day 2, dinner: Nowhere" in story.steps[story.faults["plan"]].caption
    assert "Dining in Ash: I pick" in graph_html([run]) and player_data([run])["panes"][0]["cost"].startswith(
        "calls unknown"
    )


def test_a_working_with_no_headings_is_shown_as_text(tmp_path):
    scene = story_of(authors(tmp_path, "I just chose.")).scene
    assert scene["bare"] and scene["reply"]["lines"] == ["I just chose."]


def test_beside_a_search_a_bare_plan_can_wait_for_the_other_plan(tmp_path):
    data = player_data([with_a_dropped_step(tmp_path), sample("plans/rules-blocks")])
    ticks, panes = data["clocks"][1]["ticks"], data["panes"]
    planned = [{"frame" in pane["steps"][step] for pane, step in zip(panes, tick, strict=True)} for tick in ticks]
    assert all(len(both) == 1 for both in planned) and ticks[-1] == [len(pane["steps"]) - 1 for pane in panes]


def test_our_own_runs_know_their_first_dead_end():
    story = story_of(sample("plans/rules-trip-width-1"))
    assert list(story.faults) == ["dead end"] and "dead end" in story.steps[story.faults["dead end"]].caption


def test_on_a_phone_the_fault_and_its_line_of_the_reply_are_in_view(tab, tmp_path):
    tab.set_viewport_size({"width": 390, "height": 844})
    for run, fault, line in [
        (with_a_dropped_step(tmp_path, HOSTILE), ".fault", "4. Stack blue on orange"),
        (authors(tmp_path), ".days .wrong", "I pick Table 1, Table 2 and Nowhere."),
    ]:
        (page := tmp_path / f"{run.header.id}.html").write_text(export_html([run]), encoding="utf-8")
        tab.goto(f"{page.as_uri()}#step={story_of(run).faults['plan']}")
        expect(tab.locator(".reply [aria-current]")).to_have_text(line)
        for part in (".reply [aria-current]", fault):
            expect(tab.locator(part)).to_be_in_viewport(ratio=0.9)
        expect(tab.locator(".reply img")).to_have_count(0)
    tab.keyboard.press("End")
    tab.get_by_text("Notes", exact=True).click()
    tab.locator(".checks").get_by_role("button", name="Dining in Ash").click()
    expect(tab.locator(".tab-body .prose")).to_have_text("I pick Table 1, Table 2 and Nowhere.")


def test_a_trip_whose_flights_have_no_price_shows_what_it_costs_at_least(tab, tmp_path):
    [run] = imported(tmp_path, submitted(), given=plans.travel_given(tmp_path))
    (page := tmp_path / "trip.html").write_text(export_html([run]), encoding="utf-8")
    tab.goto(page.as_uri())
    tab.keyboard.press("End")
    expect(tab.locator(".spending")).to_have_text("At least $130 of a budget of $500; some prices are unknown")

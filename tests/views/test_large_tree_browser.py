import pytest
from playwright.sync_api import expect

from benchmarks.trees import Project
from htp_core.views.export import export_html
from htp_core.views.payload import story_of
from tests.ui.support import at_step


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    """A run of 600 nodes, its exported page, and the last step in which it grows."""
    folder = tmp_path_factory.mktemp("large")
    run = Project(2, 6).write(folder)
    (folder / "run.html").write_text(export_html([run]), encoding="utf-8")
    return run, (folder / "run.html").as_uri(), story_of(run).scene["nodes"][-1]["born"]


def test_a_large_tree_is_sketched_whole_and_outlined_as_it_is_folded(tab, large):
    _, page, step = large
    tab.goto(f"{page}#step={step}")
    at_step(tab, step)
    tab.get_by_role("tab", name="Outline").click()
    expect(tab.locator(".outline [aria-current]")).to_have_count(1)
    expect(tab.locator(".outline")).not_to_contain_text("[Stage 0.0]")
    tab.get_by_role("button", name="Unfold Phase 0").click()
    expect(tab.locator(".outline")).to_contain_text("[Stage 0.0]")

    tab.get_by_role("button", name="Whole tree").click()
    expect(tab.locator(".sketched.current")).to_be_in_viewport()
    expect(tab.locator("[data-node]")).to_have_count(0)
    tab.keyboard.press("ArrowLeft")
    tab.get_by_role("tabpanel").evaluate("panel => panel.scrollTop = 300")
    tab.keyboard.press("ArrowRight")
    at_step(tab, step)
    assert tab.get_by_role("tabpanel").evaluate("panel => panel.scrollTop") == 300
    tab.get_by_role("button", name="Follow").click()
    expect(tab.locator(".sketched")).to_have_count(0)


def test_a_prompt_is_shown_as_it_was_sent(tab, large):
    run, page, step = large
    tab.goto(f"{page}#step={step}")
    at_step(tab, step)
    tab.get_by_role("tab", name="Details").click()
    assert tab.locator(".question details pre").text_content() == run.questions[-2].prompt

"""MTP's graph of sub-tasks, in a browser."""

from xml.etree import ElementTree

from playwright.sync_api import expect

from htp_core.domains.custom import custom_task
from htp_core.runs import to_json
from tests.methods.support import run_task
from tests.methods.test_mtp import team
from tests.views.support import HOSTILE
from tests.views.test_saving_browser import save, squeezed, words_of

ARROWS_THROUGH_BOXES = """canvas => {
  const boxes = [...canvas.querySelectorAll("button")];
  const inside = ({ x, y }, b) =>
    x > b.offsetLeft && x < b.offsetLeft + b.offsetWidth && y > b.offsetTop + 1 && y < b.offsetTop + b.offsetHeight - 1;
  const points = (p) => Array.from({ length: 50 }, (_, n) => p.getPointAtLength((p.getTotalLength() * n) / 50));
  return [...canvas.querySelectorAll("path")].flatMap(points).filter((at) => boxes.some((b) => inside(at, b))).length;
}"""


def test_the_graph_shows_a_subtask_before_and_after_its_rewriting(tab, export):
    script = team(supervise=to_json(task=f"<task 1> {HOSTILE}"))
    export(run_task(custom_task("Plan a talk.", "[Plan] -> [A]"), script, method="mtp"), step=4)
    boxes, sheet = tab.locator(".task-graph-box"), tab.locator(".task-graph-sheet")
    expect(boxes.locator("b")).to_have_text(["2", "3", "1", "5", "4", "Deliverer"])
    states = ["✓ solved", "✓ solved", "✎ rewritten", "● ready", "○ waits", "○ waits"]
    expect(tab.locator(".task-graph-state")).to_have_text(states)
    expect(sheet.locator("p, li")).to_have_text(["<task 1>", f"<task 1> {HOSTILE}", "◆<local 1>"])
    expect(sheet.locator("ins")).to_have_text([HOSTILE])
    expect(tab.locator(".task-graph-canvas g")).to_have_count(4 + 2)  # the dependencies, and from the two ends
    expect(tab.locator(".task-graph-flow")).to_have_count(1)
    assert tab.locator(".task-graph-canvas").evaluate(ARROWS_THROUGH_BOXES) == 0
    assert squeezed("A reconstruction") in words_of(ElementTree.parse(save(tab, "svg")))

    boxes.last.press("Enter")
    details = tab.locator(".tab-body")
    expect(details.locator(".task-graph-passage :is(p, li)")).to_have_text(["◆<global>", "<result 2>", "<result 3>"])

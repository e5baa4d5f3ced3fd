"""Key press to painted step, and the first paint: the app's player against a pyvis page."""

import shutil
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page

from benchmarks.browsing import HTP, first_paint, painted_at, step_forward, timed_tab
from benchmarks.tables import Row, Table, at_least, duration
from benchmarks.trees import Project
from htp_core.views.payload import story_of
from tests.browser import chromium, serving

TARGETS = {Project(2, 1): 10, Project(3, 7): 20, Project(17, 6): 20}
"""Trees of 100, 1,000 and 5,000 nodes, and how many times as fast as in the baseline a step must be."""
_STEPS = 7
_VISITS = 3
_PAUSE_MILLISECONDS = 450
"""Between two key presses, so that each page has come to rest."""
_BASELINE = (
    *(sys.executable, "-m", "streamlit", "run", Path(__file__).with_name("pyvis_page.py")),
    *("--server.address=127.0.0.1", "--browser.gatherUsageStats=false", "--server.fileWatcherType=none"),
)


@dataclass(frozen=True)
class Tree:
    nodes: int
    names: list[str]
    """A copy for each visit, so that no server has the run in its cache."""
    start: int
    """The steps after this one are the last in which the tree grows."""


def measure(folder: Path) -> Iterator[Table]:
    (folder / "baseline").mkdir()
    trees = [_tree(project, folder / "baseline" / "runs") for project in TARGETS]
    app_command = (*HTP, "app", "--out", folder / "baseline" / "runs")
    with (
        serving(folder, app_command) as app,
        serving(folder / "baseline", _BASELINE) as baseline,
        chromium() as browser,
    ):
        ours, theirs = f"{app}/Hypertree?run=mine/", f"{baseline}/?run="
        for address in (ours, theirs):  # the first visit makes a server import its code
            _visit(browser, address, trees[0], trees[0].names[:1])

        steps: list[Row] = []
        paints: list[Row] = []
        for tree, target in zip(trees, TARGETS.values(), strict=True):
            slow_paint, slow = _visit(browser, theirs, tree, tree.names[1:])
            paint, step = _visit(browser, ours, tree, tree.names[1:])
            others = [duration(_steps_with(browser, ours, tree, button)) for button in ("Whole tree", "Outline")]
            nodes = f"{tree.nodes:,}"
            steps.append([nodes, duration(slow), duration(step), at_least(slow / step, target), *others])
            paints.append([nodes, duration(slow_paint), duration(paint), at_least(slow_paint / paint, 1)])
    yield Table(["Nodes", "A step in pyvis", "In the player", "Speed-up", "With Whole tree", "With Outline"], steps)
    yield Table(["Nodes", "First paint in pyvis", "In the player", "Speed-up"], paints)


def _tree(project: Project, folder: Path) -> Tree:
    run = project.write(folder / str(project.phases))
    assert run.path
    names = [f"{project.phases}-phases-{visit}.jsonl" for visit in range(_VISITS + 1)]
    for name in names:
        shutil.copy(run.path, folder / name)
    drawn = story_of(run).scene["nodes"]
    return Tree(len(drawn), names, drawn[-1]["born"] - _STEPS)


def _visit(browser: Browser, address: str, tree: Tree, names: list[str]) -> tuple[float, float]:
    """The median first paint of the visits, and the median step in the last of them."""
    paints = []
    for name in names:
        with timed_tab(browser) as tab:
            paints.append(first_paint(tab, f"{address}{name}&step={tree.start}", tree.start))
            if name == names[-1]:
                step = _median_step(tab, tree)
    return median(paints), step


def _steps_with(browser: Browser, address: str, tree: Tree, button: str) -> float:
    with timed_tab(browser) as tab:
        tab.goto(f"{address}{tree.names[0]}&step={tree.start}")
        painted_at(tab, tree.start)
        tab.get_by_text(button, exact=True).click()
        return _median_step(tab, tree)


def _median_step(tab: Page, tree: Tree) -> float:
    seconds = []
    for step in range(tree.start + 1, tree.start + _STEPS + 1):
        tab.wait_for_timeout(_PAUSE_MILLISECONDS)
        seconds.append(step_forward(tab, step))
    return median(seconds)

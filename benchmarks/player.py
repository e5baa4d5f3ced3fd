"""Key press to painted step, and the first paint: the app's player against a pyvis page."""

import shutil
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser

from benchmarks.browsing import HTP, first_paint, step_forward, timed_tab
from benchmarks.tables import Row, Table, at_least, duration
from benchmarks.trees import Project
from htp_core.views.payload import story_of
from tests.browser import chromium, serving

TARGETS = {Project(2, 1): 10, Project(3, 7): 20, Project(17, 6): 20}
"""Trees of 100, 1,000 and 5,000 nodes, and how many times as fast as in the baseline a step must be."""
_STEPS = 7
_VISITS = 11
_PAUSE_MILLISECONDS = 450
"""Between two key presses, so that each page has come to rest."""
_BASELINE = (
    *(sys.executable, "-m", "streamlit", "run", "app.py", "--client.showSidebarNavigation=false"),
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
    _make_baseline(folder / "baseline")
    trees = [_tree(project, folder / "baseline" / "runs") for project in TARGETS]
    app_command = (*HTP, "app", "--out", folder / "baseline" / "runs")
    with (
        serving(folder, app_command) as app,
        serving(folder / "baseline", _BASELINE) as baseline,
        chromium() as browser,
    ):
        ours, theirs = f"{app}/Hypertree?run=mine/", f"{baseline}/Hypertree?run="
        _first_paints(browser, (theirs, ours), trees[0], trees[0].names[:1])  # makes the servers import their code

        steps: list[Row] = []
        paints: list[Row] = []
        for tree, target in zip(trees, TARGETS.values(), strict=True):
            slow_paint, paint = _first_paints(browser, (theirs, ours), tree, tree.names[1:])
            slow, step = _step(browser, theirs, tree), _step(browser, ours, tree)
            others = [duration(_step(browser, ours, tree, button)) for button in ("Whole tree", "Outline")]
            nodes = f"{tree.nodes:,}"
            steps.append([nodes, duration(slow), duration(step), at_least(slow / step, target), *others])
            paints.append([nodes, duration(slow_paint), duration(paint), at_least(slow_paint / paint, 1)])
    yield Table(["Nodes", "A step in pyvis", "In the player", "Speed-up", "With Whole tree", "With Outline"], steps)
    yield Table(["Nodes", "First paint in pyvis", "In the player", "Speed-up"], paints)


def _make_baseline(folder: Path) -> None:
    """A page at the same path as ours. At any path but the root, Streamlit's front end needs two tries to connect."""
    (folder / "pages").mkdir(parents=True)
    (folder / "app.py").touch()
    shutil.copy(Path(__file__).with_name("pyvis_page.py"), folder / "pages" / "Hypertree.py")


def _tree(project: Project, folder: Path) -> Tree:
    run = project.write(folder / str(project.phases))
    assert run.path
    names = [f"{project.phases}-phases-{visit}.jsonl" for visit in range(_VISITS + 1)]
    for name in names:
        shutil.copy(run.path, folder / name)
    drawn = story_of(run).scene["nodes"]
    return Tree(len(drawn), names, drawn[-1]["born"] - _STEPS)


def _first_paints(browser: Browser, addresses: Sequence[str], tree: Tree, names: list[str]) -> list[float]:
    """The median for each address. They are visited in turn, so that all meet the same disturbances."""
    paints: dict[str, list[float]] = {address: [] for address in addresses}
    for name, address in product(names, addresses):
        with timed_tab(browser) as tab:
            paints[address].append(first_paint(tab, f"{address}{name}&step={tree.start}", tree.start))
    return [median(seconds) for seconds in paints.values()]


def _step(browser: Browser, address: str, tree: Tree, button: str | None = None) -> float:
    """The median step, after a click on `button`."""
    seconds = []
    with timed_tab(browser) as tab:
        first_paint(tab, f"{address}{tree.names[0]}&step={tree.start}", tree.start)
        if button:
            tab.get_by_text(button, exact=True).click()
        for step in range(tree.start + 1, tree.start + _STEPS + 1):
            tab.wait_for_timeout(_PAUSE_MILLISECONDS)
            seconds.append(step_forward(tab, step))
    return median(seconds)

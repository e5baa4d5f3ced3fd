"""Key press to painted step, and the first paint: the app's player against a pyvis page."""

import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser

from benchmarks.browsing import HTP, first_paint, step_forward, timed_tab
from benchmarks.tables import Row, Table, at_least, at_most, duration
from benchmarks.trees import Project
from htp_core.views.payload import story_of
from tests.browser import chromium, serving

TARGETS = {Project(2, 1): 10, Project(3, 7): 20, Project(17, 6): 20}
"""Trees of 100, 1,000 and 5,000 nodes, and how many times as fast as in the baseline a step must be."""
_WHOLE_TREE_TARGET = 2
"""How many times as long as in the default view a step with Whole tree may take."""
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
            (slow,) = _steps(browser, theirs, tree)
            step, whole, outline = _steps(browser, ours, tree, ("", "Whole tree", "Outline"))
            others: Row = [duration(whole), at_most(whole / step, _WHOLE_TREE_TARGET), duration(outline)]
            nodes = f"{tree.nodes:,}"
            steps.append([nodes, duration(slow), duration(step), at_least(slow / step, target), *others])
            paints.append([nodes, duration(slow_paint), duration(paint), at_least(slow_paint / paint, 1)])
    views = ["With Whole tree", "Slow-down", "With Outline"]
    yield Table(["Nodes", "A step in pyvis", "In the player", "Speed-up", *views], steps)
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


def _steps(browser: Browser, address: str, tree: Tree, buttons: Sequence[str] = ("",)) -> list[float]:
    """The median step after a click on each button, if it is named. Each has a tab, and the tabs step in turn."""
    seconds: dict[str, list[float]] = {button: [] for button in buttons}
    with ExitStack() as stack:
        tabs = {button: stack.enter_context(timed_tab(browser)) for button in buttons}
        for button, tab in tabs.items():
            first_paint(tab, f"{address}{tree.names[0]}&step={tree.start}", tree.start)
            if button:
                tab.get_by_text(button, exact=True).click()
        for step, (button, tab) in product(range(tree.start + 1, tree.start + _STEPS + 1), tabs.items()):
            tab.wait_for_timeout(_PAUSE_MILLISECONDS)
            seconds[button].append(step_forward(tab, step))
    return [median(each) for each in seconds.values()]

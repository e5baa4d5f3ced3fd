"""The pages that list and sum up saved runs, over 5,000 of them."""

import time
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser

from benchmarks.browsing import HTP, PAGE_ERRORS, timed_tab
from benchmarks.tables import Row, Table, at_most, duration
from htp_core.commitment.settings import PlaySettings
from htp_core.experiments import grid
from htp_core.experiments.tasks import planning_tasks, world_tasks
from htp_core.methods.settings import PlanSettings
from htp_core.models.choice import ModelChoice
from htp_core.models.rules import Rules
from htp_core.runs.kinds import engine
from htp_core.runs.replay import drive
from htp_core.runs.run import Run
from htp_core.runs.writing import save_run
from tests.browser import chromium, serving
from tests.ui.support import settled

TARGET = 2
"""Usable is taken to mean: at most this many times as slow as with no saved runs."""
_REPEATS = 10
_STRATEGIES = ("conservative-planner", "aggressive-planner", "hybrid-free-planner", "guided-planner")
_PAGES = {"Runs": ".st-key-run_rows a", "Strategies": ".js-plotly-plot .point", "Benchmarks": ".js-plotly-plot .point"}
"""What shows that a page has its content."""
_VISITS = 2


def measure(folder: Path) -> Iterator[Table]:
    with chromium() as browser:
        with serving(folder, (*HTP, "app")) as app:
            empty = {page: min(_load(browser, app, page) for _ in range(1 + _VISITS)) for page in _PAGES}
            count = _save_runs(folder / "runs")
            unread = _load(browser, app, "Runs")
            full = {page: min(_load(browser, app, page) for _ in range(_VISITS)) for page in _PAGES}
        with serving(folder, (*HTP, "app")) as app:
            restarted = _load(browser, app, "Runs")
    rows: list[Row] = [
        [page, duration(empty[page]), duration(full[page]), at_most(full[page] / empty[page], TARGET)]
        for page in _PAGES
    ]
    rows.append(["Runs, when every file is new", "", duration(unread), ""])
    rows.append(["Runs, first visit after a restart", "", duration(restarted), ""])
    yield Table(["Page", "No saved runs", f"{count:,} saved runs", "Slow-down"], rows)


def _save_runs(folder: Path) -> int:
    """4,000 episodes and 1,000 plans. Rules answer alike each time, so a repeat is a copy with its own header."""
    problems, trips = world_tasks("coin", None, (), 100, 0), planning_tasks("trip", None, (), 100, 0)
    headers = [
        *grid.make_grid(problems, [PlaySettings(strategy=name) for name in _STRATEGIES], ModelChoice(), 0).headers,
        *grid.make_grid(trips, [PlanSettings()], ModelChoice(), 0).headers,
    ]
    for header in headers:
        events = drive(Run(header, ()), engine, Rules()).run.events
        for repeat in range(1, _REPEATS + 1):
            repeated = header.anew(repeat=repeat)
            save_run(Run(repeated, events), folder / repeated.file_name)
    return len(headers) * _REPEATS


def _load(browser: Browser, app: str, page: str) -> float:
    with timed_tab(browser) as tab:
        began = time.perf_counter()
        tab.goto(f"{app}/{page}")
        tab.locator(_PAGES[page]).first.wait_for(state="attached")
        settled(tab)
        seconds = time.perf_counter() - began
        assert not tab.locator(PAGE_ERRORS).count(), page
    return seconds

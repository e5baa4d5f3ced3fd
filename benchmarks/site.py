"""The first paint of a page of the static site, against that of the same page in the app."""

import subprocess
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser

from benchmarks.browsing import HTP, first_paint, timed_tab
from benchmarks.tables import Row, Table, at_least, duration
from tests.browser import chromium, serving
from tests.lessons.hosting import hosting

_TARGET = 5
_VISITS = 7
_PAGES = {
    "A lesson": ("Learn?lesson=select-expand-prune&page=4", "lessons.html#lesson=select-expand-prune&page=4", 9),
    "A run": ("Hypertree?run=sample/plans/claude-trip-2&step=10", "example-trip-six-cities.html#step=10", 10),
}
"""The address in the app, the one on the site, and the step that both show."""
_WATCH_THE_DOCUMENT = """new MutationObserver(() => {
  const step = document.querySelector(".player")?.dataset.step;
  if (!(step in paintedAt) && document.querySelector(".tree > g > *")) notePaint(step);
}).observe(document, { subtree: true, childList: true });"""
"""stopwatch.js watches shadow roots in the same way, and a site has none."""


def measure(folder: Path) -> Iterator[Table]:
    subprocess.run([*HTP, "site", "-o", folder / "site"], check=True, capture_output=True)
    rows: list[Row] = []
    with serving(folder, (*HTP, "app")) as app, hosting(folder / "site") as site, chromium() as browser:
        for name, (in_app, on_site, step) in _PAGES.items():
            addresses = f"{app}/{in_app}", f"{site}/{on_site}"
            # They take turns, so that other load meets both alike. The first visit only warms the server.
            visits = [[_paint(browser, address, step) for address in addresses] for _ in range(_VISITS + 1)][1:]
            slow, fast = map(median, zip(*visits, strict=True))
            rows.append([name, duration(slow), duration(fast), at_least(slow / fast, _TARGET)])
    yield Table(["Page", "First paint in the app", "On the site", "Speed-up"], rows)


def _paint(browser: Browser, address: str, step: int) -> float:
    with timed_tab(browser) as tab:
        tab.add_init_script(_WATCH_THE_DOCUMENT)
        return first_paint(tab, address, step)

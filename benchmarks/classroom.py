"""A class at once: each visitor opens a sample in a browser of their own, and steps through it."""

import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import cycle, islice
from pathlib import Path

import psutil
from playwright.sync_api import Page

from benchmarks.browsing import HTP, PAGE_ERRORS, timed_tab
from benchmarks.tables import Judged, Row, Table, duration, megabytes
from htp_core.runs.settings import KINDS
from htp_core.ui.page import address
from htp_core.ui.samples import examples
from tests.browser import chromium, serving

VISITORS = 30
MOST_BYTES = 1e9
_STEPS = 3
_SAMPLE_SECONDS = 0.05


def measure(folder: Path) -> Iterator[Table]:
    pages = [
        address(kind.page, {"run": each.runs, "step": "0"}) for name, kind in KINDS.items() for each in examples(name)
    ]
    with (
        serving(folder, (*HTP, "app", "--classroom")) as app,
        _memory_of(app) as memory,
        chromium() as browser,
        ExitStack() as visits,  # a script error in any tab fails the benchmark when the tabs close
    ):
        tabs = [visits.enter_context(timed_tab(browser)) for _ in range(VISITORS)]
        began = time.perf_counter()
        for tab, page in zip(tabs, islice(cycle(pages), VISITORS), strict=True):
            tab.evaluate("address => { setTimeout(() => location.assign(address)); }", f"{app}/{page}")
        for tab in tabs:
            _wait_for_step(tab, 0)
        opened = time.perf_counter() - began
        for step in range(1, _STEPS + 1):
            for tab in tabs:
                tab.keyboard.press("ArrowRight")
            for tab in tabs:
                _wait_for_step(tab, step)
        errors = sum(tab.locator(PAGE_ERRORS).count() for tab in tabs)
    errors += (folder / "server.log").read_text(encoding="utf-8").count("Traceback")
    peak = Judged(megabytes(max(memory)), f"under {megabytes(MOST_BYTES)}", max(memory) < MOST_BYTES)
    row: Row = [str(VISITORS), duration(opened), Judged(str(errors), "none", not errors), megabytes(memory[0]), peak]
    yield Table(["Visitors", "All open after", "Errors", "Server, before", "Server, at its peak"], [row])


def _wait_for_step(tab: Page, step: int) -> None:
    tab.locator(f'.player[data-step="{step}"]').wait_for()


@contextmanager
def _memory_of(app: str) -> Iterator[list[int]]:
    """The resident memory of the server that was started at this address, sampled while the block runs."""
    flag = f"--port={app.rpartition(':')[2]}"
    server = next(child for child in psutil.Process().children() if flag in child.cmdline())
    samples, done = [server.memory_info().rss], threading.Event()

    def sample() -> None:
        while not done.wait(_SAMPLE_SECONDS):
            samples.append(server.memory_info().rss)

    sampler = threading.Thread(target=sample)
    sampler.start()
    try:
        yield samples
    finally:
        done.set()
        sampler.join()

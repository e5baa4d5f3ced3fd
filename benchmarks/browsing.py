"""Timing what a browser paints. The clock is the page's own, so driving the browser costs nothing."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page

from tests.browser import visiting

HTP = (sys.executable, "-m", "htp_core.cli")
PAGE_ERRORS = "[data-testid=stException], [data-testid=stAlertContentError]"
_PATIENCE_MILLISECONDS = 120_000


@contextmanager
def timed_tab(browser: Browser) -> Iterator[Page]:
    """A new visitor with nothing cached and with animation on."""
    with visiting(browser, reduced_motion="no-preference") as tab:
        tab.set_default_timeout(_PATIENCE_MILLISECONDS)
        # Passing each request through Python would slow the page with more files. So the browser itself blocks.
        tab.context.unroute_all()
        devtools = tab.context.new_cdp_session(tab)
        devtools.send("Network.enable")
        devtools.send("Network.setBlockedURLs", {"urls": ["https://*"]})
        requested = []
        tab.on("request", lambda request: requested.append(request.url))
        tab.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
        yield tab
    assert [url for url in requested if url.startswith("http") and not url.startswith("http://127.0.0.1:")] == []


def first_paint(tab: Page, address: str, step: int) -> float:
    """Seconds from asking for a page to the first painted tree."""
    tab.goto(address, wait_until="commit")
    return painted_at(tab, step)


def painted_at(tab: Page, step: int) -> float:
    """Wait for a step to be painted, and give the page's age in seconds at that moment."""
    return float(tab.wait_for_function("step => window.paintedAt?.[step]", arg=step, polling=50).json_value()) / 1000


def step_forward(tab: Page, step: int) -> float:
    """Seconds from pressing the right arrow to the painted step."""
    tab.evaluate("step => delete window.paintedAt[step]", step)
    tab.keyboard.press("ArrowRight")
    return painted_at(tab, step) - float(tab.evaluate("window.pressedAt")) / 1000

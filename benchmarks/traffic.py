"""What a real browser is sent for a click in the seat, and while it watches a live run."""

import os
import secrets
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import fmean

from playwright.sync_api import Browser, Page
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from benchmarks.browsing import HTP, PAGE_ERRORS, timed_tab
from benchmarks.students import EXERCISES
from benchmarks.tables import Judged, Row, Table, kilobytes
from htp_core.classroom import roster
from htp_core.runs import load_run
from tests.browser import chromium, serving
from tests.fake_server import FakeServer, replies_of

MOST_BYTES = 17_000
_CLICKS = 20
"""In each exercise, unless it ends before. The click that ends it, and brings the scoreboard, counts too."""
_CALL_SECONDS = 0.5
_IDLE = "[data-testid=stApp][data-test-script-state=notRunning]"
_BUTTONS = ("Send my answer", "None of these", "Let the rules answer this one")


class _Meter:
    def __init__(self, tab: Page) -> None:
        self.sizes = [0]
        """The bytes of each finished run of the page, with any that it cut short, and of the one under way."""
        tab.on("websocket", lambda socket: socket.on("framereceived", self._count))

    def _count(self, frame: bytes | str) -> None:
        if isinstance(frame, bytes):
            self.sizes[-1] += len(frame)
            message = ForwardMsg.FromString(frame)
            if message.HasField("script_finished") and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                self.sizes.append(0)


def measure(folder: Path, checkout: Path) -> Iterator[Table]:
    folder.mkdir()
    # The fake model replies as that checkout's rules do to that checkout's prompts.
    plan = [*HTP, "plan", "trip", "--count", "1", "--out", "replies"]
    subprocess.run(plan, cwd=folder, env=os.environ | {"PYTHONPATH": str(checkout)}, check=True, capture_output=True)
    [reference] = map(load_run, (folder / "replies").glob("*.jsonl"))
    command = (*HTP, "app", "--classroom", "--lend", "toy")
    with (
        FakeServer(replies_of(reference), _CALL_SECONDS) as model,
        serving(folder, command, PYTHONPATH=str(checkout), OPENAI_BASE_URL=model.url) as app,
        chromium() as browser,
        _student(browser, app, folder) as tab,
    ):
        meter = _Meter(tab)
        clicks = [size for exercise in EXERCISES for size in _clicks(tab, meter, app, exercise)]
        rows = [_row("A click in the seat", clicks), _row("A refresh of a live run", _live_run(tab, meter, app))]
        assert len(model.requests) == reference.api_calls, "the live run did not go as the rules' did"
    yield Table(["In Chromium", "Count", "Mean size", "Largest", "In all"], rows)


@contextmanager
def _student(browser: Browser, app: str, folder: Path) -> Iterator[Page]:
    token = secrets.token_hex(16)
    roster.join(roster.folder_of(folder / "runs", token), "A student")
    with timed_tab(browser) as tab:
        tab.context.add_cookies([{"name": roster.COOKIE, "value": token, "url": app}])
        yield tab
        assert not tab.locator(PAGE_ERRORS).all_inner_texts()


def _clicks(tab: Page, meter: _Meter, app: str, exercise: str) -> list[int]:
    tab.goto(f"{app}/Be_the_model?exercise={exercise}&task=1")
    tab.locator(".player").wait_for()
    _settle(tab)
    sizes: list[int] = []
    while len(sizes) < _CLICKS:
        send, *others = (tab.locator("button:enabled:visible", has_text=name) for name in _BUTTONS)
        offered = (send, tab.locator(".st-key-seat_options button:visible"), *others)
        if (button := next((each for each in offered if each.count()), None)) is None:
            break
        before = len(meter.sizes) - 1
        button.first.click()
        while len(meter.sizes) - 1 == before:
            tab.wait_for_timeout(50)
        _settle(tab)
        sizes.append(sum(meter.sizes[before:]))
    return sizes


def _live_run(tab: Page, meter: _Meter, app: str) -> list[int]:
    """Without the first drawing, and without the page that shows the ended run."""
    tab.goto(f"{app}/New_run")
    for choice in ("Trip Planning", "A model"):
        tab.locator("button:visible", has_text=choice).first.click()
        _settle(tab)
    before = len(meter.sizes)
    tab.locator("button:visible", has_text="Start").last.click()
    stop = tab.locator("button", has_text="Stop").first
    stop.wait_for()
    stop.wait_for(state="hidden")
    _settle(tab)
    return meter.sizes[before:-2]


def _settle(tab: Page) -> None:
    for _ in range(2):
        tab.wait_for_timeout(300)
        tab.locator(_IDLE).wait_for()


def _row(name: str, sizes: list[int]) -> Row:
    mean = Judged(kilobytes(fmean(sizes)), f"at most {kilobytes(MOST_BYTES)}", fmean(sizes) <= MOST_BYTES)
    return [name, str(len(sizes)), mean, kilobytes(max(sizes)), kilobytes(sum(sizes))]

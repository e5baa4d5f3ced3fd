"""Driving Learn and Be the model in a browser."""

from urllib.parse import parse_qs, urlsplit

from htp_core.runs.reading import load_run
from tests.ui.support import settled


def ready(tab):
    """Wait until the seat takes input again."""
    tab.wait_for_function("document.body.dataset.seat === 'ready'")
    settled(tab)


def run_in_address(tab, folder):
    return load_run(folder / "runs" / parse_qs(urlsplit(tab.url).query)["run"][0].removeprefix("mine/"))

"""A served app and real browsers, for the tests that need JavaScript. `conftest.py` makes them fixtures."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
_CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
_FIREFOX_NAMES = ("firefox-esr", "firefox")
_FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,  # it opens only files, and so its own services reach nobody
    "network.proxy.type": 0,
    "ui.prefersReducedMotion": 1,
    "browser.download.folderList": 2,
    "browser.download.alwaysOpenPanel": False,
}
_BASE_PATH_PROBE = re.compile(r":\d+/\w+/_stcore/(health|host-config)$")
"""On a link to a page, Streamlit asks whether the page's name is its base path, and gets a 404."""


@contextmanager
def chromium():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        found = _program("Chromium", "HTP_CHROMIUM", *_CHROMIUM_NAMES, playwright.chromium.executable_path)
        browser = playwright.chromium.launch(executable_path=found)
        yield browser
        browser.close()


@contextmanager
def firefox(folder):
    """An installed Firefox, which saves its downloads in `folder`. Playwright drives only its own build of it."""
    from marionette_driver.marionette import Marionette

    found = _program("Firefox", "HTP_FIREFOX", *_FIREFOX_NAMES)
    prefs = _FIREFOX_PREFERENCES | {"browser.download.dir": str(folder)}
    log = str(Path(folder) / "firefox.log")
    browser = Marionette(bin=found, app="fxdesktop", port=0, headless=True, gecko_log=log, prefs=prefs)
    try:
        browser.start_session()
        yield browser
    finally:
        browser.cleanup()


def _program(title, variable, *names):
    found = next(filter(None, map(shutil.which, (os.environ.get(variable, ""), *names))), None)
    if found is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"no {title} on PATH or in {variable}")
    return found


@contextmanager
def serving(folder, command=(sys.executable, "-m", "streamlit", "run", ROOT / "app.py"), **environment):
    """The address of the app, running in `folder`."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    streamlit = "streamlit" in command
    options = ["--server.headless=true", f"--server.port={port}"] if streamlit else ["--no-browser", f"--port={port}"]
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("OPENAI_", "HTP_"))}
    with (Path(folder) / "server.log").open("w") as log:
        server = subprocess.Popen([*command, *options], cwd=folder, env=inherited | environment, stdout=log, stderr=log)
    try:
        yield _when_up(server, f"http://127.0.0.1:{port}")
    finally:
        server.terminate()
        server.wait(30)


@contextmanager
def visiting(browser, **options):
    """A new visitor's tab. An error in a script or in the console, or a request beyond loopback, fails the test."""
    context = browser.new_context(
        **({"viewport": {"width": 1366, "height": 768}, "reduced_motion": "reduce"} | options)
    )
    faults = []
    local = ("http://127.0.0.1:", "file:", "data:", "blob:")
    context.route(
        lambda url: not url.startswith(local), lambda route: (faults.append(route.request.url), route.abort())
    )
    tab = context.new_page()
    tab.on("pageerror", lambda error: faults.append(str(error)))

    def on_console(said):
        if said.type == "error" and not _BASE_PATH_PROBE.search(said.location["url"]):
            faults.append(f"{said.text} ({said.location['url']})")

    tab.on("console", on_console)
    try:
        yield tab
    finally:
        context.close()
    assert not faults, faults


def _when_up(server, address):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for _ in range(600):
        assert server.poll() is None, "the app ended; see server.log"
        try:
            direct.open(f"{address}/_stcore/health", timeout=5).close()
            return address
        except OSError:
            time.sleep(0.1)
    raise TimeoutError("the app did not start")

from contextlib import chdir
from pathlib import Path

import pytest
import streamlit

from htp_core.experiments.launch import put
from tests.analysis.plans import model_runs
from tests.browser import ROOT, chromium, serving, visiting

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.fixture(scope="session", autouse=True)
def streamlit_settings():
    """Streamlit reads its settings once, from the working folder. Without ours, AppTest would serve a classroom."""
    with chdir(ROOT):
        assert streamlit.get_option("server.address") == "127.0.0.1"
    streamlit.config.set_option(
        "runner.postScriptGC", False
    )  # in a process this large, it outlasts the page's own work


@pytest.fixture(scope="session")
def shared_data():
    """Other people's benchmark files, which the project does not ship."""
    if not SHARED_DATA.is_dir():
        pytest.skip("the public benchmark files are not in ../shared/data")
    return SHARED_DATA


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def tab(browser):
    with visiting(browser) as page:
        yield page


@pytest.fixture(scope="session")
def app_folder(tmp_path_factory):
    """The working folder of `app`, which keeps the host's runs in `runs`."""
    return tmp_path_factory.mktemp("app")


@pytest.fixture(scope="session")
def app(app_folder):
    with serving(app_folder, STREAMLIT_RUNNER_POST_SCRIPT_GC="false") as address:
        yield address


@pytest.fixture(scope="session")
def model_folder(tmp_path_factory):
    """A scripted model's runs of every method."""
    folder = tmp_path_factory.mktemp("model_runs")
    for run in model_runs():
        put(run, folder)
    return folder


@pytest.fixture
def runs(tmp_path, monkeypatch):
    """The host's folder of runs, for an app under AppTest that is not serving a class."""
    for name in ("HTP_CLASSROOM", "HTP_SHARE", "HTP_LEND", "HTP_LESSONS", "OPENAI_API_KEY", "OPENAI_BASE_URL"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HTP_RUNS", str(tmp_path / "runs"))
    return tmp_path / "runs"

from contextlib import chdir
from pathlib import Path

import pytest
import streamlit

from tests.browser import ROOT, chromium, serving, visiting

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.fixture(scope="session", autouse=True)
def streamlit_settings():
    """Streamlit reads its settings once, from the working folder. Without ours, AppTest would serve a classroom."""
    with chdir(ROOT):
        assert streamlit.get_option("server.address") == "127.0.0.1"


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
    with serving(app_folder) as address:
        yield address

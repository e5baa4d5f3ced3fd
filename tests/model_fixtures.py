"""Fixtures for tests that ask a model. A conftest imports them."""

import os

import pytest

from htp_core.models import server as server_module
from tests.fake_server import FakeServer


@pytest.fixture(autouse=True)
def no_real_model(monkeypatch, tmp_path):
    """The developer's own key and server stay out of it, and `./runs` is a temporary folder."""
    for name in [name for name in os.environ if name.startswith("OPENAI_")]:
        monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(server_module, "FIRST_WAIT", 0.001)
    server_module._endpoint.cache_clear()


@pytest.fixture
def server():
    with FakeServer() as fake:
        yield fake

import pytest

from tests.cli.conftest import htp

__all__ = ["htp"]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

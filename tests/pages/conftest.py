import pytest


@pytest.fixture
def runs(tmp_path, monkeypatch):
    """The host's folder of runs, for an app under AppTest that is not serving a class."""
    for name in ("HTP_CLASSROOM", "HTP_SHARE", "HTP_LEND", "HTP_LESSONS", "OPENAI_API_KEY", "OPENAI_BASE_URL"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HTP_RUNS", str(tmp_path / "runs"))
    return tmp_path / "runs"

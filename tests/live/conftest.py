import pytest

from htp_core.classroom import teacher
from htp_core.live import http
from tests.live.support import KEY, Classroom


@pytest.fixture
def classroom(runs, monkeypatch):
    monkeypatch.setenv(teacher.VARIABLE, KEY)
    monkeypatch.setattr(http, "_PAUSE_SECONDS", 0)
    with Classroom(runs) as served:
        yield served

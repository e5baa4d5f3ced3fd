"""What a later version adds to a run is passed over and kept, and the user is told."""

from pathlib import Path

import pytest

import htp_core
from htp_core.runs.writing import run_bytes
from htp_core.views.payload import player_data
from tests.cli.conftest import htp
from tests.model_fixtures import no_real_model

__all__ = ["htp", "no_real_model"]

NEW_EVENT = '{"type":"pondered","node":3,"why":["too dear"]}\n'
SAID = "Passed over: 1 event that this version does not know (pondered)."


@pytest.fixture(params=["plan trip --size 3", "play coin --task 5 --strategy conservative-planner"])
def path(request, htp):
    """A run that was stopped, with an unknown event in its middle."""
    file = Path(htp(f"{request.param} --max-calls 2 --json").line["run"])
    lines = file.read_text().splitlines(keepends=True)
    file.write_text("".join([*lines[:4], NEW_EVENT, *lines[4:]]))
    return file


def test_it_is_said_wherever_the_run_is_shown(htp, path):
    assert SAID in htp("show", path).out
    assert htp("show --json", path).line["unknown_events"] == SAID
    assert SAID in htp("report", path).err
    assert player_data([htp_core.load_run(path)])["panes"][0]["notice"] == SAID


def test_the_run_goes_on_and_keeps_the_event(htp, path):
    assert htp("resume --json", path).line["success"]
    assert NEW_EVENT.encode() in run_bytes(htp_core.load_run(path))


def test_a_run_with_an_unknown_setting_is_shown_but_not_continued(htp, path):
    path.write_text(path.read_text().replace('"settings":{', '"settings":{"patience":2,', 1))
    assert "patience 2" in htp("show", path).out
    assert "the setting 'patience', which this version does not know" in htp("resume", path).err

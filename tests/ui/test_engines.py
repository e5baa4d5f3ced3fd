"""The real engines in the app: offered to the host where they run, and never started for a class."""

from pathlib import Path

import pytest

from htp_core.classroom import jobs
from htp_core.importers.episodes import EpisodeBuilder
from htp_core.importers.importer import Given, Log
from htp_core.models.manual import Manual
from htp_core.runs import load_run
from htp_core.runs.writing import save_run
from htp_core.worlds.engines.engine import Engine
from tests.commitment.playing import play
from tests.ui.support import labelled, opened, ran, said
from tests.worlds.fakes import fake_engines, game, no_engines, write_game

__all__ = ["fake_engines", "no_engines"]
pytestmark = pytest.mark.usefixtures("fake_engines")


@pytest.fixture
def shared(runs, tmp_path, monkeypatch):
    """A finished run, a waiting one and an imported one, which anyone may open."""
    task, folder = game(tmp_path), tmp_path / "shared"
    folder.mkdir()
    save_run(play(task, "conservative-planner"), folder / "won.jsonl")
    save_run(play(task, "conservative-planner", Manual()), folder / "waiting.jsonl")
    episode = EpisodeBuilder(
        Log(Path("log.json"), "", Given(), "react"), "1", "Looking quickly around you, you see a bed 1."
    )
    episode.call("look")
    save_run(episode.finish({}, "react", False, None), folder / "imported.jsonl")
    monkeypatch.setenv("HTP_SHARE", str(folder))


def test_the_host_plays_a_game_of_a_folder(runs, tmp_path):
    write_game(tmp_path / "games")
    app = opened("New_run", what="alfworld")
    app = ran(labelled(app.text_input, "The folder of games").set_value(str(tmp_path / "games")))
    ran(labelled(app.button, "Start").click())
    paths = sorted(runs.glob("*.jsonl"))
    assert all(jobs._jobs[path].done.wait(60) for path in paths)
    assert [load_run(path).success for path in paths] == [True, True]
    seat = opened("Be_the_model", exercise="alfworld")
    assert labelled(seat.button, "go to cabinet 1")


@pytest.mark.parametrize("who", ["host with no engine", "visitor"])
def test_every_way_to_an_engine_says_why_not(shared, request, monkeypatch, who):
    if who == "visitor":
        monkeypatch.setenv("HTP_CLASSROOM", "1")
    else:
        request.getfixturevalue("no_engines")
    monkeypatch.setattr(Engine, "take", lambda *_: pytest.fail("an engine was started"))
    alfworld, coin = ["classroom cannot start"] * 2 if who == "visitor" else ["htp setup alfworld", "Java"]
    for page, query, words in [
        ("New_run", {"what": "alfworld"}, alfworld),
        ("Be_the_model", {"exercise": "textworld-coin"}, coin),
        ("Be_the_model", {"run": "shared/waiting"}, alfworld),
        ("Be_the_model", {"run": "shared/won"}, alfworld),
        ("Be_the_model", {"run": "shared/won", "fork": "1"}, alfworld),
        ("Episodes", {"run": "play/textworld-coin/0/1/strategy:oracle-bfs"}, coin),
        ("Episodes", {"run": "same/strategy:oracle-bfs/shared/won"}, alfworld),
    ]:
        app = opened(page, **query)
        assert words in said([*app.error, *app.info, *app.caption]), query
        assert not [field for field in app.text_input if "folder" in field.label]
    app = opened("Episodes", run="shared/waiting")
    assert not app.error
    if who == "visitor":
        assert alfworld in said(ran(labelled(app.button, "Go on").click()).error)


def test_an_imported_run_is_neither_forked_nor_played_again(shared):
    seat = opened("Be_the_model", run="shared/imported")
    assert (list(seat.error), "cannot be changed" in said(seat.caption)) == ([], True)
    assert "imported" in said(opened("Be_the_model", run="shared/imported", fork="1").error)
    assert "imported" in said(opened("Episodes", run="same/strategy:oracle-bfs/shared/imported").error)
    assert "names no run" in said(opened("Episodes", run="play/alfworld/0/1/strategy:oracle-bfs").error)

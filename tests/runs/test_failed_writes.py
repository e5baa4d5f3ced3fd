"""A write that fails stops the whole batch, and no further call is paid for."""

import errno
import io
import os
import threading
from pathlib import Path

import pytest

from htp_core.runs import Unavailable
from htp_core.runs.reading import find_runs, load_run
from htp_core.runs.replay import advance
from htp_core.runs.writing import save_run
from tests.cli.conftest import htp, no_real_model, server
from tests.runs.toy import NEW, Scripted, engine

__all__ = ["htp", "no_real_model", "server"]


@pytest.fixture
def disk(monkeypatch):
    """While its `error` is set, every write at the end of a file fails."""
    real_open = Path.open

    class Disk(io.FileIO):
        error = None

        def write(self, data):
            if Disk.error:
                raise OSError(Disk.error, os.strerror(Disk.error))
            return super().write(data)

    def opening(self, mode="r", *more, **how):
        return Disk(self, mode) if mode == "ab" else real_open(self, mode, *more, **how)

    monkeypatch.setattr(Path, "open", opening)
    return Disk


@pytest.mark.parametrize("error", [errno.ENOSPC, errno.EDQUOT, errno.EROFS])
def test_a_batch_stops_at_the_first_failed_write_and_says_what_is_lost(htp, server, disk, error):
    def respond(request):
        disk.error = error if len(server.requests) == 2 else None
        return "pick up red"

    server.respond = respond
    line = f"plan blocksworld --method cot --count 6 --workers 1 --model m --base-url {server.url}"
    for _ in range(2):
        ran = htp(line)
        assert (ran.code, len(server.requests)) == (1, 2)
        assert os.strerror(error) in ran.err and "could not be written is lost" in ran.err
        assert "Nothing is lost" not in ran.err
    disk.error = None
    assert (htp(line).code, len(server.requests)) == (0, 7)
    assert [load_run(path).api_calls for path in find_runs(Path("runs"))] == [1] * 6


def test_other_runs_are_stopped_while_calls_are_still_under_way(tmp_path, disk):
    stop, together, told = threading.Event(), threading.Barrier(3, timeout=20), []

    class Slow(Scripted):
        def answer(self, question, prompt):
            if question.id != "n1":
                together.wait()
                disk.error = errno.ENOSPC
            if question.id == "n4":
                told.append(stop.wait(20))
            return super().answer(question, prompt)

    save_run(NEW, path := tmp_path / "run.jsonl")
    assert advance(path, engine, Slow(concurrency=3), stop=stop).unavailable
    assert told == [True]


def test_a_run_that_cannot_be_claimed_stops_the_others(tmp_path):
    save_run(NEW, path := tmp_path / "run.jsonl")
    (tmp_path / ".locks").touch()
    with pytest.raises(Unavailable, match="cannot be written"):
        advance(path, engine, model := Scripted(), stop=(stop := threading.Event()))
    assert stop.is_set() and not model.prompts

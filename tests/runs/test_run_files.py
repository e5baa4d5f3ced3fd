import errno
import gzip
import io
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from htp_core import limits
from htp_core.errors import InputError, RunStopped
from htp_core.experiments.launch import put
from htp_core.models.rules import Rules
from htp_core.runs.events.common import RULES, Answered
from htp_core.runs.reading import find_runs, load_run, parse_run
from htp_core.runs.replay import advance, drive
from htp_core.runs.run import Run
from htp_core.runs.writing import RunBusy, claim, run_bytes, save_run
from tests.runs.toy import HEADER, NEW, Scripted, engine

WHOLE = drive(NEW, engine, Scripted("1 café ☕")).run
DATA = run_bytes(WHOLE)
LINES = DATA.splitlines(keepends=True)
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)


def test_a_file_cut_at_any_byte_keeps_every_whole_event():
    for end in range(len(LINES[0]), len(DATA)):
        run = parse_run(DATA[:end], "run")
        whole_lines = DATA[: end + 1].count(b"\n")
        assert run.events == WHOLE.events[: whole_lines - 1]
        assert run.truncated == (b"\n" not in DATA[end - 1 : end + 1])


@pytest.mark.parametrize("name", ["run.jsonl", "run.jsonl.gz"])
def test_a_cut_file_resumes_and_asks_only_what_is_missing(tmp_path, name):
    path = tmp_path / name
    save_run(NEW, path)
    start = path.stat().st_size
    advance(path, engine, Scripted("1 café ☕"))
    data = path.read_bytes()
    assert data.startswith(b"\x1f\x8b") == name.endswith(".gz")
    for end in [start + 1, *range(start, len(data), 53), len(data) - 1]:
        path.write_bytes(data[:end])
        recorded = load_run(path).api_calls
        advance(path, engine, answerer := Scripted())
        run = load_run(path)
        assert (run.success, run.api_calls, len(answerer.prompts)) == (True, 4, 4 - recorded)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_run_that_an_editor_saved_resumes(tmp_path, encoding):
    path, begun = tmp_path / "run.jsonl", drive(NEW, engine, Rules(), max_calls=1).run
    path.write_bytes(run_bytes(begun).decode().replace("\n", "\r\n\r\n").encode(encoding))
    advance(path, engine, Scripted("2 é☕"))
    run = load_run(path)
    assert (run.success, run.header.task, run.answers["n2"][0].reply) == (True, HEADER.task, "2 é☕")


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "run: the file is empty"),
        (b'{"a": 1}\n', "line 1: not a run file"),
        (LINES[0][:40], "line 1: not a run file"),
        (DATA.replace(b'"format":2', b'"format":3,"new":[]'), "format 3, from a newer HTP Explorer"),
        (DATA.replace(b'"width":2', b'"width":0'), "line 1: the header is damaged"),
        (b"".join([*LINES[:2], LINES[2][:20], b"\n", *LINES[3:]]), "line 3: this event is damaged"),
        (DATA + b'{"type":"finished"}\n', f"line {len(LINES) + 1}: this event is damaged"),
        (LINES[0] + b"\n" * limits.EVENTS, "limit of 500,000 events"),
        (b'{"a":' * 5000, "not a run file"),
    ],
    ids=range(9),
)
def test_a_bad_file_gets_a_message_with_its_place(data, words):
    with pytest.raises(InputError, match=words):
        parse_run(data, "run")


@seeded
@given(st.lists(st.text() | st.sampled_from(["\n\u0303", "e\u0301", "\r\n", "\u2028\x85", "\x00\x1a"]), max_size=4))
def test_any_reply_is_read_back_exactly(replies):
    run = Run(HEADER, tuple(Answered(question="q", by=RULES, reply=reply) for reply in replies))
    assert parse_run(run_bytes(run), "run") == run


@seeded
@given(st.booleans(), st.floats(0, 1), st.integers(0, 30), st.binary(max_size=8))
def test_any_damage_gives_a_run_or_a_message(zipped, where, lost, inserted):
    data = gzip.compress(DATA, mtime=0) if zipped else DATA
    at = int(where * len(data))
    try:
        run = parse_run(data[:at] + inserted + data[at + lost :], "run")
    except InputError as error:
        assert str(error).startswith("run")
    else:
        assert len(run.events) <= len(WHOLE.events)


@pytest.mark.parametrize("room", [0, 10, 200, 500, 900])
def test_a_full_disk_leaves_whole_events_and_the_run_resumes(tmp_path, monkeypatch, room):
    path, real_open = put(NEW, tmp_path), Path.open
    most = path.stat().st_size + room

    class Filling(io.FileIO):
        def write(self, data):
            if (free := most - self.tell()) <= 0:
                raise OSError(errno.ENOSPC, "No space left on device")
            return super().write(data[:free])

    def opening(self, mode="r", **how):
        return Filling(self, mode) if mode == "ab" else real_open(self, mode, **how)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", opening)
        assert "No space left" in advance(path, engine, Scripted()).stopped
    assert not load_run(path).truncated
    assert advance(path, engine, Scripted()).run.success
    assert load_run(path).api_calls == 4


def test_a_failed_save_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def fail(self, data):
        self.touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    save_run(WHOLE, path := tmp_path / "run.jsonl")
    monkeypatch.setattr(Path, "write_bytes", fail)
    with pytest.raises(RunStopped, match="cannot be written"):
        save_run(NEW, path)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (DATA, [path])


def test_a_claimed_run_takes_no_second_writer(tmp_path):
    path = put(NEW, tmp_path)
    with claim(path), ThreadPoolExecutor(1) as pool, pytest.raises(RunBusy):
        pool.submit(advance, path, engine, Rules()).result()
    assert load_run(path).events == ()


def test_racing_writers_ask_each_question_once(tmp_path):
    answerer, together = Scripted(), threading.Barrier(6, timeout=20)

    def write(_):
        together.wait()
        with suppress(RunBusy):
            advance(put(NEW, tmp_path), engine, answerer)

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(write, range(6)))
    (path,) = find_runs(tmp_path)
    assert advance(path, engine, answerer).run.success
    assert (load_run(path).api_calls, len(answerer.prompts)) == (4, 4)

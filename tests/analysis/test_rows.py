import csv
import io
from dataclasses import replace

import pytest

import htp_core
from htp_core.analysis import index
from htp_core.analysis.rows import row_of, to_csv
from htp_core.ui import references
from tests.analysis.episodes import answered_by, episode, save


def test_unknown_tokens_and_times_are_not_zero():
    row = row_of(episode())
    assert (row["input_tokens"], row["output_tokens"], row["answer_tokens"], row["seconds"]) == (None,) * 4
    assert row["api_calls"] == row["attempts"] == row["failed_attempts"] + 1


def test_hidden_reasoning_is_billed_but_not_counted_as_the_answer():
    row = row_of(answered_by(episode(), "m", "model", output_tokens=10, reasoning_tokens=7, seconds=0.5))
    calls = row["api_calls"]
    assert (row["output_tokens"], row["answer_tokens"], row["seconds"]) == (10 * calls, 3 * calls, calls / 2)


def test_the_task_key_follows_the_task_and_not_its_id():
    first, same, other = episode(), episode(strategy="oracle-bfs"), episode(seed=1)
    assert row_of(first)["task"] == row_of(other)["task"]
    assert row_of(first)["task_key"] == row_of(same)["task_key"] != row_of(other)["task_key"]


@pytest.mark.parametrize("name", ["=1+1", "+a", "-a", "@a", "\ta", " =a", "\r=a"])
def test_a_formula_stays_text_in_the_csv(name):
    frame = htp_core.results([answered_by(episode(), name, "model"), references.load("plan/blocksworld/0/1/4/")])
    played, planned = csv.DictReader(io.StringIO(to_csv(frame.assign(gap=-1.5)), newline=""))
    assert played["answered_by"] == f"'{name}"
    assert (played["gap"], played["width"], planned["width"], planned["input_tokens"]) == ("-1.5", "", "2", "")


def test_a_scan_reports_bad_files_and_skips_hidden_folders(tmp_path):
    (good,) = save([episode()], tmp_path / "batch")
    save([episode(2)], tmp_path / ".visitors")
    (tmp_path / "damaged.jsonl").write_text("nonsense")
    (tmp_path / "newer.jsonl").write_text('{"type": "header", "format": 99}')
    listing = index.scan(tmp_path)
    assert [row["path"] for row in listing.rows] == [str(good)]
    assert [path.name for path, _ in listing.problems] == ["damaged.jsonl", "newer.jsonl"]
    assert "newer HTP Explorer" in listing.problems[1][1]
    assert index.scan(tmp_path / "missing") == index.Listing([], [])


def test_a_scan_follows_a_file_that_changes_or_goes(tmp_path):
    run = episode()
    (path,) = save([replace(run, events=run.events[:3])], tmp_path)
    assert index.scan(tmp_path).rows[0]["status"] == "unfinished"
    save([run], tmp_path)
    assert index.scan(tmp_path).rows[0]["status"] == "solved"
    path.unlink()
    assert index.scan(tmp_path).rows == []


def test_a_slow_scan_spares_the_next_process_and_its_cache_is_disposable(tmp_path, monkeypatch):
    save([episode(1), episode(2)], tmp_path)
    monkeypatch.setattr(index, "_SLOW_SECONDS", -1)
    first = index.scan(tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(index, "load_run", lambda path: pytest.fail("read again"))
        index._kept.clear()
        assert index.scan(tmp_path) == first
    index._kept.clear()
    (tmp_path / index.CACHE_NAME).write_text("{")
    assert index.scan(tmp_path) == first

"""No run writes a file that the reader refuses, and a plain one opens at any size."""

import gzip
import json

import pytest

from htp_core import limits, plan
from htp_core.errors import InputError, RunStopped
from htp_core.runs.events.common import Finished
from htp_core.runs.events.planning import Expanded
from htp_core.runs.reading import load_run, parse_run
from htp_core.runs.replay import advance
from htp_core.runs.run import Run
from htp_core.runs.writing import run_bytes, save_run
from htp_core.views import payload
from tests.cli.conftest import htp, no_real_model
from tests.runs.toy import HEADER, NEW, Scripted, engine, number

__all__ = ["htp", "no_real_model"]


def asking(prompt):
    def many(header, session):
        for start in range(0, 12, 4):
            session.ask_all([number(index, prompt=prompt) for index in range(start, start + 4)])
        session.emit(Finished(success=True, reason="Done."))

    return many


def growing(ids):
    def grow(header, session):
        for round in range(30):
            session.ask(number(round))
            branch = {"edge": 0, "chain": 1, "children": [{"id": id, "label": "a"} for id in ids(round)]}
            session.emit(Expanded(round=round, chain=0, node=0, branches=[branch]))
        session.emit(Finished(success=True, reason="Done."))

    return grow


@pytest.mark.parametrize("concurrency", [1, 4])
@pytest.mark.parametrize(
    ("name", "limit", "values", "method"),
    [
        ("run.jsonl", "EVENTS", range(2, 26), asking("?")),
        ("run.jsonl.gz", "UNPACKED_BYTES", range(2_000, 30_000, 2_300), asking("?" * 2000)),
        ("run.jsonl.gz", "FILE_BYTES", range(2_000, 8_000, 700), asking("?")),
        ("run.jsonl", "VALUES", [100, 1_500], asking("," * 2000)),
        ("run.jsonl", "EVENT_CHARACTERS", [900, 1_500], asking("?" * 2000)),
        ("run.jsonl", "NODES", [10], growing(lambda round: [round + 1])),
        ("run.jsonl", "NODES", [10], growing(lambda round: range(1, 10))),
    ],
    ids=["events", "unpacked", "packed", "values", "characters", "nodes", "mentions"],
)
def test_a_run_stops_short_of_a_limit_and_loses_no_answer(
    tmp_path, monkeypatch, name, limit, values, method, concurrency
):
    monkeypatch.setattr(limits, "ANSWER_BYTES", 1000)
    for value in values:
        save_run(NEW, path := tmp_path / name)
        model = Scripted(concurrency=concurrency)
        with monkeypatch.context() as patch:
            patch.setattr(limits, limit, value)
            for _ in range(3):
                outcome = advance(path, method, model)
                assert "limit" in outcome.stopped and not outcome.unavailable
                run = load_run(path)
                assert (run.finished, run.api_calls) == (None, len(model.prompts))
        run = advance(path, method, model).run
        assert (run.success, run.api_calls) == (True, len(model.prompts))


def test_a_gzipped_run_at_its_limit_goes_on_unpacked(tmp_path, monkeypatch):
    save_run(NEW, path := tmp_path / "run.jsonl.gz")
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 5_000)
    monkeypatch.setattr(limits, "FILE_BYTES", 5_000)
    assert "Unpack it" in advance(path, asking("?" * 2000), Scripted()).stopped
    (plain := path.with_suffix("")).write_bytes(gzip.decompress(path.read_bytes()))
    advance(plain, asking("?" * 2000), Scripted())
    assert load_run(plain).success


@pytest.mark.parametrize("data", [{"a": [0] * 2000}, {"a": json.loads("[" * 99 + "]" * 99)}], ids=["values", "levels"])
def test_a_header_that_would_be_refused_is_not_written(tmp_path, monkeypatch, data):
    monkeypatch.setattr(limits, "VALUES", 1000)
    header = HEADER.model_copy(update={"task": HEADER.task.model_copy(update={"data": data})})
    with pytest.raises(RunStopped, match="limit"):
        save_run(Run(header, ()), tmp_path / "run.jsonl")
    assert not list(tmp_path.iterdir())


def test_endless_reasoning_gives_way_to_the_reply(tmp_path):
    class Rambling(Scripted):
        def answer(self, question, prompt):
            return super().answer(question, prompt).model_copy(update={"reasoning": "," * (limits.VALUES + 1)})

    save_run(NEW, path := tmp_path / "run.jsonl")
    advance(path, engine, Rambling())
    run = load_run(path)
    assert run.success and run.answers["n1"][0].reasoning.endswith("too long to keep.]")


def test_the_longest_reply_fits_the_room_for_an_answer():
    assert len(json.dumps("\x01" * limits.REPLY_CHARACTERS)) * 1.2 < limits.ANSWER_BYTES < limits.VALUES


@pytest.mark.parametrize("ending", [b"", b'{"type":"asked","title":"caf\xc3', b"\x00" * 50])
def test_a_plain_run_past_the_limit_on_files_opens_and_resumes(htp, tmp_path, monkeypatch, ending):
    whole = plan("blocksworld", out="whole")
    (path := tmp_path / "long.jsonl").write_bytes(run_bytes(Run(whole.header, whole.events[:-3])) + ending)
    monkeypatch.setattr(limits, "FILE_BYTES", 1000)
    for command in ("show", "report", "export -o page.html", "resume"):
        assert htp(command, path).code == 0
    assert load_run(path).events == whole.events


@pytest.mark.parametrize("start", [b"", b"{", gzip.compress(run_bytes(NEW)), run_bytes(NEW)])
def test_a_long_file_that_is_no_plain_run_is_refused(tmp_path, monkeypatch, start):
    (path := tmp_path / "run.jsonl").write_bytes(start + bytes(10_000))
    monkeypatch.setattr(limits, "FILE_BYTES", 1000)
    monkeypatch.setattr(limits, "EVENT_CHARACTERS", 1000)
    with pytest.raises(InputError, match="than the limit"):
        load_run(path)


def test_a_gzip_bomb_is_refused():
    with pytest.raises(InputError, match="unpacks to more"):
        parse_run(gzip.compress(run_bytes(NEW) + b" " * 10_000), "run", most=5_000)


def test_the_player_shortens_long_prompts_and_says_so(monkeypatch):
    def shown(run):
        pane = payload.player_data([run])["panes"][0]
        return ["\n".join(pane["promptLines"][line] for line in each["prompt"]) for each in pane["questions"]]

    run = plan("blocksworld")
    assert shown(run) == [asked.prompt for asked in run.questions]
    monkeypatch.setattr(payload, "PROMPT_CHARACTERS", 1000)
    short, whole = shown(run)[-1], run.questions[-1].prompt
    assert f"--question {len(run.questions)}`" in short and (short[:500], short[-500:]) == (whole[:500], whole[-500:])

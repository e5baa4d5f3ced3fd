"""Whatever a user stored with a release opens whole, keeps its id, resumes and forks."""

import gzip
import json
import shlex
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

import htp_core
from htp_core.cli import app
from htp_core.lessons.lesson import read_lesson
from htp_core.lessons.moment import find_moment
from htp_core.lessons.quizzes import make_quiz
from htp_core.runs import engine, fingerprint
from htp_core.runs.kinds import wording_now
from htp_core.runs.replay import question_at
from htp_core.runs.writing import run_bytes
from htp_core.ui import references
from htp_core.views.payload import player_data
from tests.browser import ROOT
from tests.fake_server import replies_of
from tests.releases.pinned import RELEASES, each_release
from tests.releases.surface import htp, outcome, printed

BEFORE_AIDS = [release for release in RELEASES if release["folder"].name.startswith("format-")]


def each_run(keep=lambda known: True, releases=RELEASES):
    chosen = [(release, name) for release in releases for name, known in release["runs"].items() if keep(known)]
    return pytest.mark.parametrize(("release", "name"), chosen, ids=[name for _, name in chosen])


def unpacked(release, name):
    """The run's file in `runs`, as the release left it."""
    path = Path("runs", name)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(gzip.decompress((release["folder"] / "runs" / f"{name}.gz").read_bytes()))
    return path


def holds(now, stored):
    """Whether JSON data has all that was stored, though perhaps more keys."""
    if isinstance(stored, dict):
        return all(holds(now.get(key), value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(now) == len(stored) and all(map(holds, now, stored))
    return now == stored


def records(data):
    return [json.loads(line) for line in data.splitlines()]


@each_release
def test_runs_in_every_state_are_pinned(release):
    kinds = {
        (name.startswith(("coin", "household")), "fork" in name, run["status"]) for name, run in release["runs"].items()
    }
    for episode in (True, False):
        assert {(episode, False, status) for status in ("solved", "stopped", "unfinished")} <= kinds
        assert any(kind[:2] == (episode, True) for kind in kinds)


@each_run()
def test_it_opens_whole_with_its_id(release, name):
    path = unpacked(release, name)
    run = htp_core.load_run(path)
    assert outcome(run) == release["runs"][name]
    assert holds(records(run_bytes(run)), records(path.read_bytes()))
    assert printed("report", path)[0]["id"] == release["runs"][name]["id"]
    assert f"Result: {run.status}" in htp("show", path)
    assert "Wrote" in htp("export -o run.html", path)


@each_run(lambda known: known["status"] in ("solved", "failed"))
def test_a_finished_run_that_was_cut_after_its_last_answer_ends_as_it_did(release, name):
    path = unpacked(release, name)
    lines = path.read_bytes().splitlines(keepends=True)
    last = max(at for at, each in enumerate(records(b"".join(lines))) if each["type"] in ("header", "answered"))
    for end in {last + 1, len(lines) - 1}:
        path.write_bytes(b"".join(lines[:end]))
        checker = ["--checker", release["folder"] / "inputs/checker.py"] if b'"judged_by"' in lines[-1] else []
        printed("resume --model manual", path, *checker)
        run, known = htp_core.load_run(path), release["runs"][name]
        if run.header.task.domain == "trip" and run.plan and end == last + 1:  # it is no longer rewritten
            known = known | {"plan": fingerprint(run.plan)}
            assert run.plan in run.answers["plan"][-1].reply
        assert outcome(run) == known


@each_run(lambda known: known["status"] in ("stopped", "unfinished"))
def test_an_unfinished_run_goes_on_in_its_file_under_its_id(release, name):
    path = unpacked(release, name)
    before = path.read_bytes()
    status = printed("resume --model rules", path)[0]["status"]
    assert status == "waiting" if name.startswith("custom") else status in ("solved", "failed")
    assert path.read_bytes().startswith(before)
    assert htp_core.load_run(path).header.id == release["runs"][name]["id"]


@each_run(lambda known: (known["status"], known["answered_by"]) == ("stopped", "scripted"))
def test_a_models_run_goes_on_without_paying_again(release, name, server):
    path = unpacked(release, name)
    whole = (
        htp_core.plan("trip", size=3, aids=release in BEFORE_AIDS, out="rules")
        if "trip" in name
        else htp_core.play("coin", task=5, out="rules")
    )
    server.respond = replies_of(whole)
    assert printed("resume --base-url", server.url, path)[0]["success"]
    assert len(server.requests) == whole.api_calls - release["runs"][name]["api_calls"]


@each_run(lambda known: known["api_calls"])
def test_it_forks_and_the_fork_finds_it(release, name):
    path = unpacked(release, name)
    reply = printed("show --question 1", path)[0]["reply"]
    fork = htp_core.load_run(printed("fork --at 1 --reply - --model manual", path, stdin=reply)[0]["run"])
    assert fork.header.parent.id == release["runs"][name]["id"]
    assert player_data([htp_core.load_run(path), fork])["parting"]["text"].startswith("They part at question 1.")


@each_run(lambda known: known["api_calls"])
def test_its_prompts_are_todays_if_its_wording_is(release, name):
    """Code that changes what a prompt says must change a template too, or old results would be reused."""
    run = htp_core.load_run(unpacked(release, name))
    same = [question_at(run, engine, at).prompt == asked.prompt for at, asked in enumerate(run.questions, 1)]
    assert all(same) or wording_now(run.header) != run.header.wording


@each_release
def test_a_stored_fork_finds_its_stored_parent(release):
    runs = {known["id"]: htp_core.load_run(unpacked(release, name)) for name, known in release["runs"].items()}
    forks = [run for run in runs.values() if run.header.parent]
    assert forks and all(player_data([runs[fork.header.parent.id], fork])["parting"] for fork in forks)


@each_release
def test_the_same_command_again_finds_its_runs_or_says_that_their_prompts_have_changed(release):
    shutil.copytree(release["folder"] / "inputs", ".", dirs_exist_ok=True)
    stored = {path: path.read_bytes() for path in (unpacked(release, name) for name in release["runs"])}
    for line, names in release["batches"].items():
        header = htp_core.load_run(Path("runs", names[0])).header
        if "--outline" in line:  # it asks nothing, and costs nothing
            continue
        if wording_now(header) == header.wording:
            assert [Path(each["run"]).name for each in printed(line)] == names
        else:
            assert "had other prompts" in CliRunner().invoke(app, shlex.split(line)).stderr
            assert all(Path("runs", name).read_bytes() == stored[Path("runs", name)] for name in names)


@each_run(releases=BEFORE_AIDS)
def test_a_stored_plan_counts_as_aided(release, name):
    settings = htp_core.load_run(unpacked(release, name)).header.settings
    assert settings.kind == "play" or settings.aids


@each_release
def test_every_page_of_a_lesson_file_opens(release):
    quizzes = 0
    for lesson in map(read_lesson, (release["folder"] / "lessons").iterdir()):
        for index, page in enumerate(lesson.page):
            now = find_moment([references.load(each) for each in lesson.runs_of(index)], page.pane - 1, page.at)
            if page.predict:
                quiz, quizzes = make_quiz(page.predict, now), quizzes + 1
                assert set(quiz.right) <= set(quiz.options)
    assert quizzes


FORMAT_1 = ROOT / "tests/fixtures/format-1"
KNOWN = {
    "plan.jsonl": (32, {"task": "1", "success": True, "api_calls": 6, "steps": 6, "method": "htp"}),
    "episode.jsonl": (14, {"task": "3", "success": True, "api_calls": 2, "failed_attempts": 1, "steps": 4}),
}


@pytest.mark.parametrize("name", KNOWN)
def test_a_format_1_run_opens_whole(name):
    events, known = KNOWN[name]
    run = htp_core.load_run(FORMAT_1 / name)
    assert (run.header.format, len(run.events), run.truncated) == (1, events, False)
    assert known.items() <= printed("show", FORMAT_1 / name)[0].items()


@pytest.mark.parametrize("name", KNOWN)
def test_a_format_1_run_resumes_to_the_same_end(name):
    data = (FORMAT_1 / name).read_bytes()
    Path(name).write_bytes(data[: len(data) * 2 // 3])
    assert printed("show", name)[0]["status"] == "unfinished"
    assert KNOWN[name][1].items() <= printed("resume", name)[0].items()
    assert htp_core.load_run(Path(name)).plan == htp_core.load_run(FORMAT_1 / name).plan


@pytest.mark.parametrize("release", BEFORE_AIDS, ids=lambda release: release["folder"].name)
def test_stored_plans_are_reported_apart_with_their_shortcoming(release):
    for name in release["runs"]:
        unpacked(release, name)
    htp("plan travel --size 3 --aids --without decision")
    said = " ".join(htp("report runs").split())
    heading = "travel · Success: rule-based, on generated tasks of seed 0, with aids"
    assert f"{heading} Method" in said and f"{heading}, which only HTP had before version 0.3 Method" in said
    assert "reworded before scoring" in said

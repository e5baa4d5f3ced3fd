"""Results do not count a stored verdict that a run's own steps or the checker contradict."""

import re

import pytest

from htp_core.analysis.rows import row_of
from htp_core.analysis.verdicts import DISPUTED
from htp_core.locations import SAMPLES
from htp_core.runs import Run, engine, load_run, replay
from htp_core.runs.events.common import Who
from htp_core.runs.reading import find_runs
from htp_core.runs.writing import run_bytes
from tests.analysis.episodes import episode
from tests.browser import ROOT
from tests.cli.conftest import htp
from tests.homework.students import Student
from tests.ui.support import opened, said

__all__ = ["htp"]


def failed_plan():
    return run_bytes(load_run(SAMPLES / "plans/rules-trip-width-1.jsonl.gz"))


def failed_episode():
    header = episode().header.anew(answerer=Who(kind="manual"))
    return run_bytes(replay.drive(Run(header, ()), engine, Student("Bo", plan="(take coin room_9)")).run)


FORGERIES = {
    "the last line": lambda: re.sub(rb'("finished","success":)false', rb"\1true", failed_plan()),
    "an episode": lambda: failed_episode().replace(b'"success":false', b'"success":true'),
    "all of an episode": lambda: re.sub(rb'("success"|"solved"|"accepted"):false', rb"\1:true", failed_episode()),
    "the checker's result": lambda: re.sub(
        rb'("success"|"passed"):false|,"parent":\{.*?\}',
        lambda found: found[1] + b":true" if found[1] else b"",
        run_bytes(load_run(SAMPLES / "plans/rules-blocks-fork.jsonl.gz")),
    ),
}


@pytest.mark.parametrize("forgery", FORGERIES)
def test_a_forged_success_is_counted_as_the_failure_that_it_was(htp, tmp_path, forgery):
    (tmp_path / "run.jsonl").write_bytes(FORGERIES[forgery]())
    assert load_run(tmp_path / "run.jsonl").success is True
    ran = htp("report --json", tmp_path)
    assert (ran.line["success"], ran.line["status"]) == (False, "failed")
    assert "The file says solved, but" in ran.err
    assert "has a stored verdict that is at odds" in htp("report", tmp_path).out


def test_the_results_page_says_so(runs):
    runs.mkdir()
    (runs / "run.jsonl").write_bytes(FORGERIES["an episode"]())
    app = opened("Strategies")
    assert "1 episode has a stored verdict that is at odds" in said([*app.caption, *app.markdown, *app.warning])


def test_no_shipped_or_stored_run_is_disputed():
    paths = [*find_runs(SAMPLES), *(ROOT / "tests/fixtures").glob("format-*/runs/*.jsonl*")]
    assert [path.name for path in paths if DISPUTED in row_of(load_run(path))] == []

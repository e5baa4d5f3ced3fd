"""A new kind of run is one file and one registry line."""

from pathlib import Path

import htp_core
from htp_core.experiments.launch import put
from htp_core.runs import Run, Task, new_header
from htp_core.runs.events.common import Who
from htp_core.views.payload import player_data
from tests.extending.toys.sums import SumSettings


def test_it_resumes_forks_reports_and_plays(htp):
    task = Task(domain="arithmetic", id="1", query="2 + 3", hidden={"total": 5}, source="by heart")
    path = put(Run(new_header(task, SumSettings(), Who(kind="manual", name="Ada")), ()), Path("runs"))
    assert htp("resume --json", path).line["prompt"] == "2 + 3"
    assert htp("resume --reply - --json", path, stdin="5").line["success"] is True

    fork = htp("fork --at 1 --reply - --json", path, stdin="6").line
    report = htp("report runs").out
    assert "arithmetic · Success: Ada (manual route), on tasks of by heart" in report
    assert "100.0%" in report and "Left out: 1 fork." in report

    data = player_data([htp_core.load_run(path), htp_core.load_run(fork["run"])])
    assert data["board"] == "transcript"
    assert "the parent solves it after 1 call, the fork fails after 1 call" in data["parting"]["text"]

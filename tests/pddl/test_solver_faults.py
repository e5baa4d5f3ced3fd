"""A fault of the solver stops the run. Only a fault of the PDDL is a result."""

import os
import sys
import time

import pytest
from packaging.requirements import Requirement

from htp_core.errors import RunStopped
from htp_core.models.rules import Rules
from htp_core.pddl import solver
from htp_core.runs import Unavailable, engine, pacing
from htp_core.runs.events.common import Computed
from htp_core.runs.replay import drive
from tests.browser import ROOT
from tests.commitment.playing import MAP, load, start
from tests.pddl.test_solver import DOMAIN, PROBLEM

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="stands in for the solver with shell scripts")

STAGES = ["translate", "search"]
TRACEBACK = "echo Parsing...; printf 'Traceback (most recent call last):\\n%s\\n' '{}' >&2; exit 1"
FAULTS = [
    "echo 'error while loading shared libraries' >&2; exit 127",
    "kill -KILL $$",
    "kill -TERM $$",
    "kill -SEGV $$",
    "exit 1",
    "exit 32",
    "exit 0",
    ": > sas_plan",
    "echo 'Failed to open plan file' >&2; exit 33",
    "echo 'No module named fast_downward' >&2; exit 1",
    TRACEBACK.format("OSError: [Errno 28] No space left on device"),
]


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """Puts a script in the place of one stage. In it, $REAL is the real program."""

    def put(stage, body):
        script, real = tmp_path / stage, sys.executable if stage == "translate" else solver.executable()
        script.write_text(f"#!/bin/sh\nREAL='{real}'\n{body}\n")
        script.chmod(0o755)
        if stage == "translate":
            monkeypatch.setattr(sys, "executable", str(script))
        else:
            monkeypatch.setattr(solver, "executable", lambda: script)
        return script

    return put


@pytest.mark.parametrize("stage", STAGES)
@pytest.mark.parametrize("fault", [*FAULTS, "exit 22", "exit 33", "exit 34", TRACEBACK.format("KeyError: 1")])
def test_a_solver_that_never_works_stops_every_run(stand_in, stage, fault):
    stand_in(stage, fault)
    with pytest.raises(Unavailable, match="solver does not work"):
        solver.solve(DOMAIN, PROBLEM)


@pytest.mark.parametrize("stage", STAGES)
@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_that_passes_stops_only_its_run(stand_in, stage, fault):
    stand_in(stage, f'[ -e "$0.once" ] && exec "$REAL" "$@"\n: > "$0.once"\n{fault}')
    with pytest.raises(RunStopped, match="interrupted or crashed") as stop:
        solver.solve(DOMAIN, PROBLEM)
    assert not isinstance(stop.value, Unavailable)


def test_a_solver_that_may_not_be_run(stand_in):
    stand_in("search", "").chmod(0o644)
    with pytest.raises(Unavailable, match="Permission denied"):
        solver.solve(DOMAIN, PROBLEM)


def test_the_episode_goes_on_once_the_solver_works(tmp_path, monkeypatch, stand_in):
    task = load(tmp_path, "coin", MAP)
    sound, real = start(task, "aggressive-formalizer").run, solver.executable
    stand_in("search", "exit 127")
    stopped = start(task, "aggressive-formalizer")
    assert stopped.unavailable and "127" in stopped.stopped
    assert (stopped.run.status, stopped.run.api_calls, stopped.run.all(Computed)) == ("stopped", 1, [])
    monkeypatch.setattr(solver, "executable", real)
    resumed = drive(stopped.run, engine, Rules()).run
    assert (resumed.success, resumed.questions) == (True, sound.questions)


def test_a_warning_about_the_platform_is_not_passed_on(stand_in):
    broken = PROBLEM.replace("(at x)", "(near x)")
    plain = solver.solve(DOMAIN, broken)
    stand_in("translate", 'echo "Warning! SIGXCPU is not available on your platform."; exec "$REAL" "$@"')
    assert solver.solve(DOMAIN, broken) == plain


@pytest.mark.parametrize(
    "more", ["(:functions (f) - place)", "(:derived (at ?p - place) (road ?p ?p))", "(:action b :effect (at ?z))"]
)
def test_pddl_that_the_translator_dies_of_is_a_result(more):
    assert not solver.solve(DOMAIN.replace("(:action", f"{more} (:action"), PROBLEM).plan


@pytest.mark.parametrize(
    ("system", "machine", "has_wheel"),
    [
        ("linux", "x86_64", True),
        ("win32", "AMD64", True),
        ("darwin", "arm64", True),
        ("darwin", "x86_64", True),
        ("linux", "aarch64", False),
        ("win32", "ARM64", False),
        ("win32", "x86", False),
        ("freebsd14", "amd64", False),
    ],
)
def test_the_solver_is_required_only_where_it_has_a_wheel(system, machine, has_wheel):
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    marker = next(Requirement(line).marker for line in lines if line.startswith("up-fast-downward"))
    assert marker.evaluate({"sys_platform": system, "platform_machine": machine}) == has_wheel


def test_stop_ends_a_solver_that_is_at_work_and_its_time_is_charged(stand_in, tmp_path):
    stand_in("translate", f"echo $$ > '{tmp_path}/pid'; exec sleep 600")
    before = pacing.cpu_seconds() - time.thread_time()

    def stop_once_it_runs():
        if (tmp_path / "pid").exists() and (tmp_path / "pid").read_text():
            raise RunStopped("Stopped on request.")

    with pacing.paced_by(stop_once_it_runs), pytest.raises(RunStopped, match="on request"):
        solver.solve(DOMAIN, PROBLEM, seconds=600)
    with pytest.raises(ProcessLookupError):
        os.kill(int((tmp_path / "pid").read_text()), 0)
    assert pacing.cpu_seconds() - time.thread_time() - before >= solver._POLL_SECONDS / 2

"""A replay that trusts nothing but a run's task and replies."""

import re
from dataclasses import replace

import pytest

from htp_core.errors import InputError
from htp_core.experiments import audit as auditing
from htp_core.experiments.audit import audit
from htp_core.experiments.authorship import Authors
from htp_core.locations import SAMPLES
from htp_core.pddl import solver
from htp_core.runs import load_run
from htp_core.runs.events.common import Answered, Computed, Finished
from htp_core.runs.events.episodes import Acted, AttemptFailed, Formalized
from htp_core.runs.events.planning import Checked, PlanWritten
from htp_core.runs.header import Imported
from htp_core.runs.reading import find_runs
from tests.analysis.episodes import answered_by, episode
from tests.browser import ROOT

STORED = [*find_runs(SAMPLES), *(ROOT / "tests/fixtures").glob("format-*/runs/*.jsonl*")]
FORMALIZER = SAMPLES / "episodes/claude-coin-7-aggressive-formalizer.jsonl.gz"


def changed(run, kind, index=0, **changes):
    old = run.all(kind)[index]
    return replace(run, events=tuple(old.model_copy(update=changes) if e is old else e for e in run.events))


def without(run, *gone):
    return replace(run, events=tuple(e for e in run.events if not any(e is each for each in gone)))


def with_a_failure():
    return next(run for run in map(episode, range(1, 30)) if run.all(AttemptFailed) and run.success)


def test_what_was_shipped_and_stored_is_honest():
    """The solver is left to one sample, since each of its calls starts two processes."""
    runs = [load_run(path) for path in STORED if "formalizer" not in path.name or path == FORMALIZER]
    runs = [run for run in runs if run.header.settings.method_name != "outline"]  # a pasted one has no task to replay
    results = {run.path.name: audit(run) for run in runs}
    cut_off = {run.path.name for run in runs if any("cut off" in (each.problem or "") for each in run.all(Answered))}
    doubted = {name: (each.check, each.findings) for name, each in results.items() if each.check != "honest"}
    unconfirmed = ("It rests on a server's word that a reply was cut off, which no replay can confirm.",)
    expected = {name for name in doubted if name in cut_off and name.startswith("smollm3-")}
    assert doubted == dict.fromkeys(expected, ("could not be checked", unconfirmed))
    assert [name for name, each in results.items() if each.authors.relabelled] == []
    assert {run.header.format for run in runs} == {1, 2}


def test_a_plan_and_its_verdict_come_from_the_reply():
    solved, failed = (load_run(SAMPLES / f"plans/{name}.jsonl.gz") for name in ("rules-blocks", "rules-blocks-fork"))
    forged = changed(changed(failed, PlanWritten, text=solved.plan), Finished, success=True)
    result = audit(changed(forged, Checked, verdict=solved.last(Checked).verdict))
    assert (result.check, result.replayed.success, result.replayed.plan) == ("altered", False, failed.plan)
    assert result.findings == ("The file says solved, and the replay failed.", "Its final plan is not the replay's.")


def test_observations_and_failed_attempts_come_from_the_world():
    run = with_a_failure()
    refused = next(index for index, acted in enumerate(run.all(Acted)) if not acted.accepted)
    for forged in changed(run, Acted, refused, accepted=True, solved=True), without(run, run.all(AttemptFailed)[0]):
        result = audit(forged)
        assert result.check == "altered" and result.replayed.events == run.events


def test_a_deleted_an_added_and_a_marked_answer_are_found():
    run = answered_by(with_a_failure(), "Ada")
    first = run.all(Answered)[0]
    deleted = audit(without(run, first))
    assert (deleted.replayed.success, deleted.findings[-1]) == (None, "The answer to question 1 is missing.")
    added = audit(replace(run, events=(*run.events, first)))
    assert added.findings == ("It has 1 answer that the replay never asks for.",)
    assert "marked as unusable or excused" in audit(changed(run, Answered, problem="No.", excused=True)).findings[0]


def test_an_interrupted_run_is_honest():
    run = with_a_failure()
    assert {audit(replace(run, events=run.events[:end])).check for end in range(len(run.events))} == {"honest"}


def test_the_same_moves_as_the_rules_accuse_nobody():
    run = answered_by(with_a_failure(), "Ada")
    assert audit(run).authors == Authors(own=run.api_calls)


def test_a_solvers_result_is_computed_again(monkeypatch):
    run = load_run(FORMALIZER)
    forged = changed(run, Computed, result={"plan": ["(take coin room_1)"] * 40, "message": ""})
    assert audit(changed(forged, Formalized, solved=True)).replayed.all(Computed) == run.all(Computed)

    def absent():
        raise InputError("It is not installed.")

    monkeypatch.setattr(solver, "executable", absent)
    assert (audit(run).check, audit(run).findings) == ("could not be checked", ("It is not installed.",))


@pytest.mark.parametrize(
    "change",
    [
        lambda header: {"imported": Imported(format="react", file="log", record="")},
        lambda header: {"task": header.task.model_copy(update={"hidden": {}})},
        lambda header: {"task": header.task.model_copy(update={"domain": "of-a-later-version"})},
    ],
)
def test_what_cannot_be_played_is_not_failed(change):
    run = episode()
    result = audit(replace(run, header=run.header.model_copy(update=change(run.header))))
    assert (result.check, result.replayed, result.authors.rules) == ("could not be checked", None, run.api_calls)


def test_a_replay_that_hangs_is_ended(monkeypatch):
    monkeypatch.setattr(auditing, "engine", lambda header, session: re.fullmatch(r"(a+)+", "a" * 80 + "!"))
    assert audit(episode(), seconds=0.05).findings == ("Its replay did not end within 0.05 seconds.",)

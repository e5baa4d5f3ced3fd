"""Having a user's checker judge stored plans. It comes after the engine, so no call depends on it or is paid again."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from htp_core.domains.custom.checker import CheckerError, OwnChecker
from htp_core.domains.verdicts import takes_checker
from htp_core.errors import InputError
from htp_core.experiments.launch import RUNS, copy_of, is_shipped
from htp_core.runs import Header, Run, load_run
from htp_core.runs.events import Event
from htp_core.runs.events.planning import Checked, Verdict
from htp_core.runs.folders import create_at
from htp_core.runs.writing import claim, save_run


def judged(run: Run, checker: OwnChecker | None) -> Run:
    """The run with this checker's verdict, in its file too. If it gives none, the run is stored as unchecked."""
    run, fault = try_judging(run, checker)
    if fault:
        raise fault
    return run


def try_judging(run: Run, checker: OwnChecker | None) -> tuple[Run, CheckerError | None]:
    """A run that ended with no plan stays a failure, and counts among this checker's runs."""
    if checker is None or run.finished is None:
        return run, None
    old, fault = run.last(Checked), None
    finished = run.finished.model_copy(update={"judged_by": checker.identity})
    checked: Checked | None = None
    if old and run.plan is not None:
        try:
            verdict = checker.verdict(run.header.task, run.plan)
        except CheckerError as error:
            verdict, fault = Verdict(success=None, summary=f"The checker failed. {error}"), error
        checked = Checked(verdict=verdict)
        finished = finished.model_copy(update={"success": verdict.success, "reason": verdict.summary})

    def anew(event: Event) -> Event:
        return finished if event is run.finished else checked if checked and event is old else event

    new = replace(run, events=tuple(map(anew, run.events)))
    if run.path and is_shipped(run.path):
        new = replace(copy_of(new), path=None)
        return load_run(create_at(new, RUNS / new.header.file_name)), fault
    if run.path and new.events != run.events:
        with claim(run.path, wait=True):
            save_run(new, run.path)
    return new, fault


def check_can_judge(run: Run) -> None:
    if not takes_checker(run.header):
        raise InputError("--checker goes with runs of `htp plan custom` only.")


def judged_by_earlier_versions(headers: Sequence[Header], folder: Path, checker: OwnChecker) -> Iterator[Run]:
    """The folder's runs of the same file of tasks, whose verdicts are from another checker file of the same name.

    Two functions of one name, such as two lambdas, need not be versions of each other.
    """
    task, now = headers[0].task, checker.identity
    for path in sorted(folder.glob(f"{task.domain}-*.jsonl")) if task.hidden and checker.path else ():
        try:
            run = load_run(path)
        except InputError:  # a report names it
            continue
        by = run.finished and run.finished.judged_by
        if by and by.name == now.name and by != now and run.header.task.source == task.source:
            yield run

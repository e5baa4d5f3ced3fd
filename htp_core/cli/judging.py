"""`--checker` on the command line: judging runs as they end, and saying what that changed."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import typer

from htp_core.cli import endings
from htp_core.cli.terminal import BAD_INPUT, Interruption, command, note
from htp_core.domains.custom.checker import CheckerError, OwnChecker, load_checker
from htp_core.domains.verdicts import takes_checker
from htp_core.experiments import judging
from htp_core.experiments.summary import Summary, summarize, summarize_error
from htp_core.models.choice import ModelChoice
from htp_core.phrases import counted
from htp_core.runs import Header, Run, load_run
from htp_core.runs.replay import Outcome

_KEPT = "That is the checker's error, so the run counts in no rate."


class Judge:
    """For a batch. Without a checker it changes nothing."""

    def __init__(self, checker: OwnChecker | None) -> None:
        self._checker = checker
        self._again = self._changed = self._faults = 0

    def __call__(self, summary: Summary) -> Summary:
        if not (self._checker and summary.finished and summary.path):
            return summary
        run, fault = self._judge(load_run(summary.path))
        return summarize_error(run, fault) if fault else summarize(Outcome(run))

    def finish(self, headers: Sequence[Header], folder: Path) -> None:
        """The benchmark's other runs in the folder get an edited checker's verdicts too, so that all still pair."""
        if not self._checker:
            return
        for earlier in judging.judged_by_earlier_versions(headers, folder, self._checker):
            if fault := self._judge(earlier)[1]:
                note(f"Error in {earlier.path}: {fault}")
        name = self._checker.identity.name
        if self._again:
            changed = counted(self._changed, "verdict") if self._changed else "No verdict"
            note(f"{name} judged {counted(self._again, 'stored run')} in {folder} anew. {changed} changed.")
        if self._faults:
            note(
                f"{name} failed on {counted(self._faults, 'plan')}, which will count in no rate. Mend it, and run the "
                "same command: the plans are kept, and no call is made again."
            )

    def _judge(self, before: Run) -> tuple[Run, CheckerError | None]:
        run, fault = judging.try_judging(before, self._checker)
        if before.finished and before.finished.judged_by and run.finished != before.finished:
            self._again += 1
            self._changed += run.success != before.success
        self._faults += bool(fault)
        return run, fault


def checker_for(run: Run, file: Path | None) -> OwnChecker | None:
    """For a command that goes on with a stored run."""
    if file is None:
        return None
    judging.check_can_judge(run)
    return load_checker(file)


def tell_outcome(
    outcome: Outcome, checker: OwnChecker | None, choice: ModelChoice, stop: Interruption, as_json: bool
) -> None:
    run, fault = judging.try_judging(outcome.run, checker)
    endings.tell_outcome(replace(outcome, run=run), choice, stop, as_json, checker)
    again = command("resume", run.path, *(checker.flags if checker else ("--checker", "FILE.py")))
    if fault:
        note(f"Error: {fault}\n{_KEPT} The plan is kept. Mend the checker, and run:\n  {again}")
        raise typer.Exit(BAD_INPUT)
    if run.status == "unchecked" and takes_checker(run.header):
        note(f"To have a checker judge this plan, with no further call:\n  {again}")

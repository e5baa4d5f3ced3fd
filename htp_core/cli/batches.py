"""Running a batch from the command line: its progress bar, its output and its exit code."""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from htp_core.cli import custom, endings, run_text
from htp_core.cli.estimates import say_estimate
from htp_core.cli.judging import Judge
from htp_core.cli.terminal import BAD_INPUT, Interruption, interruptible, note, say, say_json
from htp_core.cli.totals import Totals
from htp_core.errors import InputError
from htp_core.experiments.batch import Progress, choice_for, dask_executor, run_batch
from htp_core.experiments.study import Study
from htp_core.experiments.summary import Summary, cost_fields, summarize
from htp_core.models.budget import Budget
from htp_core.models.choice import ModelChoice
from htp_core.runs import Header, Run, load_run
from htp_core.runs.folders import locate
from htp_core.runs.writing import write_whole

if TYPE_CHECKING:
    from htp_core.domains.custom.checker import OwnChecker

_MOST_ERRORS = 5


@dataclass
class Unfinished:
    """Of the runs that did not finish: how many there are of each kind, and the one to tell the user about."""

    waiting: int = 0
    first_waiting: tuple[Header, Summary] | None = None
    stopped: tuple[Header, Summary] | None = None
    errors: list[str] = field(default_factory=list)
    bad_inputs: int = 0

    def add(self, header: Header, summary: Summary) -> None:
        if summary.waiting:
            self.waiting += 1
            self.first_waiting = self.first_waiting or (header, summary)
        # A refusal stops the runs beside it too, and is the cause worth telling.
        if summary.stopped and (not self.stopped or summary.unavailable > self.stopped[1].unavailable):
            self.stopped = (header, summary)
        if summary.error:
            self.errors.append(f"Error in task {header.task.id}: {summary.error}")
            self.bad_inputs += summary.bad_input


def run(
    study: Study, workers: int | None, dask: str | None, as_json: bool, checker: "OwnChecker | None" = None
) -> None:
    folder, prices, choices, budget = study.terms.folder, study.terms.prices, study.choices, study.budget
    if budget and dask:
        raise InputError("--budget does not go with --dask, whose workers cannot share the sum. Use --workers.")
    if study.terms.dry_run:
        say_estimate(study.estimate(note), as_json, study.terms.budget, study.terms.how)
        return
    unfinished, judge, last = Unfinished(), Judge(checker), None
    with interruptible() as stop:
        drafted = study.begin(note, stop)
    if outcome := drafted.unfinished:
        note("First, one rule library is drafted for the whole batch. When that is done, run this command again.")
        unfinished.add(outcome.run.header, summary := summarize(outcome))
        if as_json:
            say_json(summary.fields)
        tell_unfinished(unfinished, 1, choices, stop, as_json, budget=budget)
        return
    headers = drafted.headers
    totals = Totals(headers, prices)
    with ExitStack() as stack:
        executor, slots = stack.enter_context(dask_executor(dask)) if dask else (None, None)
        if not stop.is_set():
            stop = stack.enter_context(interruptible())
        report = stack.enter_context(progress_bar(len(headers), choices, as_json))
        summaries = run_batch(headers, folder, choices, workers or slots, executor, stop, report)
        for last, header in zip(map(judge, stack.enter_context(closing(summaries))), headers, strict=False):
            totals.add(header, last)
            unfinished.add(header, last)
            if last.path and custom.drafts_library(header.task):
                custom.keep_drafted_library(load_run(last.path))
            if as_json:
                say_json(last.fields | cost_fields(last.usage, prices))

    if not as_json and len(headers) == 1 and last and last.finished and last.path:
        only = load_run(last.path)
        say("\n\n".join(filter(None, [run_text.heading(only, prices), run_text.result(only), totals.figures()])))
    elif not as_json and totals.finished:
        totals.say()
        say(f"The runs are in {folder}")
    judge.finish(headers, folder)
    tell_unfinished(unfinished, len(headers) - totals.finished, choices, stop, as_json, checker, budget)


def write_submission(headers: Sequence[Header], folder: Path, file: Path, line_of: Callable[[Run], object]) -> None:
    lines = []
    for planned in map(load_run, locate(headers, folder)):
        if not planned.finished:
            note(f"{file} will be written when every run is finished: run this command again then.")
            return
        lines.append(json.dumps(line_of(planned)) + "\n")
    if file.is_dir():
        raise InputError(f"{file}: this is a folder, and the submission needs a file's name.")
    write_whole(file, "".join(lines).encode())
    note(f"The submission is in {file}")


def tell_unfinished(
    runs: Unfinished,
    left: int,
    choices: Sequence[ModelChoice],
    stop: Interruption,
    as_json: bool,
    checker: "OwnChecker | None" = None,
    budget: Budget | None = None,
) -> None:
    if runs.first_waiting and not as_json:
        header, summary = runs.first_waiting
        assert summary.waiting and summary.path
        if runs.waiting > 1:
            say(f"{runs.waiting} runs wait for an answer. When this one is finished, the same command shows the next.")
        say(endings.waiting_text(summary.waiting, summary.path, header, choice_for(header, choices), checker))
    for error in runs.errors[:_MOST_ERRORS]:
        note(error)
    if len(runs.errors) > _MOST_ERRORS:
        note(f"... and {len(runs.errors) - _MOST_ERRORS} more errors. --json lists them all.")
    resumable = left - runs.waiting - len(runs.errors)
    if budget:
        note(budget.status)
    if budget and budget.has_stopped:
        note(f"Unfinished runs: {resumable}. All is kept. To go on, run the same command again {budget.how_to_go_on}.")
    else:
        if runs.stopped:
            header, summary = runs.stopped
            assert summary.stopped
            choice, path = choice_for(header, choices), summary.path
            note(endings.stopped_text(summary.stopped, path, header, choice, checker) if path else summary.stopped)
        if resumable > 1 or (resumable and not runs.stopped):
            note(f"Unfinished runs: {resumable}. The same command again finishes them all.")
    if left > runs.waiting:
        raise typer.Exit(BAD_INPUT if runs.bad_inputs == left - runs.waiting else stop.exit_code)


@contextmanager
def progress_bar(
    runs: int, choices: Sequence[ModelChoice], as_json: bool
) -> Iterator[Callable[[Progress], None] | None]:
    if not sys.stderr.isatty() or (as_json and sys.stdout.isatty()):
        yield None
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TextColumn("runs, {task.description}"),
        progress.TimeElapsedColumn(),
    )
    calls = "planning calls" if all(choice.model == "rules" for choice in choices) else "calls"
    with progress.Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(f"0 {calls}", total=runs)

        def report(now: Progress) -> None:
            tokens = f", {now.tokens:,} tokens" if now.tokens else ""
            bar.update(task, completed=now.runs, description=f"{now.calls:,} {calls}{tokens}")

        yield report

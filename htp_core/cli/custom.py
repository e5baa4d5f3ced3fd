"""What only a user's own problem has: a pasted outline, and a library that the model drafted."""

from pathlib import Path

from htp_core.cli import run_text
from htp_core.cli.terminal import note, say, say_json
from htp_core.experiments import launch
from htp_core.experiments.summary import summarize
from htp_core.files import read_text
from htp_core.methods.htp import parse_library
from htp_core.methods.htp.review import warnings
from htp_core.methods.pasted import outline_run
from htp_core.runs import Run, Task, load_run
from htp_core.runs.events.planning import Rooted
from htp_core.runs.replay import Outcome
from htp_core.runs.writing import write_whole


def open_outline(file: Path, folder: Path, as_json: bool) -> None:
    run = load_run(launch.put(outline_run(read_text(file), file.name), folder))
    if as_json:
        say_json(summarize(Outcome(run)).fields)
    else:
        say(f"{run_text.heading(run)}\n\n{run_text.result(run)}")


def warn_of_library(file: Path) -> None:
    for warning in warnings(parse_library(read_text(file), file.name)):
        note(f"Warning: {file.name}, line {warning.line}: {warning.text}")


def drafts_library(task: Task) -> bool:
    """For a single query. A table's tasks draft one each, which stay in their runs."""
    return "rules" in task.data and not task.data["rules"] and not task.hidden


def keep_drafted_library(run: Run) -> None:
    """Save it beside the run, once: after that the file is the user's to edit."""
    rooted = run.last(Rooted)
    if not (drafts_library(run.header.task) and rooted and rooted.library and run.path):
        return
    file = run.path.with_name(f"{run.path.name.removesuffix('.gz').removesuffix('.jsonl')}.rules.txt")
    if not file.exists() and not launch.is_shipped(file):
        write_whole(file, f"{rooted.library.rstrip()}\n".encode())
        note(f"The drafted rule library is in {file}\nEdit it, and plan again with it as --rules.")

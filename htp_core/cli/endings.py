"""What is printed where a run has got as far as it goes: its result, its prompt, or the way to resume it."""

from pathlib import Path

import typer

from htp_core.cli import custom, run_text
from htp_core.cli.terminal import Interruption, command, note, say, say_json
from htp_core.experiments.summary import shown_fields, summarize
from htp_core.models import addresses
from htp_core.models.choice import ModelChoice
from htp_core.runs import Header
from htp_core.runs.replay import Outcome

_RULE = "-" * 32


def tell_outcome(outcome: Outcome, choice: ModelChoice, stop: Interruption, as_json: bool) -> None:
    run, summary = outcome.run, summarize(outcome)
    assert run.path
    custom.keep_drafted_library(run)
    if as_json:
        say_json(shown_fields(outcome))
    elif summary.waiting:
        say(waiting_text(summary.waiting, run.path, run.header, choice))
    elif run.finished:
        say(f"{run_text.heading(run)}\n\n{run_text.result(run)}")
    if outcome.stopped:
        note(stopped_text(outcome.stopped, run.path, run.header, choice))
        raise typer.Exit(stop.exit_code)


def waiting_text(waiting: tuple[int, str, str | None], path: Path, header: Header, choice: ModelChoice) -> str:
    # A reply alone continues with rules in a rule-based run, and pauses again in any other.
    implied = "rules" if header.answerer.kind == "rules" else "manual"
    flags = [] if choice.model == implied else ["--model", choice.model]
    if choice.answered_by and choice.who != header.answerer:
        flags += ["--answered-by", choice.answered_by]
    number, prompt, problem = waiting
    lines = [
        f"The last reply could not be used. {problem}" if problem else "",
        f"Question {number} waits for an answer.",
        f"{_RULE} prompt {_RULE}",
        prompt,
        f"{_RULE} end of prompt {_RULE}",
        "Save the reply in a file, such as reply.txt (or pipe it in with --reply -), and run:",
        f"  {command('resume', path, '--reply', 'reply.txt', *flags)}",
    ]
    return "\n".join(filter(None, lines))


def stopped_text(reason: str, path: Path, header: Header, choice: ModelChoice) -> str:
    who = choice.who
    flags: list[object] = [] if who == header.answerer else ["--model", choice.model]
    if who.server and not addresses.is_environments(who.server):
        flags += ["--base-url", who.server]
    for flag, now, recorded in (
        ("--temperature", choice.temperature, header.temperature),
        ("--max-tokens", choice.max_tokens, header.max_tokens),
        ("--timeout", choice.timeout, None),
    ):
        if choice.is_model and now is not None and (now != recorded or who != header.answerer):
            flags += [flag, now]
    return f"{reason}\nAll that was recorded is kept. To go on:\n  {command('resume', path, *flags)}"

"""What is printed where a run has got as far as it goes: its result, its prompt, or the way to resume it."""

from pathlib import Path
from typing import TYPE_CHECKING

import typer

from htp_core.cli import custom, run_text
from htp_core.cli.terminal import Interruption, command, note, say, say_json
from htp_core.experiments import launch
from htp_core.experiments.summary import shown_fields, summarize
from htp_core.models import addresses
from htp_core.models.choice import ModelChoice
from htp_core.runs import Header
from htp_core.runs.replay import Outcome
from htp_core.runs.split import name_of

if TYPE_CHECKING:
    from htp_core.domains.custom.checker import OwnChecker

_RULE = "-" * 32


def tell_outcome(
    outcome: Outcome, choice: ModelChoice, stop: Interruption, as_json: bool, checker: "OwnChecker | None" = None
) -> None:
    run, summary = outcome.run, summarize(outcome)
    assert run.path
    custom.keep_drafted_library(run)
    if as_json:
        say_json(shown_fields(outcome))
    elif summary.waiting:
        say(waiting_text(summary.waiting, run.path, run.header, choice, checker))
    elif run.finished:
        say(f"{run_text.heading(run)}\n\n{run_text.result(run)}")
    if outcome.stopped:
        note(stopped_text(outcome.stopped, run.path, run.header, choice, checker))
        raise typer.Exit(stop.exit_code)


def waiting_text(
    waiting: tuple[int, str, str | None],
    path: Path,
    header: Header,
    choice: ModelChoice,
    checker: "OwnChecker | None" = None,
) -> str:
    implied = name_of(header.answerer) if launch.takes_replies(header) else "manual"
    flags: list[object] = [] if choice.model == implied else ["--model", choice.model]
    if choice.answered_by and choice.who != header.answerer:
        flags += ["--answered-by", choice.answered_by]
    flags += [
        *(_server_flag(choice.payer(header)) if header.settings.model_for else ()),
        *(checker.flags if checker else ()),
    ]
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


def stopped_text(
    reason: str, path: Path, header: Header, choice: ModelChoice, checker: "OwnChecker | None" = None
) -> str:
    payer = choice.payer(header)
    is_own = choice.who == header.answerer or payer is not choice
    flags: list[object] = [*([] if is_own else ["--model", choice.model]), *_server_flag(payer)]
    for flag, now, recorded in (
        ("--temperature", choice.temperature, header.temperature),
        ("--max-tokens", choice.max_tokens, header.max_tokens),
        ("--timeout", choice.timeout, None),
    ):
        if payer.is_model and now is not None and (now != recorded or not is_own):
            flags += [flag, now]
    flags += checker.flags if checker else ()
    return f"{reason}\nAll that was recorded is kept. To go on:\n  {command('resume', path, *flags)}"


def _server_flag(choice: ModelChoice) -> list[str]:
    server = choice.who.server
    return ["--base-url", server] if server and not addresses.is_environments(server) else []

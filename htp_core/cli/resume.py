"""`htp resume` and `htp fork`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from htp_core import limits
from htp_core.cli import options
from htp_core.cli.terminal import interruptible, note
from htp_core.errors import InputError


def resume(
    path: options.RunFile,
    reply: Annotated[
        Path | None, Option(metavar="FILE", help="The answer to the waiting question; - for standard input.")
    ] = None,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    temperature: options.Temperature = None,
    max_tokens: options.MaxTokens = None,
    max_calls: options.MaxCalls = None,
    timeout: options.Timeout = None,
    answered_by: options.AnsweredBy = None,
    checker: options.Checker = None,
    as_json: options.Json = False,
) -> None:
    """Go on with a run that was stopped, or that waits for an answer.

    The run's own answerer goes on unless --model says otherwise. No recorded answer is asked for again.
    With --checker, a custom problem's plan is judged, even if its run is finished.
    """
    from htp_core.cli import judging
    from htp_core.experiments import launch
    from htp_core.models.choice import ModelChoice
    from htp_core.runs.reading import load_run

    run, text = load_run(path), _read_reply(reply) if reply else None
    choice, own_checker = ModelChoice(), judging.checker_for(run, checker)
    if not run.finished:
        flags = options.answering(base_url, temperature, max_tokens, max_calls, timeout, answered_by)
        choice = launch.going_on(run, model, flags, replying=text is not None)
    with interruptible() as stop:
        outcome = launch.resume(path, choice, text, stop)
    if text and outcome.stopped and outcome.run.api_calls != run.api_calls:
        note("Your reply is recorded. Do not send it again.")
    judging.tell_outcome(outcome, own_checker, choice, stop, as_json)


def fork(
    path: options.RunFile,
    at: Annotated[int, Option(metavar="N", help="The question to answer anew, as `htp show` numbers it.")],
    reply: Annotated[Path, Option(metavar="FILE", help="The new answer; - for standard input.")],
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    temperature: options.Temperature = None,
    max_tokens: options.MaxTokens = None,
    max_calls: options.MaxCalls = None,
    timeout: options.Timeout = None,
    answered_by: options.AnsweredBy = None,
    out: options.Out = options.RUNS,
    checker: options.Checker = None,
    as_json: options.Json = False,
) -> None:
    """Change one answer of a run, and see what follows.

    The fork is a new run, and its parent is untouched. Rules go on from the change unless --model says otherwise.
    """
    from htp_core.cli import judging
    from htp_core.experiments import launch
    from htp_core.runs.reading import load_run

    parent, text = load_run(path), _read_reply(reply)
    own_checker = judging.checker_for(parent, checker)
    flags = options.answering(base_url, temperature, max_tokens, max_calls, timeout, answered_by)
    choice = flags.named(model or "rules")
    with interruptible() as stop:
        outcome = launch.fork(parent, at, text, out, choice, stop)
    judging.tell_outcome(outcome, own_checker, choice, stop, as_json)


def _read_reply(path: Path) -> str:
    from htp_core.files import decode, read_text

    if str(path) == "-":
        name = "Standard input"
        text = decode(sys.stdin.buffer.read(4 * limits.REPLY_CHARACTERS + 4), name)
    else:
        name, text = path.name, read_text(path)
    if not text.strip():
        raise InputError(f"{name}: the reply is empty.")
    if len(text) > limits.REPLY_CHARACTERS:
        raise InputError(f"{name}: longer than the limit of {limits.REPLY_CHARACTERS:,} characters for a reply.")
    return text

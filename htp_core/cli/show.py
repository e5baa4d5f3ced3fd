"""`htp show`."""

from typing import Annotated

from typer import Option

from htp_core.cli import options
from htp_core.cli.terminal import say, say_json


def show(
    path: options.RunFile,
    question: Annotated[int | None, Option(metavar="N", help="Print the Nth question's prompt and reply.")] = None,
    as_json: options.Json = False,
) -> None:
    """Print a run: its questions, who answered, and the result."""
    from htp_core.cli import run_text
    from htp_core.experiments.summary import shown_fields
    from htp_core.runs.reading import load_run
    from htp_core.runs.replay import Outcome

    run = load_run(path)
    if as_json:
        asked = {} if question is None else run_text.question_fields(run, question)
        say_json(shown_fields(Outcome(run)) | asked)
    elif question is not None:
        say(run_text.question_text(run, question))
    else:
        say("\n\n".join(filter(None, [run_text.heading(run), run_text.question_list(run), run_text.result(run)])))

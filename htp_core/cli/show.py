"""`htp show`."""

from typing import Annotated

from typer import Option

from htp_core.cli import options
from htp_core.cli.terminal import say, say_json


def show(
    path: options.RunFile,
    question: Annotated[int | None, Option(metavar="N", help="Print the Nth question's prompt and reply.")] = None,
    prices: options.Prices = None,
    prices_for: options.PricesFor = None,
    as_json: options.Json = False,
) -> None:
    """Print a run: its questions, who answered, and the result."""
    from htp_core.cli import run_text
    from htp_core.experiments.summary import cost_fields, shown_fields
    from htp_core.models.prices import PriceList
    from htp_core.runs.reading import load_run
    from htp_core.runs.replay import Outcome

    run, paid = load_run(path), PriceList.given(prices, prices_for)
    if as_json:
        asked = {} if question is None else run_text.question_fields(run, question)
        say_json(shown_fields(Outcome(run)) | cost_fields(run.usage, None if run.header.imported else paid) | asked)
    elif question is not None:
        say(run_text.question_text(run, question))
    else:
        say("\n\n".join(filter(None, [run_text.heading(run, paid), run_text.question_list(run), run_text.result(run)])))

"""The options that several commands share."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from htp_core.locations import SAMPLES

if TYPE_CHECKING:
    from htp_core.models.choice import ModelChoice

RUNS = Path("runs")


def run_path(given: str) -> Path:
    """A path as it is given, or else the run file that the app's address names so: `sample/NAME` or `mine/NAME`."""
    from htp_core.runs.reading import SUFFIXES

    path, (place, _, name) = Path(given), given.partition("/")
    folder = {"sample": SAMPLES, "mine": Path(os.environ.get("HTP_RUNS") or RUNS)}.get(place)
    if folder is None or os.path.lexists(path):
        return path
    candidates = (folder / f"{name}{suffix}" for suffix in ("", *SUFFIXES))
    return next(filter(os.path.exists, candidates), path)


RunFile = Annotated[
    Path,
    Argument(
        metavar="RUN",
        parser=run_path,
        help="A run file, or a name such as sample/plans/claude-trip-2.",
        show_default=False,
    ),
]
Json = Annotated[bool, Option("--json", help="Print one JSON object a line, and nothing else.")]
Out = Annotated[Path, Option(metavar="DIR", help="The folder for new runs.")]

Tasks = Annotated[Path | None, Option(metavar="PATH", help="Take the tasks from this file, or PDDL from a folder.")]
TaskIds = Annotated[list[str] | None, Option("--task", metavar="ID", help="Only this task. May be repeated.")]
Seed = Annotated[int, Option(metavar="N", min=0, max=2**32 - 1, help="The seed of generated tasks.")]
Database = Annotated[Path | None, Option(metavar="DIR", help="Travel: the benchmark's database folder.")]
DomainFile = Annotated[Path | None, Option("--domain", metavar="FILE", help="PDDL: the domain file.")]
Checker = Annotated[
    Path | None, Option(metavar="FILE.py", help="Custom: a file whose check(task, plan) judges each plan. It is run.")
]
Sample = Annotated[int | None, Option(metavar="N", min=1, help="N tasks, drawn evenly over difficulty by the seed.")]

Prompts = Annotated[Path | None, Option(metavar="DIR", help="Your own templates, in a folder from `htp prompts`.")]
Label = Annotated[
    str | None, Option(metavar="NAME", help="This variant's name in results.  [default: that of its folder or file]")
]

Model = Annotated[str | None, Option(metavar="NAME", help="Who answers: rules, manual, or a model's name.")]
Models = Annotated[
    list[str] | None,
    Option("--model", metavar="NAME", help="Who answers: rules, manual, or a model's name. May be repeated."),
]
BaseUrl = Annotated[str | None, Option(metavar="URL", help="An OpenAI-compatible server.  [default: OPENAI_BASE_URL]")]
Temperature = Annotated[
    float | None, Option(metavar="T", help="From 0 to 2.  [default: the method's, or else the server's]")
]
MaxTokens = Annotated[int | None, Option(metavar="N", help="The longest reply.  [default: 8192]")]
MaxCalls = Annotated[
    int | None, Option(metavar="N", help="Stop a run after N new calls.  [default: 200 for a model, else no limit]")
]
Timeout = Annotated[float | None, Option(metavar="S", help="Seconds to wait for a reply.  [default: 300]")]
AnsweredBy = Annotated[str | None, Option(metavar="NAME", help="Who is behind manual answers.")]

ModelFor = Annotated[
    list[str] | None,
    Option(
        metavar="KIND,...=NAME", help="Give kinds of question to another, as in prune,decide=NAME. May be repeated."
    ),
]
Prices = Annotated[
    tuple[float, float] | None, Option(metavar="IN OUT", help="Dollars for a million tokens in and out, for any model.")
]
PricesFor = Annotated[list[str] | None, Option(metavar="NAME=IN,OUT", help="One model's own prices. May be repeated.")]
Budget = Annotated[
    float | None,
    Option(metavar="DOLLARS", help="Stop once the batch has cost this, earlier starts included. Needs --prices."),
]
DryRun = Annotated[bool, Option("--dry-run", help="Estimate the calls, tokens and dollars, and run nothing.")]

Repeats = Annotated[int, Option(metavar="N", min=1, help="Run everything N times.")]
Workers = Annotated[
    int | None, Option(metavar="N", min=1, max=256, help="Runs at once.  [default: 4 for a model, else 1]")
]
Dask = Annotated[str | None, Option(metavar="ADDRESS", help="Run on this Dask scheduler, not on threads.")]


def answering(
    base_url: str | None,
    temperature: float | None,
    max_tokens: int | None,
    max_calls: int | None,
    timeout: float | None,
    answered_by: str | None,
) -> "ModelChoice":
    """The flags that hold for whichever model is named."""
    from htp_core.models.choice import ModelChoice

    name = answered_by or ""
    return ModelChoice("rules", base_url, None, temperature, name, max_calls, max_tokens, "typed-address", timeout)

"""`htp play`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from htp_core.cli import options
from htp_core.cli.terminal import note


def play(
    context: Context,
    world: Annotated[str, Argument(metavar="WORLD", help="One of {worlds}.")],
    strategy: Annotated[
        list[str] | None, Option(metavar="NAME", help="May be repeated.  [default: the first two planners]")
    ] = None,
    tasks: Annotated[
        Path | None, Option(metavar="PATH", help="Take the problems from this file. ALFWorld takes a folder too.")
    ] = None,
    task: options.TaskIds = None,
    count: Annotated[int | None, Option(metavar="N", min=1, help="The first N problems.  [default: all]")] = None,
    sample: options.Sample = None,
    seed: options.Seed = 0,
    rooms: Annotated[
        int | None, Option(metavar="N", help="For textworld-coin: how many rooms, from 1 to 11.  [default: 11]")
    ] = None,
    priors: Annotated[str, Option(metavar="KIND", help="accurate or none.")] = "accurate",
    prior_noise: Annotated[
        list[float] | None, Option(metavar="0..1", help="How wrong the priors are. May be repeated.  [default: 0]")
    ] = None,
    observability: Annotated[str, Option(metavar="KIND", help="partial or full.")] = "partial",
    switch_after: Annotated[
        int | None, Option(metavar="N", help="For hybrid-fixed: when it changes its stance.  [default: 2]")
    ] = None,
    threshold: Annotated[
        float | None, Option(metavar="0..1", help="For threshold-planner: the least chance it acts on.  [default: 0.5]")
    ] = None,
    prompts: options.Prompts = None,
    label: options.Label = None,
    model: options.Models = None,
    model_for: options.ModelFor = None,
    base_url: options.BaseUrl = None,
    temperature: options.Temperature = None,
    max_tokens: options.MaxTokens = None,
    max_calls: options.MaxCalls = None,
    timeout: options.Timeout = None,
    answered_by: options.AnsweredBy = None,
    prices: options.Prices = None,
    prices_for: options.PricesFor = None,
    budget: options.Budget = None,
    dry_run: options.DryRun = False,
    repeats: options.Repeats = 1,
    workers: options.Workers = None,
    dask: options.Dask = None,
    out: options.Out = options.RUNS,
    as_json: options.Json = False,
) -> None:
    """Play episodes in a world that the agent cannot fully see.

    Rules answer unless --model says otherwise. A seed fixes a set of 100 problems and its priors. The same command
    again finishes what is unfinished. Before you pay, see an estimate with --dry-run, and set a limit with --budget.

    coin and household are our simulators of the paper's worlds. alfworld and textworld-coin are the real benchmarks,
    whose engines are optional: see `htp setup`.

    \b
    Strategies:
    {strategies}
    """
    from htp_core.cli import batches
    from htp_core.experiments.study import Terms, playing_study
    from htp_core.experiments.tasks import world_tasks
    from htp_core.experiments.variants import read_variant
    from htp_core.models.prices import PriceList
    from htp_core.worlds import WORLDS

    values = {
        "strategy": strategy,
        "priors": [priors],
        "prior_noise": prior_noise,
        "observability": [observability],
        "switch_after": None if switch_after is None else [switch_after],
        "threshold": None if threshold is None else [threshold],
        **context.meta["options"],
    }
    terms = Terms(
        models=model or (),
        how=options.answering(base_url, temperature, max_tokens, max_calls, timeout, answered_by),
        model_for=model_for,
        seed=seed,
        repeats=repeats,
        folder=out,
        prices=PriceList.given(prices, prices_for),
        budget=budget,
        dry_run=dry_run,
    )
    chosen = world_tasks(world.lower(), tasks, task or (), count, seed, note, rooms, sample)
    study = playing_study(chosen, values, read_variant(label, prompts), terms, note)
    if (engine := WORLDS[world.lower()].engine) and not dask:
        engine.start()  # one that is installed and broken leaves no run file either
    batches.run(study, workers, dask, as_json)

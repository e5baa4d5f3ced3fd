"""`htp plan`."""

import os
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from htp_core.cli import options
from htp_core.cli.terminal import note
from htp_core.errors import InputError

_NOTHING = "none"


def plan(
    context: Context,
    domain: Annotated[str, Argument(metavar="DOMAIN", help="One of {domains}.")],
    tasks: options.Tasks = None,
    task: options.TaskIds = None,
    count: Annotated[
        int | None, Option(metavar="N", min=1, help="The first N tasks.  [default: all of a file, else 1]")
    ] = None,
    sample: options.Sample = None,
    seed: options.Seed = 0,
    size: Annotated[int | None, Option(metavar="N", help="Blocks, cities or days in a generated task.")] = None,
    database: options.Database = None,
    submission: Annotated[
        Path | None, Option(metavar="FILE", help="Travel: write the plans in the official format.")
    ] = None,
    domain_file: options.DomainFile = None,
    checker: options.Checker = None,
    query: Annotated[str | None, Option(metavar="TEXT", help="Custom: what is to be planned.")] = None,
    rules: Annotated[
        Path | None, Option(metavar="FILE", help="Your own rule library. Where there is none, the model drafts one.")
    ] = None,
    knowledge: Annotated[
        list[Path] | None, Option(metavar="FILE", help="Custom: text, Markdown, CSV or JSON. May be repeated.")
    ] = None,
    outline: Annotated[Path | None, Option(metavar="FILE", help="Custom: open an indented outline as a run.")] = None,
    method: Annotated[list[str] | None, Option(metavar="NAME", help="One of {methods}.  [default: htp]")] = None,
    width: Annotated[list[int] | None, Option(metavar="W", help="Hyperchains kept.  [default: 2]")] = None,
    branches: Annotated[list[int] | None, Option(metavar="P", help="Branches an expansion.  [default: 3]")] = None,
    depth: Annotated[int | None, Option(metavar="K", help="Most rounds.  [default: enough to finish]")] = None,
    pruning: Annotated[list[str] | None, Option(metavar="NAME", help="width, probability or llm (default).")] = None,
    without: Annotated[
        list[str] | None,
        Option(metavar="MODULE", help="Leave out selection, division, decision, outline, self-guided, or none."),
    ] = None,
    aids: Annotated[
        bool, Option("--aids", help="Let code filter, sort and price the knowledge, alike for every method.")
    ] = False,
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
    """Plan tasks with HyperTree Planning or a baseline.

    Rules answer unless --model says otherwise; in a custom problem or PDDL, you do. Repeat --method, --width,
    --branches, --pruning, --without or --model to run every combination. The same command again finishes what is
    unfinished.

    Before you pay, see an estimate with --dry-run, and set a limit with --budget.
    """
    from htp_core.cli import batches, cards, custom
    from htp_core.domains import DOMAINS
    from htp_core.experiments.planning_request import PlanningRequest, check_domain_takes, refuse
    from htp_core.experiments.study import Terms, planning_study
    from htp_core.files import decode
    from htp_core.models.prices import PriceList

    domain = domain.lower()
    benchmark = DOMAINS.named(domain).benchmark
    check_domain_takes(domain, "--submission", submission, "submission")
    if outline:
        others = {"--query": query, "--tasks": tasks, "--rules": rules, "--knowledge": knowledge, "--model": model}
        refuse({"--outline": benchmark}, "goes with the domain custom only")
        refuse(
            others | {"--checker": checker, "--dry-run": dry_run or None, "--model-for": model_for},
            "does not go with --outline, which is opened as it is",
        )
        custom.open_outline(outline, out, as_json)
        return
    request = PlanningRequest(
        domain=domain,
        file=tasks,
        ids=task or (),
        count=count,
        sample=sample,
        seed=seed,
        size=size,
        database=database,
        domain_file=domain_file,
        query=query and decode(os.fsencode(query), "--query"),
        knowledge=knowledge or (),
        checker=checker,
        rules=rules,
        prompts=prompts,
        label=label,
    )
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
    modules = [None if module == _NOTHING else module for module in without or ()]
    values = {"method": method, "width": width, "branches": branches, "pruning": pruning, "without": modules}
    study = planning_study(
        request, {**values, "depth": [depth], "aids": [aids], **context.meta["options"]}, terms, note
    )
    own_checker = request.own_checker()
    if rules:
        custom.warn_of_library(rules)
    if submission and len(study.headers) != study.tasks:
        raise InputError(
            "A submission holds one plan for each task, so it needs one model, one setting and no repeats."
        )
    cards.tell_which(study.headers)
    batches.run(study, workers, dask, as_json, own_checker)
    if submission and benchmark and benchmark.submission and not dry_run:
        batches.write_submission(study.headers, out, submission, benchmark.submission)

"""`htp score`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from htp_core.cli import options
from htp_core.cli.terminal import say, say_json, say_table, share

_MOST_LISTED = 20


def score(
    domain: Annotated[str, Argument(metavar="DOMAIN", help="One of {benchmarks}.")],
    file: Annotated[Path, Argument(metavar="FILE", help="The plans.")],
    tasks: Annotated[Path | None, Option(metavar="FILE", help="The tasks, if the plans' file lacks them.")] = None,
    database: options.Database = None,
    as_json: options.Json = False,
) -> None:
    """Judge plans that were made elsewhere, as the benchmark does."""
    from htp_core.cli.totals import benchmark_figures
    from htp_core.experiments.grid import benchmark_of

    domain = domain.lower()
    options.check_domain_takes(domain, "--database", database, "takes_database")
    plans = benchmark_of(domain).score(file, tasks, database)
    if as_json:
        for plan in plans:
            verdict = plan.verdict
            say_json({"task": plan.task, "success": verdict.success, "reason": verdict.summary, **verdict.figures})
        return

    faulty = [plan for plan in plans if not plan.verdict.success]
    if listed := (plans if len(plans) <= _MOST_LISTED else faulty[:_MOST_LISTED]):
        words = {True: "solved", False: "failed", None: "unchecked"}
        say_table(["Task", "Result", "Why"], [(p.task, words[p.verdict.success], p.verdict.summary) for p in listed])
        if len(faulty) > _MOST_LISTED:
            say(f"... and {len(faulty) - _MOST_LISTED} more that were not solved. --json lists every plan.")
        say()
    say(f"Solved: {share(len(plans) - len(faulty), len(plans))}")
    for line in benchmark_figures(domain, [plan.verdict for plan in plans]):
        say(line)

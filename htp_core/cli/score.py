"""`htp score`."""

from collections import Counter
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from htp_core.cli import options
from htp_core.cli.terminal import note, say, say_json, say_table, share

_MOST_LISTED = 20


def score(
    domain: Annotated[str, Argument(metavar="DOMAIN", help="One of {benchmarks}.")],
    file: Annotated[
        Path, Argument(metavar="FILE", help="The plans, or the text of one. PDDL: also a folder of plans.")
    ],
    tasks: Annotated[Path | None, Option(metavar="FILE", help="The tasks, if the plans' file lacks them.")] = None,
    database: options.Database = None,
    domain_file: options.DomainFile = None,
    as_json: options.Json = False,
) -> None:
    """Judge plans that were made elsewhere. The output says where a verdict may differ from the benchmark's."""
    from htp_core.cli.totals import benchmark_figures
    from htp_core.experiments.planning_request import check_domain_takes
    from htp_core.experiments.tasks import benchmark_of
    from htp_core.files import Unusable, remarks_on, usable

    domain = domain.lower()
    check_domain_takes(domain, "--database", database, "takes_database")
    check_domain_takes(domain, "--domain", domain_file, "takes_domain")
    records = benchmark_of(domain).score(file, tasks, database or domain_file)
    plans = usable(records)
    for remark in remarks_on(records):
        note(remark)
    notes = Counter(plan.note for plan in plans if plan.note)
    caveats = [f"For {count} of {len(plans)}: {text}" for text, count in notes.items()]
    if unscored := sum(isinstance(record, Unusable) and record.asked for record in records):
        caveats.append(f"Not scored, and in no rate: {unscored} of {len(plans) + unscored} records.")
    if as_json:
        for plan in plans:
            verdict = plan.verdict
            fields = {"task": plan.task, "success": verdict.success, "reason": verdict.summary, **verdict.figures}
            say_json(fields | ({"note": plan.note} if plan.note else {}))
        for line in caveats:
            note(line)
        return

    faulty = [plan for plan in plans if not plan.verdict.success]
    if listed := (plans if len(plans) <= _MOST_LISTED else faulty[:_MOST_LISTED]):
        words = {True: "solved", False: "failed", None: "unchecked"}
        say_table(["Task", "Result", "Why"], [(p.task, words[p.verdict.success], p.verdict.summary) for p in listed])
        if len(faulty) > _MOST_LISTED:
            say(f"... and {len(faulty) - _MOST_LISTED} more that were not solved. --json lists every plan.")
        say()
    say(f"Solved: {share(len(plans) - len(faulty), len(plans))}")
    for line in benchmark_figures(domain, [plan.verdict for plan in plans]) + caveats:
        say(line)

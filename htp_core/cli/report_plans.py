"""The planning half of `htp report`."""

from dataclasses import replace

import pandas as pd

from htp_core.cli.terminal import say, say_table
from htp_core.experiments.plans import tables
from htp_core.experiments.plans.measures import Prices
from htp_core.experiments.plans.sets import ABLATIONS, VARIANTS, PlanSet, left_out, plan_sets
from htp_core.experiments.plans.tables import Table


def print_plan_report(frame: pd.DataFrame, prices: Prices | None = None) -> None:
    """For each domain: the tables of each answerer and task set, then the paper's."""
    sets = plan_sets(frame)
    for domain in dict.fromkeys(results.domain for results in sets):
        own = [results for results in sets if results.domain == domain]
        for table in [*(table for results in own for table in _ours(results, prices)), *_published(domain, own)]:
            say(f"{domain} · {table.title}")
            say_table(table.columns, table.rows)
            say(f"{table.note}\n")
    if sentence := left_out(frame):
        say(sentence)


def _ours(results: PlanSet, prices: Prices | None) -> list[Table]:
    beam = next(iter(results.beams(VARIANTS)), None)
    groups = [replace(group, name=group.label) if group.beam == beam else group for group in results.groups]
    found = [tables.success_table(results, groups)]
    if results.rows["difficulty"].nunique() > 1:
        found.append(tables.difficulty_table(results, results.compared(VARIANTS, beam)))
    for reach, sweep in results.sweeps.items():
        if sum(map(len, sweep.values())) > 1:
            found.append(tables.pruning_table(results, sweep, reach))
    return [*found, tables.cost_table(results, groups, prices)]


def _published(domain: str, sets: list[PlanSet]) -> list[Table]:
    """Those of the paper's tables that these results have something to set beside."""
    found = tables.paper_success_tables(domain, 1)
    if any(results.compared(ABLATIONS[1:], None) for results in sets):
        found += tables.paper_success_tables(domain, 3)
    if not all(results.is_rule_based for results in sets):
        found += tables.paper_cost_tables(domain)
    return found

"""All the tables of `htp report`: for each domain or world, those of each set, and then the paper's."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from htp_core.analysis import findings, tables
from htp_core.analysis.comparisons import on_common_tasks, on_same_tasks
from htp_core.analysis.costs import Prices, winning_ranges
from htp_core.analysis.measures import CALLS, CAUSES, FAILED, ON_PRIORS, ON_UNSEEN, SOLVED, TOKENS
from htp_core.analysis.methods import PlanSet, beams, compared, width_sweeps, with_options, within
from htp_core.analysis.published import commitment, hypertree
from htp_core.analysis.sets import ResultSet, left_out, result_sets
from htp_core.analysis.strategies import PlaySet, asking, pareto_front, rivals, shown_at_first
from htp_core.analysis.tables import Table
from htp_core.methods.settings import ablations, every_variant
from htp_core.runs import KINDS

Section = Table | str
"""A table, or sentences."""
Sections = Callable[[Sequence[ResultSet[Any]], Prices | None], Iterator[Section]]


def report(frame: pd.DataFrame, prices: Prices | None) -> Iterator[Section]:
    for kind in KINDS:
        sets = result_sets(frame, kind)
        for domain in dict.fromkeys(results.domain for results in sets):
            sections: Sections = _SECTIONS.get(kind, _any_kind)
            yield from sections([each for each in sets if each.domain == domain], prices)
        if sentence := left_out(frame, kind):
            yield sentence


def _any_kind(sets: Sequence[ResultSet[Any]], prices: Prices | None) -> Iterator[Section]:
    for results in sets:
        own = [tables.success_table(results, results.variants), tables.cost_table(results, results.variants, prices)]
        yield from _under(results.domain, own)


def _plans(sets: Sequence[PlanSet], prices: Prices | None) -> Iterator[Section]:
    domain, found = sets[0].domain, []
    for results in sets:
        methods = with_options(results, every_variant())
        beam = next(iter(beams(results, methods)), None)
        variants = within(results.variants, beam)
        found.append(tables.success_table(results, variants))
        if results.rows["difficulty"].nunique() > 1:
            found.append(tables.difficulty_table(results, compared(results, methods, beam)))
        for reach, sweep in width_sweeps(results).items():
            if sum(map(len, sweep.values())) > 1:
                found.append(tables.pruning_table(results, sweep, reach))
        found.append(tables.cost_table(results, variants, prices))

    # Those of the paper's tables that these results have something to set beside.
    found += hypertree.success_tables(domain, 1)
    if any(compared(results, ablations(), None) for results in sets):
        found += hypertree.success_tables(domain, 3)
    if not all(results.is_rule_based for results in sets):
        found += hypertree.cost_tables(domain)
    return _under(domain, found)


def _episodes(sets: Sequence[PlaySet], prices: Prices | None) -> Iterator[Section]:
    for results in sets:
        variants, title = results.variants, f"{results.title}\nMeans per problem, with 95% intervals"
        yield tables.figures_table(title, results, variants, SOLVED, CALLS, FAILED, "steps", TOKENS)
        yield tables.figures_table(
            "Failed attempts by cause", results, [e for e in variants if e.failed.value], *CAUSES
        )
        title = "Plans that rely on unseen connections and on priors, and direction mismatches"
        yield tables.figures_table(title, results, variants, ON_UNSEEN, ON_PRIORS, "mismatches")
        yield tables.path_length_table(results, shown_at_first(results))
        if pair := rivals(variants):
            paired = tables.paired_table(findings.contrast(*pair, results.calls_name), results, *pair)
            yield paired if paired.rows else paired.title
        if len(asking(variants)) > 1:
            yield "\n".join(_front(results))
    published = {table.title: table for results in sets for table in commitment.tables_beside(results)}
    yield from _under(sets[0].domain, list(published.values()))


def _front(results: PlaySet) -> Iterator[str]:
    common = on_common_tasks(asking(results.variants))
    if not common:
        yield "No problem was played by all of these strategies, so there is no Pareto front."
        return
    if not on_same_tasks(asking(results.variants)):
        yield f"On the problems that all of these strategies played (n = {common[0].n}):"
    yield f"Pareto front, from the fewest calls up: {'; '.join(each.name for each in pareto_front(common))}"
    yield from (f"Cheapest if a failed attempt costs {won.span}: {won.winner.name}" for won in winning_ranges(common))


def _under(domain: str, found: Sequence[Table]) -> Iterator[Section]:
    return (replace(table, title=f"{domain} · {table.title}") for table in found)


_SECTIONS: dict[str, Sections] = {"plan": _plans, "play": _episodes}
"""The kinds of run that have analyses of their own."""

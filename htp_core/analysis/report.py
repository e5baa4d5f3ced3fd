"""All the tables of `htp report`: for each domain or world, those of each set, and then the paper's."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd

from htp_core.analysis import beside_paper, findings, plan_findings, tables
from htp_core.analysis.comparisons import on_same_tasks
from htp_core.analysis.costs import Prices, winning_ranges
from htp_core.analysis.flips import flip_tables
from htp_core.analysis.measures import ALL_TOKENS, CALLS, FAILED, ON_PRIORS, ON_UNSEEN, SOLVED, TOKENS
from htp_core.analysis.methods import PlanSet, ablation_families, beams, compared, width_sweeps, with_options, within
from htp_core.analysis.model_findings import imported_report
from htp_core.analysis.models import model_sets
from htp_core.analysis.published import commitment, hypertree
from htp_core.analysis.selection import select
from htp_core.analysis.sets import ResultSet, left_out, result_sets
from htp_core.analysis.spending import spenders, with_tokens
from htp_core.analysis.strategies import PlaySet, by_cause, pareto_front, ranked, rivals, shown_at_first
from htp_core.analysis.tables import Table
from htp_core.analysis.usage import usage_tables
from htp_core.domains.verdicts import OWN_DOMAIN
from htp_core.methods.settings import PlanSettings, ablations, every_variant, whole_methods
from htp_core.phrases import listed
from htp_core.runs import KINDS
from htp_core.runs.settings import SHARED

Section = Table | str
"""A table, or sentences."""
Sections = Callable[[Sequence[ResultSet[Any]], Prices | None], Iterator[Section]]


def report(frame: pd.DataFrame, prices: Prices | None) -> Iterator[Section]:
    for kind in KINDS:
        sets = result_sets(frame, kind)
        for name in dict.fromkeys(map(_benchmark, sets)):
            sections: Sections = _SECTIONS.get(kind, _any_kind)
            own = [each for each in sets if _benchmark(each) == name]
            flips = [table for results in own if not results.is_imported for table in flip_tables(results)]
            usage = [table for results in own for table in usage_tables(results, prices)]
            for section in [*sections(own, prices), *_under(name, [*usage, *flips])]:
                yield section if isinstance(section, str) else section.footnoted()
        if kind == "plan":
            yield from _beside_the_paper(sets)
        if sentence := left_out(frame, kind):
            yield sentence


def _benchmark(results: ResultSet[Any]) -> str:
    """A user's own is called after its file."""
    return results.first["source"] or results.domain if results.domain == OWN_DOMAIN else results.domain


def _any_kind(sets: Sequence[ResultSet[Any]], prices: Prices | None) -> Iterator[Section]:
    for results in sets:
        every = select(results, results.variants, only_common=False)
        own = [tables.success_table(results, every.variants), tables.cost_table(results, every.variants, prices)]
        yield from _under(results.domain, [table.remarking(every.remark) for table in own])


def _plans(sets: Sequence[PlanSet], prices: Prices | None) -> Iterator[Section]:
    domain, name = sets[0].domain, _benchmark(sets[0])
    imported, sets = model_sets([e for e in sets if e.is_imported]), [e for e in sets if not e.is_imported]
    yield from _under(name, [section for results in imported for section in imported_report(results, prices)])
    if not sets:
        return
    found = [section for results in sets for section in _plan_set(results, prices)]

    # Those of the paper's tables that these results have something to set beside.
    if any(compared(results, ablations(), None) for results in sets):
        found += hypertree.ablation_tables(domain)
    if not all(results.is_rule_based for results in sets):
        found += hypertree.cost_tables(domain)
    yield from _under(name, found)


def _plan_set(results: PlanSet, prices: Prices | None) -> Iterator[Section]:
    methods = with_options(results, every_variant())
    beam = next(iter(beams(results, methods)), None)
    every = select(results, within(results.variants, beam), only_common=False)
    yield tables.success_table(results, every.variants).remarking(every.remark)
    findings_by_family: list[tuple[Sequence[PlanSettings], Callable[..., str]]] = [
        (with_options(results, whole_methods()), partial(plan_findings.on_methods, model="")),
        *((family, plan_findings.on_ablations) for family in ablation_families(results)),
    ]
    for family, finding in findings_by_family:
        shared = select(results, compared(results, family, beam))
        if len(shared.variants) > 1:
            if shared.common:
                title = "Success on the tasks in common"
                yield tables.success_table(results, shared.variants, title).remarking(shared.remark)
            yield finding(results, shared.variants)
    if results.rows["difficulty"].nunique() > 1:
        shared = select(results, compared(results, methods, beam))
        yield tables.difficulty_table(results, shared.variants).remarking(shared.remark)
    for reach, sweep in width_sweeps(results).items():
        if len({each.settings.model_copy(update=dict.fromkeys(SHARED)) for each in sweep}) > 1:
            shared = select(results, sweep)
            yield tables.pruning_table(results, shared.variants, reach).remarking(shared.remark)
            yield plan_findings.on_pruning(results, shared.variants)
    yield tables.cost_table(results, every.variants, prices).remarking(every.remark)
    shared = with_tokens(select(results, compared(results, spenders(results), beam)))
    if len(shared.variants) > 1:
        yield tables.spending_table(results, shared.variants).remarking(shared.remark)
        for measure in (CALLS,) if results.is_rule_based else (CALLS, ALL_TOKENS):
            yield plan_findings.on_spending(results, shared.variants, measure)


def _beside_the_paper(sets: Sequence[PlanSet]) -> Iterator[Section]:
    """Once for all benchmarks, since Table 1 spans four of them."""
    if not any(each.domain in beside_paper.TABLE_1_DOMAINS and not each.is_imported for each in sets):
        return
    ours = [each for each in sets if beside_paper.can_stand_beside(each)]
    apart = " Runs with checker feedback are reported above, and not here." * any(each.is_apart for each in sets)
    yield beside_paper.NO_REPLICATION + apart
    for found in (
        beside_paper.table_1(beside_paper.by_answerer(ours)),
        beside_paper.tables_4_to_6(ours),
        beside_paper.table_7(ours),
    ):
        yield from (table.footnoted() for table in found.tables)
        if found.commands:
            yield "\n  ".join([beside_paper.TO_FILL, *found.commands])


def _episodes(sets: Sequence[PlaySet], prices: Prices | None) -> Iterator[Section]:
    for results in sets:
        yield from (each if isinstance(each, str) else each.of(results) for each in _play_set(results))
    published = {table.title: table for results in sets for table in commitment.tables_beside(results)}
    yield from _under(sets[0].domain, list(published.values()))


def _play_set(results: PlaySet) -> Iterator[Section]:
    every = select(results, results.variants, only_common=False)
    variants, title = every.variants, f"{results.title}\nMeans per problem, with 95% intervals"
    figures = tables.figures_table(title, results, variants, SOLVED, CALLS, FAILED, "steps", TOKENS)
    yield figures.remarking(" ".join(filter(None, [every.remark, findings.untold(variants), *results.notes])))
    told, causes = by_cause(variants)
    yield tables.figures_table("Failed attempts by cause", results, [e for e in told if e.failed.value], *causes)
    title = "Plans that rely on unseen connections and on priors, and direction mismatches"
    yield tables.figures_table(title, results, variants, ON_UNSEEN, ON_PRIORS, "mismatches")
    shared = select(results, shown_at_first(results))
    yield tables.path_length_table(results, shared.variants).remarking(shared.remark)
    if pair := rivals(variants):
        shared = select(results, pair)
        first, second = shared.variants
        paired = tables.paired_table(findings.contrast(first, second, results.calls_name), results, first, second)
        yield paired.remarking(shared.remark) if paired.rows else paired.title
    if len(ranked(variants)) > 1:
        yield "\n".join(filter(None, _front(results)))


def _front(results: PlaySet) -> Iterator[str]:
    shared = select(results, ranked(results.variants))
    if not on_same_tasks(shared.variants):
        played = "are known to have played" if results.is_imported else "played"
        yield f"No two of these strategies {played} the same problem, so there is no Pareto front."
        return
    front = pareto_front(shared.variants)
    yield shared.remark
    yield f"Pareto front, from the fewest calls up: {'; '.join(each.name for each in front)}"
    for won in winning_ranges(shared.variants):
        shares = {each.name: each.solved_share for each in won.winners}
        names = [name if share in (None, 1) else f"{name} (solves {share:.0%})" for name, share in shares.items()]
        tie = "a tie of " * (len(names) > 1)
        yield f"Cheapest if a failed attempt costs {won.span}: {tie}{listed(names, most=len(names))}"
    yield from dict.fromkeys(each.note for each in front)


def _under(domain: str, found: Sequence[Section]) -> Iterator[Section]:
    return (each if isinstance(each, str) else replace(each, title=f"{domain} · {each.title}") for each in found)


_SECTIONS: dict[str, Sections] = {"plan": _plans, "play": _episodes}
"""The kinds of run that have analyses of their own."""

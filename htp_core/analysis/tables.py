"""Our results as tables of text, which the pages and `htp report` both show."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from htp_core.analysis.comparisons import Sweeps, gap
from htp_core.analysis.costs import Prices
from htp_core.analysis.measures import (
    CALLS,
    DOLLARS,
    FAILED,
    INPUT_TOKENS,
    OUTPUT_TOKENS,
    SOLVED,
    SPENDING,
    TOKENS,
    amount_text,
    form_of,
)
from htp_core.analysis.methods import PlanSet, PlanVariant
from htp_core.analysis.sets import ResultSet, records
from htp_core.analysis.statistics import mean, rate
from htp_core.analysis.strategies import PlaySet, PlayVariant, by_path_length, path_name
from htp_core.analysis.variants import Variant
from htp_core.domains import DOMAINS
from htp_core.methods.settings import PlanSettings

_INTERVALS = "Brackets hold 95% intervals, and n counts tasks."

Cells = dict[str, str]


@dataclass(frozen=True)
class Table:
    title: str
    rows: Sequence[Cells]
    """Each by its columns' headings."""
    note: str = ""


def success_table(results: ResultSet[Any], variants: Sequence[Variant[Any]]) -> Table:
    """With all else that the benchmark reports. A run that ended with no plan has no verdict, and meets nothing."""
    benchmark = DOMAINS[results.domain].benchmark if results.domain in DOMAINS else None

    def cells(variant: Variant[Any]) -> Cells:
        found = {"Success": variant.solved.text(".1%")}
        if benchmark:
            met = (
                variant.rows.reindex(columns=list(benchmark.shares))
                .isin([True])
                .assign(task_key=variant.rows["task_key"])
            )
            found |= {
                title: share.text(".1%") for column, title in benchmark.shares.items() if (share := rate(met, column))
            }
            found |= {
                each.heading: f"{each.value:.1%}" for each in benchmark.rates(records(variant.rows)) if each.heading
            }
        return found

    note = f"{_INTERVALS}{_shared_beam(variants)} {benchmark.note if benchmark else ''}".strip()
    return Table(_titled("Success", results), _rows(["Method"], _named(variants), cells), note)


def difficulty_table(results: PlanSet, variants: Sequence[PlanVariant]) -> Table:
    parts = {(each.name, level): part for each in variants for level, part in each.by_difficulty().items()}
    return _trend_table(results, "Success by difficulty", ("Method", "Difficulty"), parts, _shared_beam(variants))


def pruning_table(results: PlanSet, sweep: Sweeps[PlanSettings], reach: str) -> Table:
    parts = {(pruning, str(width)): each for pruning, line in sweep.items() for width, each in line.items()}
    return _trend_table(results, f"Success of HTP with up to {reach}", ("Pruning", "Width"), parts)


def cost_table(results: ResultSet[Any], variants: Sequence[Variant[Any]], prices: Prices | None) -> Table:
    if results.is_rule_based:
        columns, note = [CALLS], "Rules use no tokens and cost nothing."
    else:
        columns = [column for column in SPENDING if prices or column != DOLLARS]
        note = "Seconds add up the time of a run's calls, even of those that went out together."
        note += f" A million tokens cost ${prices.input:g} in and ${prices.output:g} out." if prices else ""

    def cells(variant: Variant[Any]) -> Cells:
        return {results.headings[column]: amount(results, variant, column, prices) for column in columns}

    rows = _rows(["Method"], _named(variants), cells)
    return Table(_titled("Mean cost of a task", results), rows, note + _shared_beam(variants))


def figures_table(title: str, results: PlaySet, variants: Sequence[PlayVariant], *columns: str) -> Table:
    """Those of the columns that some variant has, each with its interval. With none, the table is empty."""
    shown = known(variants, *columns)
    return Table(title, _rows(["Strategy"], _named(variants), _written(results, shown)) if shown else [])


def path_length_table(results: PlaySet, variants: Sequence[PlayVariant]) -> Table:
    parts = {(each.name, path_name(at)): part for each in variants for at, part in by_path_length(each).items()}
    return Table("By path length", _rows(["Strategy", "Shortest path"], parts, _written(results, [CALLS, FAILED])))


def paired_table(title: str, results: PlaySet, first: PlayVariant, second: PlayVariant) -> Table:
    rows = [
        {
            "First minus second": results.headings[column],
            "Mean (95% interval)": found.text(f"+{form_of(column)}"),
            "Lower, equal, higher": f"{found.lower}, {found.n - found.lower - found.higher}, {found.higher}",
        }
        for column in (CALLS, FAILED, "steps", SOLVED, TOKENS)
        if (found := gap(first, second, column))
    ]
    return Table(title, rows)


def known(variants: Sequence[Variant[Any]], *columns: str) -> list[str]:
    """Those of the columns that some variant has."""
    return [column for column in columns if any(each.estimate(column) for each in variants)]


def amount(results: ResultSet[Any], variant: Variant[Any], column: str, prices: Prices | None = None) -> str:
    """The mean for a task, over the tasks where it is known; or why there is none."""
    if found := mean((prices.applied(variant) if prices else variant).rows, column):
        return amount_text(found.value, column) + (
            f" (known for {found.n} of {variant.n})" if found.n < variant.n else ""
        )
    if results.is_rule_based:
        return "none: no model"
    priceable = variant.rows[[INPUT_TOKENS, OUTPUT_TOKENS]].notna().all(axis=1).any()
    return "enter both prices" if column == DOLLARS and priceable else "unknown"


_Parts = Mapping[tuple[str, ...], Variant[Any]] | Mapping[tuple[str, str], Variant[Any]]


def _rows(keys: Sequence[str], parts: _Parts, cells: Callable[[Variant[Any]], Cells]) -> list[Cells]:
    return [dict(zip(keys, names, strict=True)) | {"n": str(each.n)} | cells(each) for names, each in parts.items()]


def _named(variants: Sequence[Variant[Any]]) -> dict[tuple[str, ...], Variant[Any]]:
    return {(each.name,): each for each in variants}


def _written(results: ResultSet[Any], columns: Sequence[str]) -> Callable[[Variant[Any]], Cells]:
    return lambda variant: {results.headings[column]: variant.written(column) for column in columns}


def _trend_table(results: PlanSet, what: str, keys: Sequence[str], parts: _Parts, note: str = "") -> Table:
    def cells(variant: Variant[Any]) -> Cells:
        return {"Success": variant.solved.text(".1%"), results.headings[CALLS]: amount(results, variant, CALLS)}

    return Table(_titled(what, results), _rows(keys, parts, cells), _INTERVALS + note)


def _shared_beam(variants: Sequence[Variant[Any]]) -> str:
    """A sentence on the settings that the variants' names leave unsaid."""
    shortened = (each.settings.beam for each in variants if each.name != each.settings.variant_name)
    return next((f" The search has {beam}." for beam in shortened), "")


def _titled(what: str, results: ResultSet[Any]) -> str:
    return f"{what}: {results.who}, on {results.tasks}"

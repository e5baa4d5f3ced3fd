"""Our results as tables of text, which the pages and `htp report` both show."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from htp_core.analysis.comparisons import gap
from htp_core.analysis.costs import COST, Prices, Weights, winning_ranges
from htp_core.analysis.measures import (
    ALL_TOKENS,
    CALLS,
    CHECKS,
    DOLLARS,
    FAILED,
    INPUT_TOKENS,
    OUTPUT_TOKENS,
    SOLVED,
    SPENDING,
    TOKENS,
    amount_form,
    amount_text,
    form_of,
)
from htp_core.analysis.methods import PlanSet, PlanVariant, by_pruning
from htp_core.analysis.sets import ResultSet, records
from htp_core.analysis.statistics import mean, rate
from htp_core.analysis.strategies import PlaySet, PlayVariant, by_path_length, path_name
from htp_core.analysis.variants import Variant
from htp_core.domains import DOMAINS

INTERVALS = "Brackets hold 95% intervals, and n counts tasks."
PAPERS = "The paper's"
"""How the name of a group of published rows begins."""
_MARKS = "*†‡§"
_FIGURE = re.compile(r"[-+<≤ $]*\d+(?:[.,]\d+)*%?(?: (?:[\[(]|of |against ).*)?")
_LONGEST_FIGURE = 45

Cells = dict[str, str]


@dataclass(frozen=True)
class Table:
    title: str
    rows: Sequence[Cells]
    """Each by its columns' headings."""
    note: str = ""
    row_notes: Sequence[str] = ()
    """The note of each row's variant, where the rows are variants."""
    groups: Sequence[str] = ()
    """Whose figures each row has, where ours and a paper's share the table."""
    about: str = ""
    """Who answered, and on what, where only the text around the table says so."""

    @property
    def caption(self) -> str:
        """The title on one line, for a table that stands alone."""
        return ". ".join(line.rstrip(".") for line in [*self.title.splitlines(), self.about] if line)

    @property
    def headings(self) -> list[str]:
        return list(dict.fromkeys(heading for row in self.rows for heading in row))

    @property
    def cells(self) -> list[list[str]]:
        headings = self.headings
        return [[row.get(heading, "") for heading in headings] for row in self.rows]

    @property
    def figures(self) -> list[bool]:
        """For each column, whether it holds figures. The first holds names."""
        columns = enumerate(zip(*self.cells, strict=True))
        return [
            at > 0 and any(map(_FIGURE.fullmatch, cells)) and max(map(len, cells)) <= _LONGEST_FIGURE
            for at, cells in columns
        ]

    @property
    def grouped(self) -> list[tuple[str, list[list[str]]]]:
        """The cells under each group's name. Without groups, that is empty."""
        pairs = zip(self.groups or [""] * len(self.rows), self.cells, strict=True)
        return [(group, [row for _, row in rows]) for group, rows in groupby(pairs, key=lambda pair: pair[0])]

    def of(self, results: ResultSet[Any]) -> "Table":
        return self if results.who in self.title else replace(self, about=results.title)

    def footnoted(self) -> "Table":
        """As it is shown: a row that has a note gets a mark, and the note stands below."""
        rows = [dict(row) for row in self.rows]
        notes = dict.fromkeys(filter(None, self.row_notes))
        marks = {note: _MARKS[at % len(_MARKS)] * (at // len(_MARKS) + 1) for at, note in enumerate(notes)}
        for row, note in zip(rows, self.row_notes, strict=False):
            row[next(iter(row))] += f" {marks[note]}" if note else ""
        foot = [f"{mark} {note}" for note, mark in marks.items()]
        return replace(self, rows=rows, note="\n".join(filter(None, [*foot, self.note])), row_notes=())

    def remarking(self, remark: str) -> "Table":
        return replace(self, note=f"{self.note} {remark}".strip())


def success_table(results: ResultSet[Any], variants: Sequence[Variant[Any]], title: str = "Success") -> Table:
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
            found |= {heading: f"{share:.1%}" for heading, share in rates(results, variant).items()}
        return found | _checks(results, variant)

    note = f"{INTERVALS}{_shared_beam(variants)} {benchmark.note if benchmark else ''}".strip()
    return _table(_titled(title, results), ["Method"], _named(variants), cells, note)


def rates(results: ResultSet[Any], variant: Variant[Any]) -> dict[str, float]:
    """By heading, what a benchmark reports over many plans, other than success."""
    benchmark = DOMAINS[results.domain].benchmark if results.domain in DOMAINS else None
    found = benchmark.rates(records(variant.rows)) if benchmark and benchmark.rates([]) else ()
    return {each.heading: each.value for each in found if each.heading}


def spending_table(results: PlanSet, variants: Sequence[PlanVariant]) -> Table:
    """The variants come from `spending.with_tokens`."""
    columns = [CALLS] if results.is_rule_based else [CALLS, ALL_TOKENS]

    def spent(variant: Variant[Any], column: str) -> str:
        if found := variant.estimate(column):
            return found.text(amount_form(column))
        untold = int(variant.rows[column].isna().sum())
        return "unknown" + f" for {untold} of {len(variant.rows)} runs" * (untold < len(variant.rows))

    def cells(variant: Variant[Any]) -> Cells:
        amounts = {results.headings[column]: spent(variant, column) for column in columns}
        return {"Success": variant.solved.text(".1%")} | amounts | _checks(results, variant)

    note = f"{INTERVALS} Costs are means for a task, failed runs included."
    note += " Tokens are those in and out together." * (ALL_TOKENS in columns) + _shared_beam(variants)
    return _table(_titled("Success against cost", results), ["Method"], _named(variants), cells, note)


def difficulty_table(results: PlanSet, variants: Sequence[PlanVariant]) -> Table:
    parts = {(each.name, level): part for each in variants for level, part in each.by_difficulty().items()}
    return _trend_table(results, "Success by difficulty", ("Method", "Difficulty"), parts, _shared_beam(variants))


def pruning_table(results: PlanSet, variants: Sequence[PlanVariant], reach: str) -> Table:
    sweep = by_pruning(variants)
    parts = {(pruning, str(width)): each for pruning, line in sweep.items() for width, each in line.items()}
    return _trend_table(results, f"Success of HTP with up to {reach}", ("Pruning", "Width"), parts)


def cost_table(results: ResultSet[Any], variants: Sequence[Variant[Any]], prices: Prices | None) -> Table:
    if results.is_rule_based:
        columns, note = [CALLS], "Rules use no tokens and cost nothing."
    else:
        columns = [column for column in SPENDING if prices or column != DOLLARS]
        note = "Seconds add up the time of a run's calls, even of those that went out together."
        note += f" {prices.said_of(variants)}" if prices else ""

    def cells(variant: Variant[Any]) -> Cells:
        amounts = {results.headings[column]: amount(results, variant, column, prices) for column in columns}
        return amounts | _checks(results, variant)

    title = _titled("Mean cost of a task", results)
    return _table(title, ["Method"], _named(variants), cells, note + _shared_beam(variants))


def figures_table(title: str, results: PlaySet, variants: Sequence[PlayVariant], *columns: str) -> Table:
    """Those of the columns that some variant has, each with its interval. With none, the table is empty."""
    shown = known(variants, *columns)
    return _table(title, ["Strategy"], _named(variants if shown else []), _written(results, shown))


def path_length_table(results: PlaySet, variants: Sequence[PlayVariant]) -> Table:
    parts = {(each.name, path_name(at)): part for each in variants for at, part in by_path_length(each).items()}
    return _table("By path length", ["Strategy", "Shortest path"], parts, _written(results, [CALLS, FAILED]))


def priced_table(results: PlaySet, costed: Sequence[PlayVariant], weights: Weights) -> Table:
    """`costed` comes from `costs.priced`."""
    return _table("Cost per problem", ["Strategy"], _named(costed), _priced(results, weights))


def winners_table(results: PlaySet, contests: Mapping[str, Sequence[PlayVariant]], weights: Weights) -> Table:
    """Each contest comes from `costs.priced`."""
    spans = {each: won.span for costed in contests.values() for won in winning_ranges(costed) for each in won.winners}

    def cells(variant: Variant[Any]) -> Cells:
        return _priced(results, weights)(variant) | {"Cheapest if a failure costs": spans.get(variant, "")}

    parts = {(each.name, noise): each for noise, costed in contests.items() for each in costed}
    return _table("Who wins when", ["Strategy", "Noise in the priors"], parts, cells)


def paired_table(title: str, results: PlaySet, first: PlayVariant, second: PlayVariant) -> Table:
    rows = [
        {
            "First minus second": results.headings[column],
            "Mean (95% interval)": found.text(f"+{form_of(column)}"),
            "Lower, equal, higher": f"{found.lower}, {found.n - found.lower - found.higher}, {found.higher}",
            "p": "< 0.001" if found.p < 0.001 else f"{found.p:.3f}",
        }
        for column in (CALLS, FAILED, "steps", SOLVED, TOKENS)
        if (found := gap(first, second, column))
    ]
    return Table(title, rows, row_notes=[first.note or second.note] * len(rows))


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


def _table(
    title: str, keys: Sequence[str], parts: _Parts, cells: Callable[[Variant[Any]], Cells], note: str = ""
) -> Table:
    rows = [dict(zip(keys, names, strict=True)) | {"n": str(each.n)} | cells(each) for names, each in parts.items()]
    return Table(title, rows, note, [each.note for each in parts.values()])


def _checks(results: ResultSet[Any], variant: Variant[Any]) -> Cells:
    """How often a task's run consulted the checker, where that was allowed."""
    return {results.headings[CHECKS]: amount(results, variant, CHECKS)} if results.is_apart else {}


def _priced(results: PlaySet, weights: Weights) -> Callable[[Variant[Any]], Cells]:
    prices = {"Price of a call": f"{weights.call:g}", "Price of a failure": f"{weights.failure:g}"}
    figures = _written(results, [CALLS, FAILED, SOLVED])
    return lambda variant: {"Cost": variant.always(COST).text(weights.form)} | figures(variant) | prices


def _named(variants: Sequence[Variant[Any]]) -> dict[tuple[str, ...], Variant[Any]]:
    return {(each.name,): each for each in variants}


def _written(results: ResultSet[Any], columns: Sequence[str]) -> Callable[[Variant[Any]], Cells]:
    return lambda variant: {results.headings[column]: variant.written(column) for column in columns}


def _trend_table(results: PlanSet, what: str, keys: Sequence[str], parts: _Parts, note: str = "") -> Table:
    def cells(variant: Variant[Any]) -> Cells:
        return {"Success": variant.solved.text(".1%"), results.headings[CALLS]: amount(results, variant, CALLS)}

    return _table(_titled(what, results), keys, parts, cells, INTERVALS + note)


def _shared_beam(variants: Sequence[Variant[Any]]) -> str:
    """A sentence on the settings that the variants' names leave unsaid."""
    shortened = (each.settings.beam for each in variants if not each.name.startswith(each.settings.variant_name))
    return next((f" The search has {beam}." for beam in shortened if beam), "")


def _titled(what: str, results: ResultSet[Any]) -> str:
    return f"{what}: {results.who}, on {results.tasks_and_terms}"

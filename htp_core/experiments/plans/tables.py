"""The tables of planning results that the Benchmarks page and `htp report` both show."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from htp_core.experiments.intervals import Estimate
from htp_core.experiments.plans import paper
from htp_core.experiments.plans.measures import (
    CALLS,
    DOLLARS,
    MEASURES,
    Measure,
    Prices,
    meets_constraints,
    spent,
    travel_rates,
)
from htp_core.experiments.plans.sets import Group, PlanSet, Sweep

_RATE_NAMES = {
    "success": "Success",
    "delivery": "Delivery",
    "commonsense_micro": "Commonsense, micro",
    "commonsense_macro": "Commonsense, macro",
    "hard_micro": "Hard, micro",
    "hard_macro": "Hard, macro",
}
_INTERVALS = "Brackets hold 95% intervals, and n counts tasks."
_NOTHING = "–"


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""


def success_table(results: PlanSet, groups: Sequence[Group]) -> Table:
    columns, note = ["Method", "n", "Success"], _INTERVALS + _shared_beam(groups)
    rows = [[group.name, str(group.success.n), _percent(group.success)] for group in groups]
    if results.domain == "trip":
        columns.append("Meets the constraints")
        rows = [[*row, _percent(meets_constraints(group))] for row, group in zip(rows, groups, strict=True)]
        note += " Success is a match with the answer key. Without a key, as in generated tasks, any valid plan counts."
    if results.domain == "travel":
        others = [key for key in _RATE_NAMES if key != "success"]
        columns += [_RATE_NAMES[key] for key in others]
        rates = map(travel_rates, groups)
        rows = [[*row, *(f"{rate[key]:.1%}" for key in others)] for row, rate in zip(rows, rates, strict=True)]
        note += " Micro rates count constraints. Macro rates count the plans that meet all constraints of the kind."
    return Table(_titled("Success", results), columns, rows, note)


def difficulty_table(results: PlanSet, groups: Sequence[Group]) -> Table:
    parts = {(group.name, level): part for group in groups for level, part in group.by_difficulty().items()}
    return _trend_table(results, "Success by difficulty", ("Method", "Difficulty"), parts, _shared_beam(groups))


def pruning_table(results: PlanSet, sweep: Sweep, reach: str) -> Table:
    parts = {(pruning, str(width)): group for pruning, line in sweep.items() for width, group in line.items()}
    return _trend_table(results, f"Success of HTP with up to {reach}", ("Pruning", "Width"), parts)


def cost_table(results: PlanSet, groups: Sequence[Group], prices: Prices | None) -> Table:
    if results.is_rule_based:
        measures, note = [CALLS], "Rules use no tokens and cost nothing."
    else:
        measures = [measure for measure in MEASURES if prices or measure != DOLLARS]
        note = "Seconds add up the time of a run's calls, even of those that went out together."
        note += f" A million tokens cost ${prices.input:g} in and ${prices.output:g} out." if prices else ""
    columns = ["Method", "n", *(results.calls.capitalize() if each == CALLS else each.name for each in measures)]
    rows = [[g.name, str(g.success.n), *(amount(results, g, each, prices) for each in measures)] for g in groups]
    return Table(_titled("Mean cost of a task", results), columns, rows, note + _shared_beam(groups))


def paper_success_tables(domain: str, number: int) -> list[Table]:
    """The paper's Table 1 or Table 3, as far as it covers the domain."""
    read = {1: paper.table_1, 3: paper.table_3}[number]
    by_model = {model: rates for model in paper.MODELS if (rates := read(domain, model))}
    if not by_model:
        return []
    if domain == "travel" and number == 1:
        rows = [
            [model, method, *(f"{rates[key]:g}%" for key in _RATE_NAMES)]
            for model, methods in by_model.items()
            for method, rates in methods.items()
        ]
        return [_from_paper(domain, "Table 1", ["Model", "Method", *_RATE_NAMES.values()], rows)]
    rows = [
        [method, *(f"{rates[method]['success']:g}%" for rates in by_model.values())]
        for method in by_model[paper.MODELS[0]]
    ]
    return [_from_paper(domain, f"Table {number}, success", ["Method", *by_model], rows)]


def paper_cost_tables(domain: str) -> list[Table]:
    tables = []
    if priced := paper.TABLE_2.get(domain):
        rows = [[p.model, f"{p.success:g}%", _NOTHING if p.dollars is None else f"${p.dollars:.3f}"] for p in priced]
        tables.append(_from_paper(domain, "Table 2", ["Model", "Success", "Dollars a task"], rows))
    if timed := paper.TABLE_7.get(domain):
        rows = [[t.method, f"{t.input_tokens:,}", f"{t.output_tokens:,}", f"{t.seconds:g}"] for t in timed]
        columns = ["Method", "Input tokens", "Output tokens", "Seconds"]
        tables.append(_from_paper(domain, f"Table 7, {paper.TABLE_7_MODEL}", columns, rows))
    return tables


def amount(results: PlanSet, group: Group, measure: Measure, prices: Prices | None = None) -> str:
    """The mean for a task, or why there is none."""
    estimate = spent(group, measure, prices)
    if estimate:
        partly = f" (known for {estimate.n} of {group.success.n})" if estimate.n < group.success.n else ""
        return measure.form.format(estimate.value) + partly
    if results.is_rule_based:
        return "none: no model"
    priceable = group.rows[["input_tokens", "output_tokens"]].notna().all(axis=1).any()
    return "enter both prices" if measure == DOLLARS and priceable else "unknown"


def _percent(estimate: Estimate | None) -> str:
    return estimate.text(".1%") if estimate else _NOTHING


def _trend_table(
    results: PlanSet, what: str, keys: tuple[str, str], parts: Mapping[tuple[str, str], Group], note: str = ""
) -> Table:
    rows = [[*key, str(g.success.n), _percent(g.success), amount(results, g, CALLS)] for key, g in parts.items()]
    return Table(_titled(what, results), [*keys, "n", "Success", results.calls.capitalize()], rows, _INTERVALS + note)


def _shared_beam(groups: Sequence[Group]) -> str:
    """A sentence on the settings that the groups' names leave unsaid."""
    beam = next((group.beam for group in groups if group.beam and group.name == group.label), None)
    return f" The search has {beam}." if beam else ""


def _titled(what: str, results: PlanSet) -> str:
    return f"{what}: {results.who}, on {results.tasks}"


def _from_paper(domain: str, which: str, columns: Sequence[str], rows: Sequence[Sequence[str]]) -> Table:
    note = f"Published figures, not measured here. The paper ran {paper.TASKS[domain]} with its own prompts."
    return Table(f"The HyperTree paper's {which}", columns, rows, note)

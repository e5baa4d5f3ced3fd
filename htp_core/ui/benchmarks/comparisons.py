"""HTP against its baselines and its ablations: in success, and in cost."""

from collections.abc import Callable, Sequence

import streamlit as st

from htp_core.experiments.intervals import Estimate
from htp_core.experiments.plans import paper, tables, takeaways
from htp_core.experiments.plans.measures import CALLS, DOLLARS, MEASURES, Measure, Prices, spent
from htp_core.experiments.plans.sets import ABLATIONS, METHODS, VARIANTS, Beam, Group, PlanSet
from htp_core.runs.events.planning import PlanSettings
from htp_core.ui.benchmarks.analysis import Analysis, Cells, pick_beam, plan_command, why_a_model_is_needed
from htp_core.views.charts.plan_bars import Bar, Panel, bar_panels

_MOST_SETS = 2
"""Beside the paper's panel, more would leave no room for their text."""
_BARS = "Whiskers are 95% intervals, and n counts tasks."
_HATCHED = "Hatched bars are the paper's, on other tasks: compare their order with ours, not their length."
_UNPUBLISHED = "The paper ran no ablations on this benchmark."
_ABOUT = {
    "HTP": "builds a hypertree outline",
    "Chain of thought": "one reply, step by step",
    "One-shot": "one reply, after an example",
    "Tree of thoughts": "searches over chains",
    "HTP without selection": "takes the leftmost leaf",
    "HTP without division": "grows a plain tree",
    "HTP without decision": "keeps a single branch",
    "HTP without outline": "follows a fixed example",
    "HTP without self-guided": "plans from the outline alone",
}

Value = Callable[[Group], tuple[str, Estimate | None]]


def methods(results: PlanSet, others: Sequence[PlanSet]) -> Analysis:
    beam, model = pick_beam(results, METHODS), _pick_model(paper.MODELS)
    groups, cells = results.compared(METHODS, beam), Cells()
    panels = _success_panels(results, others, METHODS, beam, cells)
    panels += _paper_success(model, 1, paper.table_1(results.domain, model), METHODS)
    return Analysis(
        takeaways.on_methods(results, groups, model),
        bar_panels(panels, "Success", shares=True, about=_ABOUT),
        f"{_BARS} {_HATCHED}",
        cells,
        [tables.success_table(results, groups), *tables.paper_success_tables(results.domain, 1)],
        plan_command(results.domain, method=[variant.method for variant in METHODS]),
        _gaps(results, METHODS),
    )


def ablations(results: PlanSet, others: Sequence[PlanSet]) -> Analysis:
    beam = pick_beam(results, ABLATIONS)
    groups, cells = results.compared(ABLATIONS, beam), Cells()
    ablated = [other for other in others if other.compared(ABLATIONS[1:], beam)]
    panels = _success_panels(results, ablated, ABLATIONS, beam, cells)
    published = {model: rates for model in paper.MODELS if (rates := paper.table_3(results.domain, model))}
    if published:
        model = _pick_model(list(published))
        panels += _paper_success(model, 3, published[model], ABLATIONS)
    return Analysis(
        takeaways.on_ablations(results, groups),
        bar_panels(panels, "Success", shares=True, about=_ABOUT),
        f"Each row leaves one module out of HTP. {_BARS} {_HATCHED if published else _UNPUBLISHED}",
        cells,
        [tables.success_table(results, groups), *tables.paper_success_tables(results.domain, 3)],
        plan_command(results.domain, without=[variant.without or "none" for variant in ABLATIONS]),
        _gaps(results, ABLATIONS),
    )


def cost(results: PlanSet, others: Sequence[PlanSet]) -> Analysis:
    by_name = {measure.name: measure for measure in MEASURES}
    measure = by_name[st.selectbox("Measure", by_name, label_visibility="collapsed")]
    prices, beam = _enter_prices(), pick_beam(results, VARIANTS)
    groups, cells = results.compared(VARIANTS, beam), Cells()

    def value(group: Group) -> tuple[str, Estimate | None]:
        return f"{tables.amount(results, group, measure, prices)}, n = {group.success.n}", spent(group, measure, prices)

    run = [variant for variant in VARIANTS if variant.label in {group.label for group in groups}]
    ours = _panel(results, run, groups, value, cells)
    unit = results.calls.capitalize() if measure == CALLS else measure.name
    published = _paper_cost(results.domain, measure)
    figure = bar_panels([ours, *(panel for panel, _ in published)], f"{unit} a task", shares=False, about={})
    for _, its_unit in published:
        figure.update_xaxes(title_text=f"{its_unit} a task", col=2)
    return Analysis(
        takeaways.on_cost(results, groups[0], prices),
        figure,
        _BARS + (" Hatched bars are the paper's, on other tasks and on a scale of their own." if published else ""),
        cells,
        [tables.cost_table(results, groups, prices), *tables.paper_cost_tables(results.domain)],
        plan_command(results.domain, method=["htp", "cot"]),
    )


def _pick_model(models: Sequence[str]) -> str:
    return st.selectbox("The paper's model", models)


def _enter_prices() -> Prices | None:
    with st.container(horizontal=True, wrap=False):
        paid_in, paid_out = (
            st.number_input(
                f"{side.capitalize()} price",
                min_value=0.0,
                value=None,
                format="%g",
                key=f"{side}_price",
                placeholder="$ a million tokens",
                help=f"Dollars for a million {side} tokens.",
                persist_state="session",
            )
            for side in ("input", "output")
        )
    return None if paid_in is None or paid_out is None else Prices(paid_in, paid_out)


def _success_panels(
    results: PlanSet, others: Sequence[PlanSet], variants: Sequence[PlanSettings], beam: Beam | None, cells: Cells
) -> list[Panel]:
    """The chosen set, and beside it another answerer's: by choice a model's, and one with something to compare."""

    def value(group: Group) -> tuple[str, Estimate]:
        return f"{group.success.text('.0%')}, n = {group.success.n}", group.success

    compared = [(each, each.compared(variants, beam)) for each in others if each.who != results.who]
    beside = sorted((pair for pair in compared if pair[1]), key=lambda pair: (pair[0].is_rule_based, len(pair[1]) < 2))
    shown = [(results, results.compared(variants, beam)), *beside][:_MOST_SETS]
    return [_panel(each, variants, groups, value, cells) for each, groups in shown]


def _panel(
    results: PlanSet, variants: Sequence[PlanSettings], groups: Sequence[Group], value: Value, cells: Cells
) -> Panel:
    by_label, bars = {group.label: group for group in groups}, []
    whose = f" · {results.who}" if cells else ""  # the first panel's cells need no more than their names
    for variant in variants:
        if group := by_label.get(variant.label):
            text, estimate = value(group)
            cell = cells.add(group.name + whose, group, results.who)
            own_beam = group.beam if group.name != group.label else None
            bars.append(Bar(variant.label, text, estimate, cell, str(own_beam or "")))
        else:
            senseless = results.is_rule_based and why_a_model_is_needed(results.domain, variant)
            bars.append(Bar(variant.label, "needs a model: see below" if senseless else "not run"))
    return Panel(f"Ours: {results.who}", results.tasks, bars)


def _gaps(results: PlanSet, variants: Sequence[PlanSettings]) -> list[str]:
    causes = {variant.label: why_a_model_is_needed(results.domain, variant) for variant in variants}
    return [f"{label} needs a model: {why}." for label, why in causes.items() if why and results.is_rule_based]


def _paper_success(model: str, table: int, rates: paper.Rates, variants: Sequence[PlanSettings]) -> list[Panel]:
    if not rates:
        return []
    percents = {variant.label: rates[variant.label]["success"] for variant in variants}
    bars = [_published(label, f"{percent:g}%", percent / 100) for label, percent in percents.items()]
    return [Panel(f"The paper's: {model}", f"Table {table}, on its own tasks", bars, published=True)]


def _paper_cost(domain: str, measure: Measure) -> list[tuple[Panel, str]]:
    """With the unit that it is in. Table 7 has tokens and time for one benchmark, and Table 2 has dollars."""
    if measure not in (CALLS, DOLLARS) and domain in paper.TABLE_7:
        amounts = {row.method: getattr(row, measure.column) for row in paper.TABLE_7[domain]}
        bars = [_published(method, f"{amount:,g}", amount) for method, amount in amounts.items()]
        title, table, unit = f"The paper's: {paper.TABLE_7_MODEL}", 7, measure.name
    elif domain in paper.TABLE_2:
        rows = [(row.model, row.success, row.dollars) for row in paper.TABLE_2[domain] if row.dollars]
        bars = [_published(model, f"${paid:.3f}, solves {success:g}%", paid) for model, success, paid in rows]
        title, table, unit = "The paper's models and prices", 2, DOLLARS.name
    else:
        return []
    return [(Panel(title, f"Table {table}, on its own tasks", bars, published=True), unit)]


def _published(name: str, text: str, value: float) -> Bar:
    """The paper gives no intervals."""
    return Bar(name, text, Estimate(value, None, None, 0))

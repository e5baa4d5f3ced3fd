"""HTP against its baselines and its ablations: in success, and in cost."""

from collections.abc import Callable, Sequence

import streamlit as st

from htp_core.analysis import findings, tables
from htp_core.analysis.costs import Prices
from htp_core.analysis.measures import CALLS, DOLLARS, HEADINGS, SPENDING
from htp_core.analysis.methods import HTP, PlanSet, PlanVariant, compared, with_options
from htp_core.analysis.published import hypertree as paper
from htp_core.analysis.published import published
from htp_core.analysis.statistics import Estimate, mean
from htp_core.methods.settings import Beam, PlanSettings, ablations, every_variant, whole_methods
from htp_core.ui.benchmarks.analysis import Analysis, Cells, pick_beam, plan_command, why_a_model_is_needed
from htp_core.views.charts.plan_bars import Bar, Panel, bar_panels

_MOST_SETS = 2
"""Beside the paper's panel, more would leave no room for their text."""
_BARS = "Whiskers are 95% intervals, and n counts tasks."
_HATCHED = "Hatched bars are the paper's, on other tasks: compare their order with ours, not their length."
_UNPUBLISHED = "The paper ran no ablations on this benchmark."

Value = Callable[[PlanVariant], tuple[str, Estimate | None]]


def baselines(results: PlanSet, others: Sequence[PlanSet]) -> Analysis:
    methods = with_options(results, whole_methods())
    beam = pick_beam(results, methods)
    variants, cells = compared(results, methods, beam), Cells()
    model, theirs = _paper_success(results.domain, 1, methods)
    panels = _success_panels(results, others, methods, beam, cells) + theirs
    return Analysis(
        findings.on_methods(results, variants, model),
        bar_panels(panels, "Success", shares=True, about=_about()),
        f"{_BARS} {_HATCHED}",
        cells,
        [tables.success_table(results, variants), *paper.success_tables(results.domain, 1)],
        plan_command(results.domain, method=[method.method for method in whole_methods()]),
        _gaps(results, methods),
    )


def without_modules(results: PlanSet, others: Sequence[PlanSet]) -> Analysis:
    methods = [HTP, *ablations()]
    beam = pick_beam(results, methods)
    variants, cells = compared(results, methods, beam), Cells()
    ablated = [other for other in others if compared(other, methods[1:], beam)]
    _, theirs = _paper_success(results.domain, 3, methods)
    panels = _success_panels(results, ablated, methods, beam, cells) + theirs
    return Analysis(
        findings.on_ablations(results, variants),
        bar_panels(panels, "Success", shares=True, about=_about()),
        f"Each row leaves one module out of HTP. {_BARS} {_HATCHED if theirs else _UNPUBLISHED}",
        cells,
        [tables.success_table(results, variants), *paper.success_tables(results.domain, 3)],
        plan_command(results.domain, without=[method.without or "none" for method in methods]),
        _gaps(results, methods),
    )


def cost(results: PlanSet, others: Sequence[PlanSet]) -> Analysis:
    by_name = {HEADINGS[column]: column for column in SPENDING}
    measure = by_name[st.selectbox("Measure", by_name, label_visibility="collapsed")]
    methods = with_options(results, every_variant())
    prices, beam = _enter_prices(), pick_beam(results, methods)
    variants, cells = compared(results, methods, beam), Cells()

    def value(variant: PlanVariant) -> tuple[str, Estimate | None]:
        rows = (prices.applied(variant) if prices else variant).rows
        return f"{tables.amount(results, variant, measure, prices)}, n = {variant.n}", mean(rows, measure)

    run = [method for method in methods if method.label in {each.settings.label for each in variants}]
    ours = _panel(results, run, variants, value, cells)
    unit = results.headings[measure]
    theirs = _paper_cost(results.domain, measure)
    figure = bar_panels([ours, *(panel for panel, _ in theirs)], f"{unit} a task", shares=False, about={})
    for _, its_unit in theirs:
        figure.update_xaxes(title_text=f"{its_unit} a task", col=2)
    return Analysis(
        findings.on_cost(results, variants[0], prices),
        figure,
        _BARS + (" Hatched bars are the paper's, on other tasks and on a scale of their own." if theirs else ""),
        cells,
        [tables.cost_table(results, variants, prices), *paper.cost_tables(results.domain)],
        plan_command(results.domain, method=["htp", "cot"]),
    )


def _about() -> dict[str, str]:
    """A few words on each method and ablation, by its label."""
    methods = {each: each.make_method() for each in every_variant()}
    return {each.label: method.ablations.get(each.without or "", method.about) for each, method in methods.items()}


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
    results: PlanSet, others: Sequence[PlanSet], methods: Sequence[PlanSettings], beam: Beam | None, cells: Cells
) -> list[Panel]:
    """The chosen set, and beside it another answerer's: by choice a model's, and one with something to compare."""

    def value(variant: PlanVariant) -> tuple[str, Estimate]:
        return f"{variant.solved.text('.0%')}, n = {variant.n}", variant.solved

    pairs = [(each, compared(each, methods, beam)) for each in others if each.who != results.who]
    beside = sorted((pair for pair in pairs if pair[1]), key=lambda pair: (pair[0].is_rule_based, len(pair[1]) < 2))
    shown = [(results, compared(results, methods, beam)), *beside][:_MOST_SETS]
    return [_panel(each, methods, variants, value, cells) for each, variants in shown]


def _panel(
    results: PlanSet, methods: Sequence[PlanSettings], variants: Sequence[PlanVariant], value: Value, cells: Cells
) -> Panel:
    by_label, bars = {each.settings.label: each for each in variants}, []
    whose = f" · {results.who}" if cells else ""  # the first panel's cells need no more than their names
    for method in methods:
        if variant := by_label.get(method.label):
            text, estimate = value(variant)
            cell = cells.add(variant.name + whose, variant, results.who)
            bars.append(Bar(method.label, text, estimate, cell, variant.name.removeprefix(method.label).strip(", ()")))
        else:
            senseless = results.is_rule_based and why_a_model_is_needed(results.domain, method)
            bars.append(Bar(method.label, "needs a model: see below" if senseless else "not run"))
    return Panel(f"Ours: {results.who}", results.tasks, bars)


def _gaps(results: PlanSet, methods: Sequence[PlanSettings]) -> list[str]:
    causes = {method.label: why_a_model_is_needed(results.domain, method) for method in methods}
    return [f"{label} needs a model: {why}." for label, why in causes.items() if why and results.is_rule_based]


def _paper_success(domain: str, table: int, methods: Sequence[PlanSettings]) -> tuple[str, list[Panel]]:
    """The model that the user picks from those of the paper's table, and its panel."""
    if not (by_model := paper.success(table, domain)):
        return "", []
    model = st.selectbox("The paper's model", by_model)
    percents = {method.label: by_model[model].get(method.label) for method in methods}
    bars = [
        Bar(label, "not in the paper") if percent is None else _published(label, f"{percent:g}%", percent / 100)
        for label, percent in percents.items()
    ]
    return model, [Panel(f"The paper's: {model}", f"Table {table}, on its own tasks", bars, published=True)]


def _paper_cost(domain: str, measure: str) -> list[tuple[Panel, str]]:
    """With the unit that it is in. Table 7 has tokens and time for one benchmark, and Table 2 has dollars."""
    if measure not in (CALLS, DOLLARS) and (rows := published("hypertree-7", domain=domain)):
        bars = [_published(row["method"], f"{row[measure]:,g}", row[measure]) for row in rows]
        title, table, unit = f"The paper's: {rows[0]['model']}", 7, HEADINGS[measure]
    elif rows := [row for row in published("hypertree-2", domain=domain) if row[DOLLARS]]:
        bars = [_published(r["model"], f"${r[DOLLARS]:.3f}, solves {r['success']:g}%", r[DOLLARS]) for r in rows]
        title, table, unit = "The paper's models and prices", 2, HEADINGS[DOLLARS]
    else:
        return []
    return [(Panel(title, f"Table {table}, on its own tasks", bars, published=True), unit)]


def _published(name: str, text: str, value: float) -> Bar:
    """The paper gives no intervals."""
    return Bar(name, text, Estimate(value, None, None, 0))

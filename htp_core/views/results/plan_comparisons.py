"""HTP against its baselines and its ablations: in success, and in cost."""

from collections.abc import Callable, Sequence
from functools import cache

from htp_core.analysis import plan_findings, tables
from htp_core.analysis.measures import CALLS, DOLLARS, HEADINGS
from htp_core.analysis.methods import HTP, PlanSet, PlanVariant, compared, with_options
from htp_core.analysis.published import hypertree as paper
from htp_core.analysis.published import published
from htp_core.analysis.selection import Selection, on_tasks_of, select
from htp_core.analysis.statistics import Estimate, mean
from htp_core.domains.planning import why_rules_cannot
from htp_core.experiments.grid import benchmark_of
from htp_core.methods.settings import PlanSettings, ablations, every_variant, whole_methods
from htp_core.views.charts.plan_bars import Bar, Panel, bar_panels
from htp_core.views.results.plan_choice import Cells, PlanChoice, PlanView
from htp_core.views.results.view import Part, whose

_BARS = "Whiskers are 95% intervals, and n counts tasks."
_HATCHED = "Hatched bars are the paper's, on other tasks: compare their order with ours, not their length."
_UNPUBLISHED = "The paper ran no ablations on this benchmark."

Value = Callable[[PlanVariant], tuple[str, Estimate | None]]


def baselines(choice: PlanChoice) -> PlanView:
    methods = with_options(choice.results, whole_methods())
    selection = choice.select(methods)
    headline = plan_findings.on_methods(choice.results, selection.variants, choice.papers_model)
    return _success(choice, selection, methods, headline, f"{_BARS} {_HATCHED}", table=1)


def without_modules(choice: PlanChoice) -> PlanView:
    methods = [HTP, *ablations()]
    selection = choice.select(methods)
    headline = plan_findings.on_ablations(choice.results, selection.variants)
    theirs = _HATCHED if paper.success(3, choice.results.domain) else _UNPUBLISHED
    return _success(choice, selection, methods, headline, f"{_BARS} {theirs}", table=3)


def cost(choice: PlanChoice) -> PlanView:
    results, measure, prices = choice.results, choice.measure, choice.prices
    methods = with_options(results, every_variant())
    selection, cells = choice.select(methods), Cells()
    if not (variants := selection.variants):
        return PlanView(plan_findings.NO_METHOD)

    def value(variant: PlanVariant) -> tuple[str, Estimate | None]:
        rows = (prices.applied(variant) if prices else variant).rows
        return f"{tables.amount(results, variant, measure, prices)}, n = {variant.n}", mean(rows, measure)

    run = [method for method in methods if method.label in {each.settings.label for each in variants}]
    theirs = _paper_cost(results.domain, measure)
    panels = [_panel(selection, run, value, cells), *theirs]
    figure = bar_panels(choice.frame, panels, f"{results.headings[measure]} a task", shares=False, about={})
    return PlanView(
        plan_findings.on_cost(results, variants[0], prices),
        figure,
        _BARS + (" Hatched bars are the paper's, on other tasks and on a scale of their own." if theirs else ""),
        [Part(selection, tables.cost_table(results, variants, prices))],
        cells,
    )


def why_a_model_is_needed(results: PlanSet, method: PlanSettings) -> str | None:
    """Why these results, if they are rule-based, can have no run of a method."""
    settings = method.model_copy(update={"aids": results.first["aids"]})
    return _why_rules_cannot(results.domain, settings) if results.is_rule_based else None


@cache
def _why_rules_cannot(domain: str, settings: PlanSettings) -> str | None:
    return why_rules_cannot(benchmark_of(domain).generate(0, 1, None), settings)


def _success(
    choice: PlanChoice,
    selection: Selection[PlanSettings],
    methods: Sequence[PlanSettings],
    headline: str,
    caption: str,
    table: int,
) -> PlanView:
    def value(variant: PlanVariant) -> tuple[str, Estimate]:
        share = f"{variant.solved.value:.0%}" if variant.note else variant.solved.text(".0%")  # to leave room
        return f"{share}, n = {variant.n}", variant.solved

    shown, cells = [selection, *_beside(choice, selection, methods)], Cells()
    panels = [_panel(each, methods, value, cells) for each in shown] + _paper_success(choice, table, methods)
    parts = [Part(each, tables.success_table(each.results, each.variants)) for each in shown]
    figure = bar_panels(choice.frame, panels, "Success", shares=True, about=_about())
    return PlanView(headline, figure, caption, parts, cells)


def _beside(
    choice: PlanChoice, selection: Selection[PlanSettings], methods: Sequence[PlanSettings]
) -> list[Selection[PlanSettings]]:
    """At most one other answerer's results, on the same tasks and terms: by choice a model's, with the most methods."""
    found = [
        select(other, variants)
        for other in choice.others
        if not other.is_imported and other.who != choice.results.who and other.terms == choice.results.terms
        if (variants := on_tasks_of(selection, compared(other, methods, choice.beam)))
    ]
    return sorted(found, key=lambda each: (each.results.is_rule_based, -len(each.variants)))[:1]


def _panel(selection: Selection[PlanSettings], methods: Sequence[PlanSettings], value: Value, cells: Cells) -> Panel:
    results, bars = selection.results, []
    by_label = {each.settings.label: each for each in selection.variants}
    run = {each.settings.label for each in results.variants}
    suffix = f" · {results.who}" if cells else ""  # the first panel's cells need no more than their names
    for method in methods:
        if variant := by_label.get(method.label):
            text, estimate = value(variant)
            cell = cells.add(variant.name + suffix, variant, results.who)
            settings = variant.name.removeprefix(method.label).strip(", ()")
            bars.append(Bar(method.label, text + ": no difference" * bool(variant.note), estimate, cell, settings))
        elif method.label in run:
            bars.append(Bar(method.label, "not run on these tasks"))
        else:
            senseless = why_a_model_is_needed(results, method)
            bars.append(Bar(method.label, "needs a model: see below" if senseless else "not run"))
    return Panel(whose(results), ", ".join([*results.terms, results.tasks]), bars)


def _about() -> dict[str, str]:
    """A few words on each method and ablation, by its label."""
    methods = {each: each.make_method() for each in every_variant()}
    return {each.label: method.ablations.get(each.without or "", method.about) for each, method in methods.items()}


def _paper_success(choice: PlanChoice, table: int, methods: Sequence[PlanSettings]) -> list[Panel]:
    model, by_model = choice.papers_model, paper.success(table, choice.results.domain)
    if model not in by_model:
        return []
    percents = {method.label: by_model[model].get(method.label) for method in methods}
    bars = [
        Bar(label, "not in the paper") if percent is None else _published(label, f"{percent:g}%", percent / 100)
        for label, percent in percents.items()
    ]
    return [Panel(f"The paper's: {model}", f"Table {table}, on its own tasks", bars, published=True)]


def _paper_cost(domain: str, measure: str) -> list[Panel]:
    """Table 7 has tokens and time for one benchmark, and Table 2 has dollars."""
    if measure not in (CALLS, DOLLARS) and (rows := published("hypertree-7", domain=domain)):
        bars = [_published(row["method"], f"{row[measure]:,g}", row[measure]) for row in rows]
        title, table, unit = f"The paper's: {rows[0]['model']}", 7, HEADINGS[measure]
    elif rows := [row for row in published("hypertree-2", domain=domain) if row[DOLLARS]]:
        bars = [_published(r["model"], f"${r[DOLLARS]:.3f}, solves {r['success']:g}%", r[DOLLARS]) for r in rows]
        title, table, unit = "The paper's models and prices", 2, HEADINGS[DOLLARS]
    else:
        return []
    return [Panel(title, f"Table {table}, on its own tasks", bars, published=True, axis_title=f"{unit} a task")]


def _published(name: str, text: str, value: float) -> Bar:
    """The paper gives no intervals."""
    return Bar(name, text, Estimate(value, None, None, 0))

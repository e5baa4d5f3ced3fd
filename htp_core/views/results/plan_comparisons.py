"""HTP against its baselines and its ablations: in success, and in cost."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache

import plotly.graph_objects as go

from htp_core.analysis import plan_findings, tables
from htp_core.analysis.measures import CALLS, DOLLARS, HEADINGS
from htp_core.analysis.methods import (
    HTP,
    TWO_STAGE,
    PlanSet,
    PlanVariant,
    ablation_families,
    compared,
    is_named,
    makes_no_difference,
    off_defaults,
    with_options,
)
from htp_core.analysis.published import hypertree as paper
from htp_core.analysis.published import published
from htp_core.analysis.selection import Selection, on_tasks_of, select
from htp_core.analysis.statistics import Estimate, mean
from htp_core.domains.planning import why_rules_cannot, why_unfit
from htp_core.experiments.tasks import generating_domains, generator_of
from htp_core.methods.settings import PlanSettings, ablations, every_variant, whole_methods
from htp_core.views.charts.frame import Frame
from htp_core.views.charts.plan_bars import Bar, Panel, bar_panels
from htp_core.views.results.plan_choice import Cells, PlanChoice, PlanView
from htp_core.views.results.view import Part, whose

_BARS = "Whiskers are 95% intervals, and n counts tasks."
_HATCHED = "Hatched bars are the paper's, on other tasks: compare their order with ours, not their length."
_UNPUBLISHED = "The paper ran no ablations on this benchmark."

_NEEDS_A_MODEL = "needs a model: see below"
_MOST_NAMED = 3
"""If more methods than this lack a bar, one line stands for them all."""

Rows = Mapping[str, PlanSettings]
"""The methods of a chart, by the names of their rows."""
Value = Callable[[PlanVariant], tuple[str, Estimate | None]]


def baselines(choice: PlanChoice) -> PlanView:
    methods = with_options(choice.results, whole_methods())
    selection = choice.select(methods)
    headline = plan_findings.on_methods(choice.results, selection.variants, choice.papers_model)
    is_beside = paper.has_figures(choice.results.domain) and not choice.results.is_apart
    return _success(choice, selection, methods, headline, _BARS + f" {_HATCHED}" * is_beside, table=1)


def ablations_of(results: PlanSet) -> list[PlanSettings]:
    return next(iter(ablation_families(results)), [HTP, *ablations()])


def without_modules(choice: PlanChoice) -> PlanView:
    methods = ablations_of(choice.results)
    selection = choice.select(methods)
    headline = plan_findings.on_ablations(choice.results, selection.variants)
    theirs = _HATCHED if paper.success(3, choice.results.domain) else _UNPUBLISHED
    caption = _BARS + f" {theirs}" * paper.has_figures(choice.results.domain)
    return _success(choice, selection, methods, headline, caption, table=3)


def cost(choice: PlanChoice) -> PlanView:
    results, measure, prices = choice.results, choice.measure, choice.prices
    methods = with_options(results, every_variant())
    selection, cells = choice.select(methods), Cells()
    if not (variants := selection.variants):
        return PlanView(plan_findings.NO_METHOD)

    def value(variant: PlanVariant) -> tuple[str, Estimate | None]:
        rows = (prices.applied(variant) if prices else variant).rows
        return f"{tables.amount(results, variant, measure, prices)}, n = {variant.n}", mean(rows, measure)

    theirs = [] if results.is_apart else _paper_cost(results.domain, measure)
    panels = [_panel(selection, _rows([selection], methods, ()), value, cells), *theirs]
    figure = bar_panels(choice.frame, panels, f"{results.headings[measure]} a task", shares=False, about={})
    return PlanView(
        plan_findings.on_cost(results, variants[0], prices),
        _with_notes(choice.frame, figure, [selection]),
        _BARS + (" Hatched bars are the paper's, on other tasks and on a scale of their own." if theirs else ""),
        [Part(selection, tables.cost_table(results, variants, prices))],
        cells,
    )


def why_a_model_is_needed(results: PlanSet, method: PlanSettings) -> str | None:
    """Why these results, if they are rule-based, can have no run of a method."""
    settings = method.model_copy(update={"aids": results.first["aids"]})
    can_tell = results.is_rule_based and results.domain in generating_domains()
    return _why_rules_cannot(results.domain, settings) if can_tell else None


@cache
def methods_for(domain: str) -> list[PlanSettings]:
    """The whole methods that can plan a benchmark's tasks. With no task to try, it is all that need no tools."""
    if domain not in generating_domains():
        return [each for each in whole_methods() if not each.make_method().why_unfit(tuple)]
    task = generator_of(domain)(0, 1, None)
    return [each for each in whole_methods() if not why_unfit(task, each)]


@cache
def _why_rules_cannot(domain: str, settings: PlanSettings) -> str | None:
    return why_rules_cannot(generator_of(domain)(0, 1, None), settings)


def _success(
    choice: PlanChoice,
    selection: Selection[PlanSettings],
    methods: Sequence[PlanSettings],
    headline: str,
    caption: str,
    table: int,
) -> PlanView:
    def value(variant: PlanVariant) -> tuple[str, Estimate]:
        share = f"{variant.solved.value:.0%}" if makes_no_difference(variant) else variant.solved.text(".0%")
        return f"{share}, n = {variant.n}", variant.solved

    shown, cells = [selection, *_beside(choice, selection, methods)], Cells()
    percents = (
        {} if choice.results.is_apart else paper.success(table, choice.results.domain).get(choice.papers_model, {})
    )
    rows = _rows(shown, methods, percents)
    panels = [_panel(each, rows, value, cells) for each in shown]
    panels += [_paper_success(choice.papers_model, table, percents, rows)] if percents else []
    parts = [Part(each, tables.success_table(each.results, each.variants)) for each in shown]
    if not rows:
        return PlanView(headline)
    figure = bar_panels(choice.frame, panels, "Success", shares=True, about=_about(rows), rows=list(rows))
    return PlanView(headline, _with_notes(choice.frame, figure, shown), caption, parts, cells)


def _rows(shown: Sequence[Selection[PlanSettings]], methods: Sequence[PlanSettings], papers: Collection[str]) -> Rows:
    """Those that were run, and of the others only those that the paper has a bar for. Many such come last."""
    run = {each.settings.label for selection in shown for each in selection.variants}
    ours = [each for each in methods if each.label in run]
    others = {*papers} - {each.method_label for each in ours}
    theirs = [each for each in methods if each.label in others]
    rows = [each for each in methods if each in ours or each in theirs] if len(theirs) <= _MOST_NAMED else ours + theirs
    variants = Counter(each.method_label for each in rows)
    names = [each.label if is_named(each) or variants[each.method_label] > 1 else each.method_label for each in rows]
    return {name + TWO_STAGE * each.make_method().two_stage: each for name, each in zip(names, rows, strict=True)}


def _with_notes(frame: Frame, figure: go.Figure, shown: Sequence[Selection[PlanSettings]]) -> go.Figure:
    """A panel says whose runs it shows, and a bar whether it makes no difference. Any other note stands below."""
    variants = [each for selection in shown for each in selection.variants if not makes_no_difference(each)]
    notes = list(dict.fromkeys(filter(None, [off_defaults(shown[0].variants), *(each.note for each in variants)])))
    return frame.stamp(figure, "", notes) if notes else figure


def _beside(
    choice: PlanChoice, selection: Selection[PlanSettings], methods: Sequence[PlanSettings]
) -> list[Selection[PlanSettings]]:
    """At most one other answerer's results, on the same tasks and terms: by choice a model's, with the most methods."""
    own = [each.settings for each in selection.variants]
    labels, run = {each.label for each in own}, {each.method_label for each in own}
    methods = [each for each in methods if each.label in labels or each.method_label not in run]  # no other options
    found = [
        select(other, variants)
        for other in choice.others
        if not other.is_imported and other.who != choice.results.who and other.terms == choice.results.terms
        if (variants := on_tasks_of(selection, compared(other, methods, choice.beam)))
    ]
    return sorted(found, key=lambda each: (each.results.is_rule_based, -len(each.variants)))[:1]


def _panel(selection: Selection[PlanSettings], rows: Rows, value: Value, cells: Cells) -> Panel:
    results, bars = selection.results, []
    by_label = {each.settings.label: each for each in selection.variants}
    run = {each.settings.label for each in results.variants}
    suffix = f" · {results.who}" if cells else ""  # the first panel's cells need no more than their names
    for name, method in rows.items():
        if variant := by_label.get(method.label):
            text, estimate = value(variant)
            cell = cells.add(variant.name + suffix, variant, results.who)
            settings = variant.name.removeprefix(method.label).removesuffix(TWO_STAGE).strip(", ()")
            bars.append(Bar(name, text + ": no difference" * makes_no_difference(variant), estimate, cell, settings))
        elif method.label in run:
            bars.append(Bar(name, "not run on these tasks"))
        elif any(each.settings.method_label == method.method_label for each in results.variants):
            bars.append(Bar(name, "run with other options"))
        else:
            bars.append(Bar(name, _NEEDS_A_MODEL if why_a_model_is_needed(results, method) else "not run"))
    panel = Panel(whose(results), ", ".join([*results.terms, results.tasks]), bars)
    absent = [each for each in bars if each.cell is None]
    if len(absent) <= _MOST_NAMED:
        return panel
    rest = f"No such runs of the other {len(absent)}"
    if all(each.text == _NEEDS_A_MODEL for each in absent):
        rest = f"The other {len(absent)} need a model"
    return replace(panel, bars=[each for each in bars if each not in absent], rest=rest)


def _about(rows: Rows) -> dict[str, str]:
    """A few words on each row's method or ablation."""
    methods = {name: each.make_method() for name, each in rows.items()}
    return {name: each.ablations.get(rows[name].without or "", each.about) for name, each in methods.items()}


def _paper_success(model: str, table: int, percents: Mapping[str, float], rows: Rows) -> Panel:
    first = {method.method_label: name for name, method in reversed(list(rows.items()))}
    own = {name: percents.get(method.method_label) for name, method in rows.items() if name in first.values()}
    bars = [
        Bar(name, f"not in Table {table}") if percent is None else _published(name, f"{percent:g}%", percent / 100)
        for name, percent in own.items()
    ]
    return Panel(f"The paper's: {model}", f"Table {table}, on its own tasks", bars, published=True)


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

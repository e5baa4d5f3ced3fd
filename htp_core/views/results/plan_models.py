"""Models against each other on the same tasks. Imported plans and the public counts have only these views."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

from htp_core.analysis import model_findings as findings
from htp_core.analysis import tables
from htp_core.analysis.failures.groups import Group, by_kind
from htp_core.analysis.failures.tables import groups_table
from htp_core.analysis.methods import PlanVariant
from htp_core.analysis.models import ModelSet, in_twin_domain, leniency_in
from htp_core.analysis.selection import Selection
from htp_core.analysis.statistics import Estimate, mean
from htp_core.methods.settings import PlanSettings
from htp_core.phrases import by_ease, counted
from htp_core.views.charts.plan_bars import Bar, Panel, bar_panels
from htp_core.views.charts.plan_lines import FEW_LINES, Point, success_alone
from htp_core.views.charts.plan_overview import Faults, Trend, overview_chart
from htp_core.views.results.plan_choice import Cells, PlanChoice, PlanView
from htp_core.views.results.plan_trends import size_title, size_unit
from htp_core.views.results.view import Part, domain_title, stamped

_WHISKERS = "Whiskers are 95% intervals."
_MOST_KINDS = 4


@lru_cache(maxsize=16)
def overview(choice: PlanChoice) -> PlanView:
    """A whole class opens on this view at once, so it is kept and shared: do not change it."""
    models, cells = choice.of_one_method(), Cells()
    selection = models.select(choice.only_common)
    names, headline = [each.name for each in selection.variants], findings.on_success(models, selection.variants)
    twin = in_twin_domain(models, choice.twins)
    beside = twin.select(choice.only_common) if twin else None
    names = list(dict.fromkeys([*names, *(each.name for each in beside.variants)])) if beside else names
    scores, parts = [_scores(selection, names, cells)], [Part(selection, findings.success_table(selection))]
    if twin and beside and beside.variants:
        scores.append(_scores(beside, names, cells, f" · {domain_title(twin)}"))
        parts.append(Part(beside, findings.success_table(beside)))
        headline += f" {findings.on_twin(twin, beside.variants, selection.variants)}"

    of = f"{domain_title(models)}: " * (len(scores) > 1)
    trend = _trend(selection, cells, f"{of}Success by difficulty")
    groups = [each for each in by_kind(selection.variants) if each.size]
    if graded := len(trend.steps) > 1:
        parts.append(Part(selection, findings.difficulty_table(selection)))
    if groups:
        parts.append(Part(selection, groups_table("Failures by kind", [], {(): [replace(g, also=()) for g in groups]})))
    figure = overview_chart(choice.frame, scores, trend if graded else None, _faults(groups, of) if groups else None)
    caption = _WHISKERS + " A failed plan is counted under its first fault." * bool(groups)
    return PlanView(headline, stamped(choice.frame, figure, selection, of_calls=False), caption, parts, cells)


def methods(choice: PlanChoice) -> PlanView:
    results, cells = choice.models, Cells()
    selection = results.select(choice.only_common)
    named = {each.name: each for each in selection.variants}
    order = list(dict.fromkeys([*results.of_method(results.methods[0]).models, *results.models]))
    run = {each.name for each in results.variants}

    def bar(model: str, method: str) -> Bar:
        name = results.name_of(model, method)
        if variant := named.get(name):
            text = f"{variant.solved.text('.1%')}, n = {variant.n}"
            return Bar(model, text, variant.solved, cells.add(name, variant, model))
        return Bar(model, "not on these tasks" if name in run else "no replies with this method")

    panels = [Panel(method, "", [bar(model, method) for model in order]) for method in results.methods]
    figure = bar_panels(choice.frame, panels, "Success", shares=True, about={})
    return PlanView(
        findings.on_methods(results, selection.variants),
        stamped(choice.frame, figure, selection, of_calls=False),
        f"{_WHISKERS} n counts tasks.",
        [Part(selection, findings.success_table(selection))],
        cells,
    )


def difficulty(choice: PlanChoice) -> PlanView:
    models, cells = choice.of_one_method(), Cells()
    selection = models.select(choice.only_common)
    trend = _trend(selection, cells, "Success")
    figure = success_alone(choice.frame, trend.lines, trend.steps, trend.step_title)
    return PlanView(
        findings.on_difficulty(models, selection.variants),
        stamped(choice.frame, figure, selection, of_calls=False),
        f"{_sizes([cell.variant for cell in cells])} a point." + f" {_WHISKERS}" * (len(trend.lines) <= FEW_LINES),
        [Part(selection, findings.difficulty_table(selection))],
        cells,
    )


def cost(choice: PlanChoice) -> PlanView:
    models, cells, measure, prices = choice.of_one_method(), Cells(), choice.measure, choice.prices
    selection = models.select(choice.only_common)
    headline = findings.on_cost(models, selection.variants, measure, prices)
    if models.is_counted:
        return PlanView(headline)

    def value(variant: PlanVariant) -> tuple[str, Estimate | None]:
        rows = (prices.applied(variant) if prices else variant).rows
        return f"{tables.amount(models, variant, measure, prices)}, n = {variant.n}", mean(rows, measure)

    bars = [_bar(each, value, cells) for each in selection.variants]
    parts = [Part(selection, findings.cost_table(selection, prices))]
    if not any(bar.estimate for bar in bars):
        return PlanView(headline, parts=parts)
    title = f"{models.headings[measure]} a task"
    figure = bar_panels(choice.frame, [Panel(models.method, "", bars)], title, shares=False, about={})
    return PlanView(headline, stamped(choice.frame, figure, selection), f"{_WHISKERS} n counts tasks.", parts, cells)


def without_search(results: ModelSet, what: str) -> PlanView:
    return PlanView(findings.without_search(results, what))


def _bar(
    variant: PlanVariant, value: Callable[[PlanVariant], tuple[str, Estimate | None]], cells: Cells, suffix: str = ""
) -> Bar:
    return Bar(variant.name, *value(variant), cells.add(variant.name + suffix, variant, suffix))


def _scores(selection: Selection[PlanSettings], names: Sequence[str], cells: Cells, suffix: str = "") -> Panel:
    def value(variant: PlanVariant) -> tuple[str, Estimate]:
        return f"{'≤ ' * bool(leniency_in(variant))}{variant.solved.value:.1%}", variant.solved

    named = {each.name: each for each in selection.variants}
    bars = [_bar(named[name], value, cells, suffix) if name in named else Bar(name, "no runs") for name in names]
    return Panel(domain_title(selection.results), f"Success, {_sizes(selection.variants)}", bars)


def _trend(selection: Selection[PlanSettings], cells: Cells, title: str) -> Trend:
    unit = size_unit(selection.results)
    lines = {
        variant.name: {
            level.removesuffix(f" {unit}"): Point(
                part.solved, None, cells.add(f"{variant.name} · {level}", part, level)
            )
            for level, part in variant.by_difficulty().items()
        }
        for variant in selection.variants
    }
    steps = by_ease({step for line in lines.values() for step in line})
    return Trend(title, lines, steps, size_title(unit))


def _faults(groups: Sequence[Group], of: str) -> Faults:
    drawn = groups if len(groups) <= _MOST_KINDS + 1 else groups[:_MOST_KINDS]
    failed, others = sum(each.size for each in groups), groups[len(drawn) :]
    rest = f"{sum(each.size for each in others):,} more, of {len(others)} other kinds" * bool(others)
    whose = f" of {len(groups[0].among)} models" * (len(groups[0].among) > 1)
    return Faults(f"{of}Why {counted(failed, 'plan')}{whose} failed", {each.name: each.size for each in drawn}, rest)


def _sizes(variants: Sequence[PlanVariant]) -> str:
    least, *others = sorted({each.n for each in variants})
    return f"n = {least:,}" + (f" to {others[-1]:,}" if others else "")

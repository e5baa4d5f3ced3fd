"""How success changes with the size of the task, and with the width of the beam."""

from collections.abc import Mapping
from typing import Any

from htp_core.analysis import plan_findings, tables
from htp_core.analysis.measures import CALLS
from htp_core.analysis.methods import (
    PlanSet,
    PlanVariant,
    by_pruning,
    is_named,
    off_defaults,
    short_names,
    width_sweeps,
    with_options,
)
from htp_core.analysis.published.hypertree import has_figures
from htp_core.analysis.selection import select
from htp_core.domains import DOMAINS
from htp_core.methods.settings import every_variant
from htp_core.phrases import by_ease
from htp_core.views.charts.plan_lines import FEW_LINES, Point, success_lines
from htp_core.views.results.plan_choice import Cells, PlanChoice, PlanView
from htp_core.views.results.view import Part, stamped

PRUNINGS = {
    "width": "width: keep the first made",
    "probability": "probability: keep the most confident",
    "llm": "llm: keep those that the answerer rates best",
}


def difficulty(choice: PlanChoice) -> PlanView:
    results, unit = choice.results, size_unit(choice.results)
    selection, cells = choice.select(with_options(results, every_variant())), Cells()
    if not (variants := selection.variants):
        return PlanView(plan_findings.NO_METHOD)

    names = short_names(variants)

    def step(level: str) -> str:
        return level.removesuffix(f" {unit}") if unit else level

    lines = {
        names[variant]: {
            step(level): _point(part, cells.add(f"{variant.name} · {level}", part, level))
            for level, part in variant.by_difficulty().items()
        }
        for variant in variants
    }
    steps = by_ease({step for line in lines.values() for step in line})
    figure = success_lines(choice.frame, lines, steps, size_title(unit), _calls_title(results))
    return PlanView(
        plan_findings.on_difficulty(results, variants[0]),
        stamped(choice.frame, figure, selection, more=[off_defaults(variants)]),
        _caption(results, cells, 4, len(lines)),
        [Part(selection, tables.difficulty_table(results, variants))],
        cells,
    )


def pruning(choice: PlanChoice) -> PlanView:
    results, cells = choice.results, Cells()
    selection = select(results, width_sweeps(results).get(choice.reach, []), choice.only_common)
    headline, sweep = plan_findings.on_pruning(results, selection.variants), by_pruning(selection.variants)
    if not sweep:
        return PlanView(headline)
    lines = {
        _line_name(results, name, sweep[name]): {
            str(width): _point(variant, cells.add(variant.name, variant, str(width)))
            for width, variant in sweep[name].items()
        }
        for name in dict.fromkeys([*PRUNINGS, *sweep])
        if name in sweep
    }
    steps = sorted({step for line in lines.values() for step in line}, key=int)
    figure = success_lines(choice.frame, lines, steps, "Width: hyperchains kept", _calls_title(results))
    return PlanView(
        headline,
        stamped(choice.frame, figure, selection),
        _caption(results, cells, 5, len(lines)),
        [Part(selection, tables.pruning_table(results, selection.variants, choice.reach))],
        cells,
    )


def _line_name(results: PlanSet, name: str, line: Mapping[Any, PlanVariant]) -> str:
    is_beyond = has_figures(results.domain) and not any(is_named(each.settings) for each in line.values())
    return PRUNINGS.get(name, name + ": beyond the paper" * is_beyond)


def size_unit(results: PlanSet) -> str:
    domain = DOMAINS.get(results.domain)
    return domain.benchmark.size_unit if domain and domain.benchmark else ""


def size_title(unit: str) -> str:
    return f"{unit.capitalize()} in the task" if unit else "Difficulty"


def _point(variant: PlanVariant, cell: int) -> Point:
    return Point(variant.solved, variant.estimate(CALLS), cell)


def _calls_title(results: PlanSet) -> str:
    return f"{results.headings[CALLS]} a task"


def _caption(results: PlanSet, cells: Cells, figure: int, lines: int) -> str:
    counts = sorted({cell.variant.n for cell in cells})
    n = counts[0] if len(counts) == 1 else f"{counts[0]} to {counts[-1]}"
    intervals = "with 95% intervals" + " in the table" * (lines > FEW_LINES)
    theirs = f" The paper's Figure {figure} prints no numbers to set beside these."
    return f"n = {n} a point, {intervals}." + theirs * has_figures(results.domain)

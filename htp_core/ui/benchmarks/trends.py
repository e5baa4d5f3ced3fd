"""How success changes with the size of the task, and with the width of the beam."""

from collections.abc import Sequence

import streamlit as st
from natsort import natsorted

from htp_core.analysis import findings, tables
from htp_core.analysis.measures import CALLS
from htp_core.analysis.methods import PlanSet, PlanVariant, compared, width_sweeps, with_options
from htp_core.experiments.grid import benchmark_of
from htp_core.methods.settings import every_variant
from htp_core.ui.benchmarks.analysis import Analysis, Cells, pick_beam, plan_command
from htp_core.views.charts.plan_lines import Point, success_lines

_PRUNINGS = {
    "width": "width: keep the first made",
    "probability": "probability: keep the most confident",
    "llm": "llm: keep those that the answerer rates best",
}


def difficulty(results: PlanSet, others: Sequence[PlanSet]) -> Analysis:
    methods = with_options(results, every_variant())
    variants, cells = compared(results, methods, pick_beam(results, methods)), Cells()
    benchmark = benchmark_of(results.domain)

    def step(level: str) -> str:
        return level.removesuffix(f" {benchmark.size_unit}")

    lines = {
        variant.name: {
            step(level): _point(part, cells.add(f"{variant.name} · {level}", part, level))
            for level, part in variant.by_difficulty().items()
        }
        for variant in variants
    }
    steps = natsorted({step for line in lines.values() for step in line})
    sizes = benchmark.sizes[0], benchmark.sizes[len(benchmark.sizes) // 2], benchmark.sizes[-1]
    return Analysis(
        findings.on_difficulty(results, variants[0]),
        success_lines(lines, steps, f"{benchmark.size_unit.capitalize()} in the task", _calls_title(results)),
        _caption(results, cells, 4),
        cells,
        [tables.difficulty_table(results, variants)],
        "\n".join(plan_command(results.domain, method=["htp", "cot"], size=[size]) for size in sizes),
    )


def pruning(results: PlanSet, others: Sequence[PlanSet]) -> Analysis:
    sweeps = width_sweeps(results)
    reach = st.selectbox("One expansion makes up to", sweeps) or ""
    sweep, cells = sweeps.get(reach, {}), Cells()
    lines = {
        title: {
            str(width): _point(variant, cells.add(variant.name, variant, str(width)))
            for width, variant in sweep[name].items()
        }
        for name, title in _PRUNINGS.items()
        if name in sweep
    }
    steps = sorted({step for line in lines.values() for step in line}, key=int)
    return Analysis(
        findings.on_pruning(results, sweep),
        success_lines(lines, steps, "Width: hyperchains kept", _calls_title(results)),
        _caption(results, cells, 5),
        cells,
        [tables.pruning_table(results, sweep, reach)] if sweep else [],
        plan_command(results.domain, pruning=list(_PRUNINGS), width=[1, 2, 4]),
    )


def _point(variant: PlanVariant, cell: int) -> Point:
    return Point(variant.solved, variant.calls, cell)


def _calls_title(results: PlanSet) -> str:
    return f"{results.headings[CALLS]} a task"


def _caption(results: PlanSet, cells: Cells, figure: int) -> str:
    counts = sorted({cell.variant.n for cell in cells}) or [0]
    n = counts[0] if len(counts) == 1 else f"{counts[0]} to {counts[-1]}"
    return (
        f"Answered by: {results.who}, on {results.tasks}; n = {n} a point, with 95% intervals. "
        f"The paper's Figure {figure} prints no numbers to set beside these."
    )

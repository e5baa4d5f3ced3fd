"""How success changes with the size of the task, and with the width of the beam."""

from collections.abc import Sequence

import streamlit as st

from htp_core.experiments.grid import benchmark_of
from htp_core.experiments.plans import tables, takeaways
from htp_core.experiments.plans.measures import CALLS, spent
from htp_core.experiments.plans.sets import VARIANTS, Group, PlanSet, natural_order
from htp_core.ui.benchmarks.analysis import Analysis, Cells, pick_beam, plan_command
from htp_core.views.charts.plan_lines import Point, success_lines

_PRUNINGS = {
    "width": "width: keep the first made",
    "probability": "probability: keep the most confident",
    "llm": "llm: keep those that the answerer rates best",
}


def difficulty(results: PlanSet, others: Sequence[PlanSet]) -> Analysis:
    groups, cells = results.compared(VARIANTS, pick_beam(results, VARIANTS)), Cells()
    benchmark = benchmark_of(results.domain)

    def step(level: str) -> str:
        return level.removesuffix(f" {benchmark.size_unit}")

    lines = {
        group.name: {
            step(level): _point(part, cells.add(f"{group.name} · {level}", part, level))
            for level, part in group.by_difficulty().items()
        }
        for group in groups
    }
    steps = sorted({step for line in lines.values() for step in line}, key=natural_order)
    sizes = benchmark.sizes[0], benchmark.sizes[len(benchmark.sizes) // 2], benchmark.sizes[-1]
    return Analysis(
        takeaways.on_difficulty(results, groups[0]),
        success_lines(lines, steps, f"{benchmark.size_unit.capitalize()} in the task", _calls_title(results)),
        _caption(results, cells, 4),
        cells,
        [tables.difficulty_table(results, groups)],
        "\n".join(plan_command(results.domain, method=["htp", "cot"], size=[size]) for size in sizes),
    )


def pruning(results: PlanSet, others: Sequence[PlanSet]) -> Analysis:
    reach = st.selectbox("One expansion makes up to", results.sweeps) or ""
    sweep, cells = results.sweeps.get(reach, {}), Cells()
    lines = {
        title: {
            str(width): _point(group, cells.add(group.name, group, str(width))) for width, group in sweep[name].items()
        }
        for name, title in _PRUNINGS.items()
        if name in sweep
    }
    steps = sorted({step for line in lines.values() for step in line}, key=int)
    return Analysis(
        takeaways.on_pruning(results, sweep),
        success_lines(lines, steps, "Width: hyperchains kept", _calls_title(results)),
        _caption(results, cells, 5),
        cells,
        [tables.pruning_table(results, sweep, reach)] if sweep else [],
        plan_command(results.domain, pruning=list(_PRUNINGS), width=[1, 2, 4]),
    )


def _point(group: Group, cell: int) -> Point:
    return Point(group.success, spent(group, CALLS), cell)


def _calls_title(results: PlanSet) -> str:
    return f"{results.calls.capitalize()} a task"


def _caption(results: PlanSet, cells: Cells, figure: int) -> str:
    counts = sorted({cell.group.success.n for cell in cells}) or [0]
    n = counts[0] if len(counts) == 1 else f"{counts[0]} to {counts[-1]}"
    return (
        f"Answered by: {results.who}, on {results.tasks}; n = {n} a point, with 95% intervals. "
        f"The paper's Figure {figure} prints no numbers to set beside these."
    )

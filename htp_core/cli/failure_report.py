"""`htp report --failures`: the groups of failed runs, with a run to open for each."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from htp_core.analysis.failures import tables
from htp_core.analysis.failures.groups import Group, by_kind, by_stage, count, failed_runs, has_difficulties, has_stages
from htp_core.analysis.report import Section
from htp_core.analysis.selection import Selection, select
from htp_core.analysis.sets import left_out, result_sets
from htp_core.analysis.variants import import_notes
from htp_core.errors import InputError
from htp_core.phrases import shortened
from htp_core.runs import KINDS, Row, load_run
from htp_core.views.failure_steps import failure_step

COLUMNS = ("failure_step", "group_failures", "group_runs")
"""What `--failures` adds to a run's row."""


def sections(frame: pd.DataFrame) -> Iterator[Section]:
    for selection in _selections(frame):
        yield from (
            each if isinstance(each, str) else each.of(selection.results).footnoted() for each in _of_one_set(selection)
        )
    yield from remarks(frame)


def remarks(frame: pd.DataFrame) -> list[str]:
    """On the runs that count neither as failed nor as solved."""
    return list(filter(None, (left_out(frame, kind) for kind in KINDS)))


def failed_cells(frame: pd.DataFrame) -> dict[int, Row]:
    """By its place in `frame`, the `COLUMNS` of each failed run. Its group has its kind, method and difficulty."""
    cells: dict[int, Row] = {}
    for selection in _selections(frame):
        for part in (part for each in selection.variants for part in each.by_difficulty().values()):
            for group in by_kind([part]):
                for at, path in (pair for each in group.failed for pair in each.rows["path"].items()):
                    figures = _step(path)[0], group.size, count(group.among)
                    cells[int(str(at))] = dict(zip(COLUMNS, figures, strict=True))
    return dict(sorted(cells.items()))


def _selections(frame: pd.DataFrame) -> Iterator[Selection[Any]]:
    for results in (results for kind in KINDS for results in result_sets(frame, kind)):
        yield select(results, results.variants, only_common=False)


def _of_one_set(selection: Selection[Any]) -> Iterator[Section]:
    results, variants = selection.results, selection.variants
    yield f"{results.title}\n{tables.on_kinds(results, variants)}"
    if not failed_runs(variants):
        return
    method, kinds = tables.method_heading(results), {(each.name,): by_kind([each]) for each in variants}
    remark = " ".join(filter(None, [selection.remark, *import_notes(results.rows, of_calls=False)]))
    yield tables.groups_table(f"By {method.lower()} and kind", [method], kinds).remarking(remark)
    if has_difficulties(variants):
        levels = {
            (each.name, level): [replace(group, also=()) for group in by_kind([part]) if group.size]
            for each in variants
            for level, part in each.by_difficulty().items()
        }
        yield tables.groups_table("By difficulty", [method, "Difficulty"], levels)
    if has_stages(variants):
        stages = {(each.name,): by_stage([each]) for each in variants}
        yield tables.groups_table(tables.stage_title(results), [method], stages, "Stage")
    examples = [_example(name, group) for (name,), groups in kinds.items() for group in groups if group.size]
    yield "\n".join(["A run of each kind, with the step of the player at which it went wrong", *examples])


def _example(method: str, group: Group) -> str:
    path = group.failed[0].rows["path"].iloc[0]
    step, caption = _step(path)
    shown = "" if step is None else f", step {step}\n     {shortened(caption, 160)}"
    return f" {method} · {group.name}\n     {path}{shown}"


def _step(path: str) -> tuple[int | None, str]:
    with suppress(InputError):  # its events contradict each other, so the player cannot show it
        return failure_step(load_run(Path(path)))
    return None, ""

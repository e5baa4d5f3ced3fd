"""Variants against each other, on the tasks that they share."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import pandas as pd

from htp_core.analysis.measures import CALLS, FAILED
from htp_core.analysis.statistics import Difference, differences, equal, paired_difference
from htp_core.analysis.variants import S, Variant

T = TypeVar("T")

Sweeps = dict[str, dict[float, Variant[S]]]
"""Lines of variants that differ in one setting alone: by a name for each line, then by the setting's rising value."""


def gap(first: Variant[Any], second: Variant[Any], column: str) -> Difference | None:
    """The first minus the second. None if they share no task, or if either lacks the figure."""
    known = first.estimate(column) and second.estimate(column)
    return paired_difference(first.rows, second.rows, column) if known else None


def gaps_by_task(first: Variant[Any], second: Variant[Any]) -> pd.DataFrame:
    """The first's calls and failures minus the second's, by `task_key`, with the widest gaps on top."""
    gaps = pd.DataFrame({column: differences(first.rows, second.rows, column) for column in (CALLS, FAILED)})
    return gaps.loc[gaps.abs().sum(axis="columns").sort_values(ascending=False, kind="stable").index]


def on_same_tasks(variants: Sequence[Variant[Any]]) -> bool:
    return len({each.tasks for each in variants}) <= 1


def least(items: Sequence[T], figure: Callable[[T], float]) -> list[T]:
    """All that tie for the lowest figure."""
    lowest = min(map(figure, items))
    return [each for each in items if equal(figure(each), lowest)]


def most(items: Sequence[T], figure: Callable[[T], float]) -> list[T]:
    return least(items, lambda each: -figure(each))


def sweeps(variants: Sequence[Variant[S]], setting: str, line_name: Callable[[S], str]) -> Sweeps[S]:
    """`line_name` names a variant's settings without this one."""
    lines: Sweeps[S] = defaultdict(dict)
    for each in sorted(variants, key=lambda each: getattr(each.settings, setting)):
        lines[line_name(each.settings)][getattr(each.settings, setting)] = each
    return dict(lines)

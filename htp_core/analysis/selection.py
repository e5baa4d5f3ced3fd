"""The runs that one view is made of. Its headline, chart, table and CSV all come from the same selection."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic

from htp_core.analysis.comparisons import on_same_tasks
from htp_core.analysis.notes import noted
from htp_core.analysis.sets import ResultSet
from htp_core.analysis.variants import S, Variant
from htp_core.phrases import counted, listed


@dataclass(frozen=True)
class Selection(Generic[S]):
    results: ResultSet[S]
    variants: list[Variant[S]]
    common: int = 0
    """If the chosen variants did not all run the same tasks, how many they have in common."""
    remark: str = ""
    """On tasks that differ, or were left out."""


def select(results: ResultSet[S], chosen: Sequence[Variant[S]], only_common: bool = True) -> Selection[S]:
    """The chosen variants with their notes: on the tasks in common, or else each on all of its own."""
    if on_same_tasks(chosen):
        return Selection(results, [noted(results, each) for each in chosen])
    noun, sharing = results.kind.task_noun, _most_that_share(chosen)
    tasks = frozenset.intersection(*(each.tasks for each in sharing)) if len(sharing) > 1 else frozenset()
    if not (tasks and only_common):
        ran = "are not known to have run" if results.is_imported else "did not all run"
        remark = f"These {ran} the same {noun}s, so their figures do not compare."
        return Selection(results, [noted(results, each) for each in chosen], len(tasks), remark)
    apart = [each for each in chosen if each not in sharing]
    remark = f"This counts only the {counted(len(tasks), noun)} in common."
    if apart:
        remark += f" Left out, for having run other {noun}s: {listed([_told_from(sharing, each) for each in apart])}."
    return Selection(results, [noted(results, each.on(tasks)) for each in sharing], len(tasks), remark)


def on_tasks_of(selection: Selection[S], others: Sequence[Variant[S]]) -> list[Variant[S]]:
    """Those of some other variants that can stand beside a selection: they ran all its tasks, and keep only those."""
    if not (selection.variants and on_same_tasks(selection.variants)):
        return []
    tasks = selection.variants[0].tasks
    return [each.on(tasks) for each in others if tasks <= each.tasks]


def _told_from(shown: Sequence[Variant[S]], variant: Variant[S]) -> str:
    """Its name. A chart calls a method with other options by the bare name too."""
    own = variant.settings
    is_alike = any(each.settings.chosen_options and each.settings.method_name == own.method_name for each in shown)
    return variant.name + " at its defaults" * (is_alike and not own.chosen_options)


def _most_that_share(variants: Sequence[Variant[S]]) -> list[Variant[S]]:
    """The largest group with a task in common: by choice one with the first variant, and then with the most tasks."""
    tasks = frozenset().union(*(each.tasks for each in variants))
    groups = Counter(tuple(task in each.tasks for each in variants) for task in tasks)
    best = max(groups, key=lambda group: (sum(group), group[0], groups[group], group))
    return [each for each, is_in in zip(variants, best, strict=True) if is_in]

"""A named variant beside the runs that differ from it only in their name or their split, task by task."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from natsort import natsorted

from htp_core.analysis.comparisons import gap
from htp_core.analysis.measures import CALLS, SOLVED
from htp_core.analysis.sets import ResultSet
from htp_core.analysis.statistics import differences
from htp_core.analysis.tables import INTERVALS, Cells, Table
from htp_core.analysis.variants import Variant
from htp_core.phrases import counted, listed
from htp_core.runs.settings import SHARED, Settings
from htp_core.runs.split import split_in_words

_MOST_LISTED = 200


class Pair(NamedTuple):
    variant: Variant[Any]
    base: Variant[Any]

    def flipped(self) -> dict[str, dict[str, str]]:
        """Under "gained" and "lost", as far as there are any, the tasks' names by their keys."""
        gaps = differences(self.variant.rows, self.base.rows, SOLVED)
        tasks = self.variant.rows.drop_duplicates("task_key")
        is_clear = tasks["task"].is_unique  # a seed has a task 1 of each size
        ids = tasks["task"] if is_clear else tasks["task"] + " (" + tasks["difficulty"] + ")"
        names = dict(zip(tasks["task_key"], ids, strict=True))
        return {
            change: {key: names[key] for key in natsorted(keys, key=names.get)}
            for change, keys in (("gained", gaps.index[gaps > 0]), ("lost", gaps.index[gaps < 0]))
            if len(keys)
        }


def name_of(variant: Variant[Any]) -> str:
    """What tells it from the others of its family."""
    own = variant.settings
    return ", ".join(filter(None, [own.variant, split_in_words(own.model_for)])) or "the built-in prompts"


def pairs(results: ResultSet[Any]) -> Iterator[Pair]:
    """Each variant with the one that it is measured against: that without a name, or else the first that was run."""
    alike: dict[object, list[Variant[Any]]] = {}
    for each in results.variants:
        alike.setdefault(each.settings.model_copy(update=dict.fromkeys(SHARED)), []).append(each)
    for family in alike.values():
        base, *others = sorted(family, key=_plainest_first)
        yield from (Pair(other, base) for other in others if other.tasks & base.tasks)


def _plainest_first(each: Variant[Any]) -> tuple[bool, bool, str]:
    return bool(each.settings.variant), bool(each.settings.model_for), each.rows["created"].min()


def _base_name(variant: Settings, base: Settings) -> str:
    prompts = base.variant or "the built-in prompts" * bool(variant.variant)
    split = split_in_words(base.model_for) or "one answerer" * bool(variant.model_for)
    return ", ".join(filter(None, [prompts, split]))


def flip_tables(results: ResultSet[Any]) -> Iterator[Table]:
    if not (paired := list(pairs(results))):
        return
    if len({each.settings.label for each, _ in paired}) == len(paired):
        paired = [Pair(replace(each, name=each.settings.label), base) for each, base in paired]
    about = f"{results.who}, on {results.tasks_and_terms}"
    note = f"{INTERVALS} Each row has the tasks that both ran. Differences are the variant's minus the other's."
    yield Table(f"Variants, paired by task: {about}", [_compared(results, *pair) for pair in paired], note)
    flipped = [
        {"Variant": pair.variant.name, "Change": change, "Tasks": listed([*tasks.values()], _MOST_LISTED)}
        for pair in paired
        for change, tasks in pair.flipped().items()
    ]
    if flipped:
        repeats = any(len(each.rows) > each.n for pair in paired for each in pair)
        note = "With repeats, a task flips if its share of solved runs changes." * repeats
        yield Table(f"Tasks that flipped: {about}", flipped, note)


def on_pair(results: ResultSet[Any], pair: Pair) -> str:
    variant, base = pair
    common, solved = variant.tasks & base.tasks, gap(variant, base, SOLVED)
    assert solved
    other = f"“{name_of(base)}”" if base.settings.variant or base.settings.model_for else name_of(base)
    return (
        f"With answers by {results.first['answered_by']}, “{name_of(variant)}” solves "
        f"{variant.on(common).solved.value:.0%} of {counted(len(common), 'task')}, against "
        f"{base.on(common).solved.value:.0%} with {other}: it gains {solved.higher} and loses {solved.lower}"
        f"{' (which could be chance)' * bool(solved.value and not solved.is_clear)}."
    )


def _compared(results: ResultSet[Any], variant: Variant[Any], base: Variant[Any]) -> Cells:
    common = variant.tasks & base.tasks
    solved, calls = gap(variant, base, SOLVED), gap(variant, base, CALLS)
    assert solved and calls
    return {
        "Variant": variant.name,
        "Against": _base_name(variant.settings, base.settings),
        "n": str(len(common)),
        "Success": f"{variant.on(common).solved.value:.1%} against {base.on(common).solved.value:.1%}",
        "Difference, points": solved.text("+.1%").replace("%", ""),
        "Gained": str(solved.higher),
        "Lost": str(solved.lower),
        results.headings[CALLS]: calls.text("+.1f"),
    }

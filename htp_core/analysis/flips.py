"""A named variant beside the runs that differ from it only in their name, task by task."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from natsort import natsorted

from htp_core.analysis.comparisons import gap
from htp_core.analysis.measures import CALLS, SOLVED
from htp_core.analysis.sets import ResultSet
from htp_core.analysis.statistics import differences
from htp_core.analysis.tables import INTERVALS, Cells, Table
from htp_core.analysis.variants import Variant
from htp_core.phrases import listed

_MOST_LISTED = 200


def pairs(results: ResultSet[Any]) -> Iterator[tuple[Variant[Any], Variant[Any]]]:
    """Each variant with the one that it is measured against: that without a name, or else the first that was run."""
    alike: dict[object, list[Variant[Any]]] = {}
    for each in results.variants:
        alike.setdefault(each.settings.model_copy(update={"variant": None}), []).append(each)
    for family in alike.values():
        base, *others = sorted(family, key=lambda each: (bool(each.settings.variant), each.rows["created"].min()))
        yield from ((other, base) for other in others if other.tasks & base.tasks)


def flip_tables(results: ResultSet[Any]) -> Iterator[Table]:
    if not (paired := list(pairs(results))):
        return
    if len({each.settings.label for each, _ in paired}) == len(paired):
        paired = [(replace(each, name=each.settings.label), base) for each, base in paired]
    about = f"{results.who}, on {results.tasks_and_terms}"
    note = f"{INTERVALS} Each row has the tasks that both ran. Differences are the variant's minus the other's."
    yield Table(f"Variants, paired by task: {about}", [_compared(results, *pair) for pair in paired], note)
    if flipped := [row for pair in paired for row in _flipped(*pair)]:
        repeats = any(len(each.rows) > each.n for pair in paired for each in pair)
        note = "With repeats, a task flips if its share of solved runs changes." * repeats
        yield Table(f"Tasks that flipped: {about}", flipped, note)


def _compared(results: ResultSet[Any], variant: Variant[Any], base: Variant[Any]) -> Cells:
    common = variant.tasks & base.tasks
    solved, calls = gap(variant, base, SOLVED), gap(variant, base, CALLS)
    assert solved and calls
    return {
        "Variant": variant.name,
        "Against": base.settings.variant or "the built-in prompts",
        "n": str(len(common)),
        "Success": f"{variant.on(common).solved.value:.1%} against {base.on(common).solved.value:.1%}",
        "Difference": solved.text("+.1%"),
        "Gained": str(solved.higher),
        "Lost": str(solved.lower),
        results.headings[CALLS]: calls.text("+.1f"),
    }


def _flipped(variant: Variant[Any], base: Variant[Any]) -> Iterator[Cells]:
    gaps, tasks = differences(variant.rows, base.rows, SOLVED), variant.rows.drop_duplicates("task_key")
    is_clear = tasks["task"].is_unique  # a seed has a task 1 of each size
    ids = tasks["task"] if is_clear else tasks["task"] + " (" + tasks["difficulty"] + ")"
    names = dict(zip(tasks["task_key"], ids, strict=True))
    for change, keys in (("gained", gaps.index[gaps > 0]), ("lost", gaps.index[gaps < 0])):
        if len(keys):
            flipped = listed(natsorted(names[key] for key in keys), _MOST_LISTED)
            yield {"Variant": variant.name, "Change": change, "Tasks": flipped}

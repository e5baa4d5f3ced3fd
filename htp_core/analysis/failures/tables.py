"""The groups of failed runs as tables and sentences. The pages and `htp report --failures` say the same."""

from collections.abc import Mapping, Sequence
from typing import Any

from htp_core.analysis.comparisons import most
from htp_core.analysis.failures.groups import NO_STAGE, Group, by_kind, by_stage, count, failed_runs
from htp_core.analysis.findings import NO_OUTCOME
from htp_core.analysis.measures import FAILED
from htp_core.analysis.sets import ResultSet
from htp_core.analysis.tables import Table
from htp_core.analysis.variants import Variant
from htp_core.phrases import counted, listed

ONE_KIND = "Each failed run is counted once, under its main kind."
_ALSO = "Also in"
_ALSO_MEANS = f"“{_ALSO}” counts the failed runs that have it beside another main kind."
_STAGE_TITLES = {"plan": "Where the search was lost", "play": "The limit that ended it"}

Parts = Mapping[Any, Sequence[Group]]
"""The groups of each part of the runs, by a tuple of the cells that name it: a method, say, and a difficulty."""


def method_heading(results: ResultSet[Any]) -> str:
    return results.variant_heading


def stage_title(results: ResultSet[Any]) -> str:
    return _STAGE_TITLES.get(results.first["kind"], "Stage")


def groups_table(title: str, keys: Sequence[str], parts: Parts, name: str = "Kind of failure") -> Table:
    """A row for each group. `keys` are the headings of the cells that name a part, and `name` that of a group's."""
    groups = [(names, group) for names, own in parts.items() for group in own]
    has_further = any(group.also for _, group in groups)
    rows = [
        dict(zip(keys, names, strict=True))
        | {name: group.name, "Failed": str(group.size), "Of runs": str(count(group.among))}
        | {"Share of runs": f"{group.size / count(group.among):.1%}"}
        | ({_ALSO: str(count(group.also))} if has_further else {})
        for names, group in groups
    ]
    notes = [next((each.note for each in group.failed if each.note), "") for _, group in groups]
    return Table(title, rows, f"{ONE_KIND} {_ALSO_MEANS}" if has_further else "", notes)


def on_kinds(results: ResultSet[Any], variants: Sequence[Variant[Any]]) -> str:
    runs, groups = counted(count(variants), results.kind.noun), [each for each in by_kind(variants) if each.size]
    if not results.has_outcomes:
        return NO_OUTCOME
    if not groups:
        attempts = sum(int(each.rows[FAILED].sum()) for each in variants if each.has(FAILED))
        got_over = f" Solved ones had {counted(attempts, 'failed attempt')} on the way." * bool(attempts)
        return f"Nothing failed in {runs}.{got_over}"
    return f"{count(failed_runs(variants)):,} of {runs} failed{_of(variants)}. {_commonest(groups, 'kind')}"


def on_stages(results: ResultSet[Any], variants: Sequence[Variant[Any]]) -> str:
    groups = by_stage(variants)
    known = [each for each in groups if each.name not in NO_STAGE.values()]
    told = listed([f"“{each.name}” in {each.size:,}" for each in known], most=len(known))
    failures = counted(count(failed_runs(variants)), "failure")
    return f"{stage_title(results)}, of {failures}: {told}."


def on_difficulties(variant: Variant[Any]) -> str:
    (easy, first), *others = variant.by_difficulty().items()
    if not others:
        return f"{variant.name} fails {_failing(first)}, all of one difficulty: {easy}."
    levels = {easy: first, **dict(others)}
    worst = most(list(levels), lambda level: count(failed_runs([levels[level]])) / len(levels[level].rows))
    if not failed_runs([variant]):
        return f"{variant.name} fails at no difficulty."
    if len(worst) == len(levels):
        return f"{variant.name} fails {_failing(variant)}, as often at every difficulty."
    where = listed([f"{level} ({_failing(levels[level])})" for level in worst], most=3)
    return f"{variant.name} fails {_failing(variant)}, and most often at {where}."


def _failing(variant: Variant[Any]) -> str:
    return f"{count(failed_runs([variant])):,} of {counted(len(variant.rows), 'run')}"


def _of(variants: Sequence[Variant[Any]]) -> str:
    """It names the few that all the failures belong to, so that they are not put down to the others."""
    failing = failed_runs(variants)
    return f", all of them by {listed([e.name for e in failing])}" if len(failing) <= min(2, len(variants) - 1) else ""


def _commonest(groups: Sequence[Group], noun: str) -> str:
    tied = most(groups, lambda each: each.size)
    names = listed([f"“{each.name}”" for each in tied], most=3)
    if len(groups) == 1:
        return f"The only {noun} is {names}."
    if len(tied) > 1:
        return f"{names} tie as the commonest {noun}, with {tied[0].size:,} each."
    return f"The commonest {noun} is {names}, with {tied[0].size:,}."

"""Why the runs of a selection failed, for plans and episodes alike."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from htp_core.analysis.failures import tables
from htp_core.analysis.failures.groups import Group, by_kind, by_stage, count, failed_runs, has_difficulties, has_stages
from htp_core.analysis.selection import Selection
from htp_core.analysis.tables import Table
from htp_core.analysis.variants import Variant
from htp_core.phrases import counted
from htp_core.views.charts.failure_bars import FURTHER, Segment, failure_bars
from htp_core.views.charts.frame import Frame
from htp_core.views.results.view import Part, View, stamped

KIND, METHOD, DIFFICULTY, STAGE = "kind", "method", "difficulty", "stage"
_MAIN = "As the main kind"
_MAIN_KINDS = {"plan": " For a plan, that is the first precondition, goal or constraint that it does not meet."}
_STAGE_NAMES = {"plan": "Search", "play": "Limit"}

Runs = Sequence[Variant[Any]]


@dataclass(frozen=True)
class FailureView(View):
    groups: Mapping[str, Runs] = field(default_factory=dict)
    """The failed runs behind each part of a bar, by its title."""
    chosen: str = ""


@dataclass(frozen=True)
class _Bars:
    totals: list[tuple[str, str]]
    series: list[str]
    segments: list[Segment]
    groups: dict[str, Runs]
    in_shares: bool


def groupings(selection: Selection[Any]) -> dict[str, str]:
    """The ways to group that these runs allow, with their names. The first shows the most."""
    results, variants = selection.results, selection.variants
    several = len(failed_runs(variants)) > 1
    offered = {
        KIND: "Kind",
        METHOD: tables.method_heading(results) * (len(variants) > 1),
        DIFFICULTY: "Difficulty" * has_difficulties(variants),
        STAGE: _STAGE_NAMES.get(results.first["kind"], "Stage") * has_stages(variants),
    }
    return {way: offered[way] for way in dict.fromkeys([METHOD if several else KIND, *offered]) if offered[way]}


def failures_view(selection: Selection[Any], by: str, frame: Frame, method: str = "", group: str = "") -> FailureView:
    """Difficulties are those of the variant named `method`. Unless `group` names one, the largest is chosen."""
    results, variants = selection.results, selection.variants
    headline, heading = tables.on_kinds(results, variants), tables.method_heading(results)
    if not failed_runs(variants):
        return FailureView(headline)
    caption = tables.ONE_KIND + _MAIN_KINDS.get(results.first["kind"], "")
    if by == KIND:
        groups = by_kind(variants)
        bars, table = _by_kind(groups), tables.groups_table("Failures by kind", [], {(): groups})
        caption += f" The bars add up the runs of {len(variants)} {_plural(heading)}." * (len(variants) > 1)
    elif by == DIFFICULTY:
        variant = next((each for each in variants if each.name == method), most_failing(variants))
        selection, headline = replace(selection, variants=[variant]), tables.on_difficulties(variant)
        levels = variant.by_difficulty()
        parts = {level: by_kind([part]) for level, part in levels.items()}
        bars = _stacked(levels, parts, by_kind([variant]))
        table = _table("Failures by difficulty", [heading, "Difficulty"], parts, variant.name)
    else:
        split, named = by_stage if by == STAGE else by_kind, {each.name: each for each in variants}
        parts = {name: split([each]) for name, each in named.items()}
        bars = _stacked(named, parts, split(variants))
        table = _table(f"Failures by {heading.lower()}", [heading], parts)
        if by == STAGE:
            headline, caption = tables.on_stages(results, variants), "Each failed run is counted once."
            table = tables.groups_table(
                f"Failures by {heading.lower()}",
                [heading],
                {(n,): g for n, g in parts.items()},
                tables.stage_title(results),
            )
    if not bars.groups:
        return FailureView(headline)
    main = [each.title for each in bars.segments if each.series != FURTHER]
    chosen = group if group in bars.groups else max(main, key=lambda title: count(bars.groups[title]))
    x_title = "Failures, as a share of all runs" if bars.in_shares else f"Failures in {counted(count(variants), 'run')}"
    figure = failure_bars(frame, bars.totals, bars.series, bars.segments, chosen, x_title, bars.in_shares)
    figure = stamped(frame, figure, selection, of_calls=False)
    return FailureView(headline, figure, caption, [Part(selection, table)], bars.groups, chosen)


def most_failing(variants: Runs) -> Variant[Any]:
    return max(variants, key=lambda each: count(failed_runs([each])))


def _table(title: str, keys: Sequence[str], parts: Mapping[str, Sequence[Group]], *first: str) -> Table:
    return tables.groups_table(title, keys, {(*first, name): groups for name, groups in parts.items()})


def _plural(heading: str) -> str:
    return heading.lower().removesuffix("y") + ("ies" if heading.endswith("y") else "s")


def _by_kind(groups: Sequence[Group]) -> _Bars:
    """A bar for each kind. It goes on, in another look, with the runs that have it as a further kind."""
    segments, behind = [], {}
    for row, group in enumerate(groups):
        for series, title, runs in ((_MAIN, group.name, group.failed), (FURTHER, f"Also: {group.name}", group.also)):
            if runs:
                segments.append(Segment(row, series, count(runs), title, counted(count(runs), "run")))
                behind[title] = runs
    totals = [(each.name, f"{each.size:,}" + f" (+{count(each.also):,})" * bool(each.also)) for each in groups]
    return _Bars(totals, [_MAIN, *[FURTHER] * any(each.also for each in groups)], segments, behind, False)


def _stacked(rows: Mapping[str, Variant[Any]], parts: Mapping[str, Sequence[Group]], overall: Sequence[Group]) -> _Bars:
    """A bar for each part of the runs, divided among the groups."""
    segments, behind = [], {}
    for row, (name, groups) in enumerate(parts.items()):
        for group in (each for each in groups if each.size):
            title, share = f"{name} · {group.name}", group.size / count(group.among)
            segments.append(Segment(row, group.name, share, title, f"{group.share_text} runs"))
            behind[title] = group.failed
    totals = [(name, f"{count(failed_runs([each])):,} of {len(each.rows):,}") for name, each in rows.items()]
    return _Bars(totals, [each.name for each in overall if each.size], segments, behind, True)

"""Strategies against each other: the Pareto front, pairs on the same problems, path lengths and dials."""

from collections import defaultdict
from collections.abc import Sequence

import pandas as pd

from htp_core.experiments.episodes.variants import CALLS, FAILED, Variant, name_of
from htp_core.experiments.intervals import Difference, differences, paired_difference
from htp_core.runs.events.episodes import PlaySettings

LONG_PATH = 5
"""Paths of this many moves and more are few, and make one group."""


def pareto_front(variants: Sequence[Variant]) -> list[Variant]:
    """Those that no other beats on calls or on failures without losing on the other, from the fewest calls up.

    The baselines take no part: they make no calls only because they have no model.
    """
    paid = {each: (round(each.calls.value, 9), round(each.failed.value, 9)) for each in variants if each.asks}
    front = [
        each
        for each, own in paid.items()
        if not any(other != own and other[0] <= own[0] and other[1] <= own[1] for other in paid.values())
    ]
    return sorted(front, key=paid.__getitem__)


def rivals(variants: Sequence[Variant]) -> tuple[Variant, Variant] | None:
    """The pair to compare first: aggressive, with priors if it had them, against conservative."""
    for method in ("planner", "formalizer"):
        bold = [each for each in variants if each.settings.strategy == f"aggressive-{method}"]
        careful = [each for each in variants if each.settings.strategy == f"conservative-{method}"]
        if bold and careful:
            return max(bold, key=lambda each: each.has_priors), careful[0]
    by_calls = sorted(variants, key=lambda each: each.calls.value)
    return (by_calls[0], by_calls[-1]) if len(by_calls) > 1 else None


def gap(first: Variant, second: Variant, column: str) -> Difference | None:
    """None if they share no problem, or if either lacks the figure."""
    known = first.estimate(column) and second.estimate(column)
    return paired_difference(first.rows, second.rows, column) if known else None


def gaps_by_problem(first: Variant, second: Variant) -> pd.DataFrame:
    """The first's calls and failures minus the second's, by `task_key`, with the widest gaps on top."""
    gaps = pd.DataFrame({column: differences(first.rows, second.rows, column) for column in (CALLS, FAILED)})
    return gaps.loc[gaps.abs().sum(axis="columns").sort_values(ascending=False, kind="stable").index]


def by_path_length(variant: Variant) -> dict[int, Variant]:
    lengths = variant.rows["path_length"].clip(upper=LONG_PATH)
    return {int(length): variant.only(lengths == length) for length in sorted(set(lengths))}


def path_name(length: int) -> str:
    return f"{length}{'+' * (length == LONG_PATH)} move{'s' * (length != 1)}"


def sweeps(variants: Sequence[Variant], dial: str) -> dict[str, dict[float, Variant]]:
    """The variants that differ in this dial alone, by a name for them all and then by the dial's value."""
    usual = {dial: PlaySettings.model_fields[dial].default}
    families: defaultdict[str, dict[float, Variant]] = defaultdict(dict)
    for each in sorted(variants, key=lambda each: getattr(each.settings, dial)):
        name = name_of(each.settings.model_copy(update=usual))
        name = name.replace(f" {usual[dial]} ", " ") if dial == "threshold" else name
        families[name][getattr(each.settings, dial)] = each
    return {name: family for name, family in families.items() if len(family) > 1}

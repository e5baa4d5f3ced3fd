"""Failed runs in groups: by kind, and within a method or a difficulty."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from htp_core.analysis.failures.failure import ALSO, KIND, SEPARATOR, STAGE
from htp_core.analysis.variants import Variant

UNCLASSED = "Kind not recorded"
NO_STAGE = {"plan": "No search", "play": "No known limit"}
"""By kind of run, what stands for an empty `STAGE`."""


@dataclass(frozen=True, eq=False)
class Group:
    """The failed runs that have one kind, or one stage, among some runs."""

    name: str
    among: Sequence[Variant[Any]]
    """All the runs that were looked at, solved ones included."""
    failed: Sequence[Variant[Any]]
    """Its own runs, by variant. A kind that is never the main one has none."""
    also: Sequence[Variant[Any]] = ()
    """The failed runs that have it as a further kind, and so are counted in another group."""

    @property
    def size(self) -> int:
        return count(self.failed)

    @property
    def share_text(self) -> str:
        return f"{self.size:,} of {count(self.among):,}"


def count(variants: Sequence[Variant[Any]]) -> int:
    """Runs, and not tasks: each repeat is a run that can be watched."""
    return sum(len(each.rows) for each in variants)


def failed_runs(variants: Sequence[Variant[Any]]) -> list[Variant[Any]]:
    return _kept([each.only(each.rows["success"].isin([False])) for each in variants])


def by_kind(variants: Sequence[Variant[Any]]) -> list[Group]:
    """The largest first, and last the kinds that are only ever further ones. Their sizes add up to the failures."""
    failed = [(each, each.rows[KIND].fillna(UNCLASSED), _further(each.rows)) for each in failed_runs(variants)]
    main = Counter(kind for _, kinds, _ in failed for kind in kinds)
    further = Counter(kind for _, _, others in failed for kinds in others for kind in kinds)
    return [
        Group(
            name,
            variants,
            _kept([each.only(kinds == name) for each, kinds, _ in failed]),
            _kept(
                [
                    each.only(pd.Series([name in kinds for kinds in others], each.rows.index))
                    for each, _, others in failed
                ]
            ),
        )
        for name in sorted({*main, *further}, key=lambda name: (-main[name], -further[name], name))
    ]


def by_stage(variants: Sequence[Variant[Any]]) -> list[Group]:
    """The largest first. These too add up to the failures."""
    failed = [(each, each.rows[STAGE].fillna(NO_STAGE.get(each.settings.kind, ""))) for each in failed_runs(variants)]
    sizes = Counter(stage for _, stages in failed for stage in stages)
    return [
        Group(name, variants, _kept([each.only(stages == name) for each, stages in failed]))
        for name in sorted(sizes, key=lambda name: (-sizes[name], name))
    ]


def has_stages(variants: Sequence[Variant[Any]]) -> bool:
    return any(each.rows[STAGE].notna().any() for each in variants)


def has_difficulties(variants: Sequence[Variant[Any]]) -> bool:
    return len({level for each in variants for level in each.rows["difficulty"].fillna("").unique()}) > 1


def _further(rows: pd.DataFrame) -> list[list[str]]:
    return [cell.split(SEPARATOR) if cell else [] for cell in rows[ALSO].fillna("")]


def _kept(variants: Sequence[Variant[Any]]) -> list[Variant[Any]]:
    return [each for each in variants if len(each.rows)]

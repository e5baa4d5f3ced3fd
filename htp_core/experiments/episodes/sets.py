"""Episodes, sorted into sets within which strategies may be compared. Nothing is ever pooled across sets."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from htp_core.commitment.strategies import STRATEGIES
from htp_core.experiments.episodes.variants import ON_PRIORS, ON_UNSEEN, Variant, has_usual_dials
from htp_core.runs.events.common import RULES
from htp_core.runs.events.episodes import PlaySettings
from htp_core.worlds import WORLDS

_APART = ["domain", "observability", "source", "version", "answered_by", "server", "temperature", "max_tokens"]
_SETTINGS = list(PlaySettings.model_fields)
_ORDER = {name: place for place, name in enumerate(STRATEGIES)}
_FEW = 8
"""So many strategies fit one chart, whatever their settings."""


@dataclass(frozen=True, eq=False)
class ResultSet:
    """One answerer, in one world, under one observability, on one set of problems."""

    key: str
    """It stays the same as more episodes arrive."""
    rows: pd.DataFrame

    @property
    def world(self) -> str:
        return str(self.rows["domain"].iloc[0])

    @property
    def is_partial(self) -> bool:
        return bool(self.rows["observability"].iloc[0] == "partial")

    @property
    def is_rule_based(self) -> bool:
        return bool(self.rows["answered_by"].iloc[0] == RULES.label)

    @property
    def calls_name(self) -> str:
        return "planning calls" if self.is_rule_based else "API calls"

    @cached_property
    def who(self) -> str:
        first = self.rows.iloc[0]
        sampling = {"temperature": first["temperature"], "token limit": first["max_tokens"]}
        details = [f"{name} {value:g}" for name, value in sampling.items() if pd.notna(value)]
        server = f" at {first['server']}" if first["several_servers"] and pd.notna(first["server"]) else ""
        return ", ".join([f"{first['answered_by']}{server}", *details])

    @cached_property
    def title(self) -> str:
        first, count = self.rows.iloc[0], self.rows["task_key"].nunique()
        world = WORLDS[self.world].title if self.world in WORLDS else self.world
        problems = f"{count} problem{'s' * (count != 1)}" + (f" of {first['source']}" if first["source"] else "")
        version = f", version {first['version']}" if first["version"] > 1 else ""
        return f"{world}{'' if self.is_partial else ', full map'} · {self.who} · {problems}{version}"

    @cached_property
    def variants(self) -> list[Variant]:
        found = [
            Variant(PlaySettings.model_validate(dict(zip(_SETTINGS, settings, strict=True))), rows)
            for settings, rows in self.rows.groupby(_SETTINGS)
        ]
        return sorted(found, key=lambda each: (_ORDER.get(each.settings.strategy, len(_ORDER)), each.has_priors))

    def featured(self, *methods: str) -> list[Variant]:
        """The variants of these methods, without the sweeps of a dial if there are many."""
        found = [each for each in self.variants if each.method in methods]
        if len(found) <= _FEW:
            return found
        usual = [each for each in found if has_usual_dials(each.settings)]
        # These two exist to use priors, and without them they only crowd the chart.
        informed = {each.settings.strategy for each in usual if each.has_priors} & {
            "guided-planner",
            "threshold-planner",
        }
        return [each for each in usual if each.has_priors or each.settings.strategy not in informed] or found[:_FEW]

    def at_first(self) -> list[Variant]:
        """What to show before anyone has chosen."""
        asking = self.featured("planner", "formalizer")
        return (asking if len(asking) <= _FEW else self.featured("planner") or asking) or self.variants


@dataclass(frozen=True)
class Sorted:
    sets: list[ResultSet]
    forks: int = 0
    unfinished: int = 0

    @property
    def left_out(self) -> str:
        """A sentence, or nothing."""
        counts = {"fork": self.forks, "unfinished episode": self.unfinished}
        parts = [f"{count} {name}{'s' * (count != 1)}" for name, count in counts.items() if count]
        return f"Left out: {' and '.join(parts)}." if parts else ""


def sort_episodes(frame: pd.DataFrame) -> Sorted:
    """Forks are left out, since someone steered them, and so are episodes that have not ended."""
    episodes = frame[frame["kind"] == "play"]
    forks = episodes["fork"]
    unfinished = ~forks & episodes["success"].isna()
    rows = episodes[~forks & ~unfinished]
    groups = [] if rows.empty else list(_with_derived(rows).groupby(_APART, dropna=False))
    sets = sorted(
        (ResultSet(repr([*map(str, key)]), rows) for key, rows in groups), key=lambda each: not each.is_partial
    )
    return Sorted(sets, int(forks.sum()), int(unfinished.sum()))


def on_common_problems(variants: Sequence[Variant]) -> list[Variant]:
    """The variants on the problems that all of them played. Empty if there are none."""
    common = frozenset.intersection(*(each.problems for each in variants))
    return [each.only(each.rows["task_key"].isin(common)) for each in variants] if common else []


def on_same_problems(variants: Sequence[Variant]) -> bool:
    return len({each.problems for each in variants}) <= 1


def _with_derived(rows: pd.DataFrame) -> pd.DataFrame:
    # Files of one name may hold different problems under one id. Each later one is another version of the set.
    named = [rows["domain"], rows["source"], rows["task"]]
    first_seen = rows["created"].fillna("").rank(method="first").groupby([*named, rows["task_key"]]).transform("min")
    plans = rows["plans"].clip(lower=1)
    derived: dict[str, pd.Series] = {
        "version": first_seen.groupby(named).rank(method="dense").astype(int),
        "several_servers": rows.groupby("answered_by")["server"].transform("nunique") > 1,
        ON_UNSEEN: rows["plans_on_unseen"] / plans,
        ON_PRIORS: rows["plans_on_priors"] / plans,
    }
    return rows.assign(**derived)

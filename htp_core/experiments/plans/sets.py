"""Planning results, sorted into what may be compared and what may be added up."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, get_args

import pandas as pd

from htp_core.experiments.intervals import Estimate, rate
from htp_core.runs.events.common import RULES
from htp_core.runs.events.planning import Module, PlanSettings

HTP = PlanSettings()
METHODS = (HTP, PlanSettings(method="cot"), PlanSettings(method="one-shot"), PlanSettings(method="tot"))
ABLATIONS = (HTP, *(PlanSettings(without=module) for module in get_args(Module)))
VARIANTS = (*METHODS, *ABLATIONS[1:])


class Beam(NamedTuple):
    """The settings of the search."""

    width: int = HTP.width
    branches: int = HTP.branches
    pruning: str = HTP.pruning
    depth: int | None = HTP.depth

    def __str__(self) -> str:
        return f"width {self.width}, {self.reach}, {self.pruning} pruning"

    @property
    def reach(self) -> str:
        """The settings other than the width and the pruning."""
        return f"{self.branches} branch{'es' * (self.branches != 1)}" + (f", depth {self.depth}" if self.depth else "")


@dataclass(frozen=True, eq=False)
class Group:
    """The runs of one method with one setting. Only these are ever added up."""

    label: str
    beam: Beam | None
    """None for a method that does not search."""
    rows: pd.DataFrame
    name: str
    """What tells it apart from the groups that it is shown with."""

    @cached_property
    def success(self) -> Estimate:
        estimate = rate(self.rows)
        assert estimate, "a group has at least one checked run"
        return estimate

    def by_difficulty(self) -> dict[str, "Group"]:
        """From the smallest tasks up."""
        levels = {str(level) or "unrated": rows for level, rows in self.rows.groupby("difficulty")}
        return {level: replace(self, rows=levels[level]) for level in sorted(levels, key=natural_order)}


@dataclass(frozen=True, eq=False)
class PlanSet:
    """The runs of one answerer on one set of tasks. Its groups may be compared."""

    domain: str
    answered_by: str
    source: str
    sampling: str
    rows: pd.DataFrame

    @property
    def is_rule_based(self) -> bool:
        return self.answered_by == RULES.label

    @property
    def who(self) -> str:
        return self.answered_by + self.sampling

    @property
    def tasks(self) -> str:
        generated = re.fullmatch(r"seed \d+", self.source)
        return f"generated tasks of {self.source}" if generated else f"tasks of {self.source or 'no named file'}"

    @property
    def calls(self) -> str:
        return "planning calls" if self.is_rule_based else "calls"

    @cached_property
    def groups(self) -> list[Group]:
        groups = []
        for _, rows in self.rows.groupby(["label", *Beam._fields], dropna=False):
            first = rows.iloc[0]
            beam = _beam(first)
            groups.append(Group(first["label"], beam, rows, first["label"] + (f" ({beam})" if beam else "")))
        order = {variant.label: index for index, variant in enumerate(VARIANTS)}
        return sorted(groups, key=lambda group: (order[group.label], natural_order(group.name)))

    def beams(self, variants: Sequence[PlanSettings]) -> list[Beam]:
        """The settings that these methods were run with. The first has the most methods, and then the most runs."""
        groups = [group for group in self.groups if group.label in {variant.label for variant in variants}]

        def standing(beam: Beam) -> tuple[int, int, bool]:
            sizes = [len(group.rows) for group in groups if group.beam == beam]
            return -len(sizes), -sum(sizes), beam != Beam()

        return sorted(dict.fromkeys(group.beam for group in groups if group.beam), key=standing)

    def compared(self, variants: Sequence[PlanSettings], beam: Beam | None) -> list[Group]:
        """One group for each method that was run. One that had only other settings carries them in its name."""
        chosen = []
        for variant in variants:
            groups = [group for group in self.groups if group.label == variant.label]
            if matching := [group for group in groups if group.beam in (beam, None)]:
                chosen.append(replace(matching[0], name=variant.label))
            elif groups:
                chosen.append(max(groups, key=lambda group: (len(group.rows), group.beam == Beam())))
        return chosen

    @cached_property
    def sweeps(self) -> dict[str, "Sweep"]:
        """Whole HTP by pruning and width, for each `Beam.reach`. The fullest comes first."""
        found: dict[str, Sweep] = {}
        for group in self.groups:
            if group.label == HTP.label and (beam := group.beam):
                named = replace(group, name=f"{beam.pruning} pruning, width {beam.width}")
                found.setdefault(beam.reach, {}).setdefault(beam.pruning, {})[beam.width] = named
        return dict(sorted(found.items(), key=lambda item: -sum(map(len, item[1].values()))))


Sweep = dict[str, dict[int, Group]]
"""By pruning, then by rising width."""


def plan_sets(frame: pd.DataFrame) -> list[PlanSet]:
    """The sets in a table of results. What `left_out` counts is in none of them."""
    plans = frame[frame["kind"] == "plan"]
    counted = plans[_why_left_out(plans) == ""]
    if counted.empty:
        return []
    keys = counted.reindex(columns=["domain", "answered_by", "source", "server", "temperature", "max_tokens"])
    one_server = keys.groupby("answered_by")["server"].nunique(dropna=False) == 1
    sets = []
    for _, alike in keys.groupby(list(keys.columns), dropna=False):
        domain, answered_by, source, server, temperature, max_tokens = alike.iloc[0]
        sampling = "" if pd.isna(server) or one_server[answered_by] else f" at {server}"
        sampling += "" if pd.isna(temperature) else f", temperature {temperature:g}"
        sampling += "" if pd.isna(max_tokens) else f", replies up to {max_tokens:.0f} tokens"
        sets.append(PlanSet(domain, answered_by, source, sampling, counted.loc[alike.index]))
    return sets


def left_out(frame: pd.DataFrame) -> str:
    """A sentence that counts the planning runs that are in no set, or nothing if there are none."""
    counts = Counter(filter(None, _why_left_out(frame[frame["kind"] == "plan"])))
    listed = ", ".join(f"{count} {why}" for why, count in sorted(counts.items()))
    return f"Planning runs left out: {listed}." if counts else ""


def natural_order(text: str) -> list[str]:
    """A sort key that puts "4 blocks" before "10 blocks"."""
    return [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", text)]


def _why_left_out(plans: pd.DataFrame) -> "pd.Series[str]":
    why = pd.Series("unfinished", plans.index)
    why[plans["status"].isin(("solved", "failed"))] = ""
    why[(plans["status"] == "unchecked") | ~plans["label"].isin([variant.label for variant in VARIANTS])] = "unchecked"
    why[plans["fork"]] = "forked"
    return why


def _beam(row: "pd.Series[Any]") -> Beam | None:
    if row["method"] not in ("htp", "tot") or str(row["without"]) == "outline":
        return None
    depth = None if pd.isna(row["depth"]) else int(row["depth"])
    return Beam(int(row["width"]), int(row["branches"]), row["pruning"], depth)

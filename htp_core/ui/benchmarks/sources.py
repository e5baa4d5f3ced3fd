"""The sets of planning results that a visitor can look at, and the way from a row to its run."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import pandas as pd

from htp_core.domains import DOMAINS, get_domain
from htp_core.experiments.plans.sets import PlanSet, left_out, plan_sets
from htp_core.experiments.plans.shipped import settings_of, shipped_plans
from htp_core.experiments.results import frame_of
from htp_core.runs.events.common import RULES
from htp_core.ui import references
from htp_core.ui.results import visible_results

_PLACES = {"mine": "Your runs", "shared": "Shared runs", "sample": "Sample runs"}


@dataclass(frozen=True)
class Sources:
    sets: dict[str, PlanSet]
    """By title. The shipped table comes first."""
    left_out: str


def benchmarks() -> dict[str, str]:
    """The domains that have a checker, by title."""
    return {domain.title: name for name in DOMAINS if (domain := get_domain(name)).benchmark}


def sources(domain: str) -> Sources:
    listing = visible_results()
    # Rule-based samples were picked for what they teach, so a rate over them would mean nothing.
    rows = [
        row
        for row in listing.rows
        if row["domain"] == domain and not (row["place"] == "sample" and row["answered_by"] == RULES.label)
    ]
    found = [("Shipped", results) for results in _shipped(domain)]
    for place, title in _PLACES.items():
        sets = plan_sets(frame_of(row for row in rows if row["place"] == place))
        found += [(title, results) for results in sorted(sets, key=lambda results: -len(results.rows))]
    unreadable = (
        f"Files that could not be read: {len(listing.problems)}; see the Runs page." if listing.problems else ""
    )
    return Sources(
        {f"{title}: {results.who}, {results.source}": results for title, results in found},
        f"{left_out(frame_of(rows))} {unreadable}".strip(),
    )


def reference_of(row: "pd.Series[Any]") -> str:
    if "reference" in row:
        return str(row["reference"])
    return references.of_plan(row["domain"], int(row["seed"]), int(row["task"]), int(row["size"]), settings_of(row))


@cache
def _shipped(domain: str) -> list[PlanSet]:
    return plan_sets(shipped_plans(domain))

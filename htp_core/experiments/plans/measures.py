"""What a group of planning runs achieved beside its success rate, and what it spent."""

import math
from dataclasses import dataclass

from htp_core.domains.travel.checker import COMMONSENSE, HARD
from htp_core.domains.travel.rates import rates
from htp_core.errors import InputError
from htp_core.experiments.intervals import Estimate, mean, rate
from htp_core.experiments.plans.sets import Group
from htp_core.runs.events.planning import Verdict

_MILLION = 1_000_000
_TRAVEL_FIGURES = ("delivered", "hard_constraints_set", *(constraint.key for constraint in (*COMMONSENSE, *HARD)))


@dataclass(frozen=True)
class Prices:
    """Dollars for a million tokens."""

    input: float
    output: float

    def __post_init__(self) -> None:
        if not all(math.isfinite(price) and price >= 0 for price in (self.input, self.output)):
            raise InputError("A price is a number of dollars for a million tokens, from 0 up.")


@dataclass(frozen=True)
class Measure:
    name: str
    column: str
    form: str


CALLS = Measure("Calls", "api_calls", "{:,.1f}")
INPUT_TOKENS = Measure("Input tokens", "input_tokens", "{:,.0f}")
OUTPUT_TOKENS = Measure("Output tokens", "output_tokens", "{:,.0f}")
SECONDS = Measure("Seconds", "seconds", "{:,.1f}")
DOLLARS = Measure("Dollars", "dollars", "${:,.4f}")
MEASURES = (CALLS, INPUT_TOKENS, OUTPUT_TOKENS, SECONDS, DOLLARS)


def spent(group: Group, measure: Measure, prices: Prices | None = None) -> Estimate | None:
    """The mean for a task, over the tasks where it is known."""
    rows = group.rows
    if measure == DOLLARS and prices:
        dollars = (rows["input_tokens"] * prices.input + rows["output_tokens"] * prices.output) / _MILLION
        rows = rows.assign(dollars=dollars)
    return mean(rows, measure.column)


def meets_constraints(group: Group) -> Estimate | None:
    """Trip Planning's second rate. A run that ended with no plan has no verdict, and meets none."""
    rows = group.rows.reindex(columns=["task_key", "meets_constraints"])
    return rate(rows.assign(met=rows["meets_constraints"].isin([True])), "met")


def travel_rates(group: Group) -> dict[str, float]:
    """TravelPlanner's six rates, each from 0 to 1."""
    figures = group.rows.reindex(columns=_TRAVEL_FIGURES).astype(object)
    plans = figures.where(figures.notna(), None).to_dict("records")
    return rates(
        [
            Verdict.model_validate({"success": bool(success), "summary": "", "figures": plan})
            for success, plan in zip(group.rows["success"], plans, strict=True)
        ]
    )

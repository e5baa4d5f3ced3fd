"""95% intervals over a table of results.

Repeats of one task are not independent samples: they are averaged first, and n counts tasks.
"""

import math
from dataclasses import dataclass

import pandas as pd
from scipy.special import ndtri, stdtrit

_QUANTILE = 0.975
_FEWEST_UNANIMOUS = 6
"""Fewer tasks than this agree by chance more often than one time in twenty."""


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float | None
    """None, like `high`, where one task says nothing of the spread."""
    high: float | None
    n: int

    def text(self, form: str = ".2f") -> str:
        """Such as "3.10 (2.85 to 3.35)"."""
        interval = "" if self.low is None else f" ({self.low:{form}} to {self.high:{form}})"
        return f"{self.value:{form}}{interval}"


@dataclass(frozen=True)
class Difference(Estimate):
    """The first minus the second, over the tasks that both have."""

    higher: int
    """The tasks on which the first is higher."""
    lower: int

    @property
    def is_clear(self) -> bool:
        """Whether chance is an unlikely explanation. A few equal differences give an interval of no width."""
        if self.low is None or self.high is None or self.low <= 0 <= self.high:
            return False
        return not math.isclose(self.low, self.high) or self.n >= _FEWEST_UNANIMOUS


def per_task(rows: pd.DataFrame, column: str) -> "pd.Series[float]":
    """Each task's mean, by its `task_key`. Unknown values are left out."""
    if column not in rows:
        return pd.Series(dtype=float)
    return rows[column].astype("Float64").astype(float).groupby(rows["task_key"]).mean().dropna()


def rate(rows: pd.DataFrame, column: str = "success") -> Estimate | None:
    """A share from 0 to 1, with Wilson's interval. None if no value is known."""
    shares = per_task(rows, column)
    if shares.empty:
        return None
    # Written out because scipy's binomtest takes whole counts, and a task's repeats may half succeed.
    n, share, z = len(shares), float(shares.mean()), float(ndtri(_QUANTILE))
    centre = (share + z**2 / (2 * n)) / (1 + z**2 / n)
    reach = z * math.sqrt(share * (1 - share) / n + z**2 / (4 * n**2)) / (1 + z**2 / n)
    return Estimate(share, min(max(centre - reach, 0.0), share), max(min(centre + reach, 1.0), share), n)


def mean(rows: pd.DataFrame, column: str) -> Estimate | None:
    """The mean of a count or a cost, with Student's interval, cut off at 0. None if no value is known."""
    values = per_task(rows, column)
    if values.empty:
        return None
    value, low, high = _student(values)
    return Estimate(value, low if low is None or value < 0 else max(low, 0.0), high, len(values))


def differences(first: pd.DataFrame, second: pd.DataFrame, column: str) -> "pd.Series[float]":
    """The first minus the second, by `task_key`, on the tasks that both have."""
    return (per_task(first, column) - per_task(second, column)).dropna()


def paired_difference(first: pd.DataFrame, second: pd.DataFrame, column: str) -> Difference | None:
    """None if the two have no task in common."""
    gaps = differences(first, second, column)
    if gaps.empty:
        return None
    return Difference(*_student(gaps), len(gaps), int((gaps > 0).sum()), int((gaps < 0).sum()))


def _student(values: "pd.Series[float]") -> tuple[float, float | None, float | None]:
    n, centre = len(values), float(values.mean())
    if n == 1:
        return centre, None, None
    reach = float(stdtrit(n - 1, _QUANTILE)) * float(values.std()) / math.sqrt(n)
    return centre, centre - reach, centre + reach

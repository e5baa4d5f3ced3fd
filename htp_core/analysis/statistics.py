"""95% intervals and paired tests over a table of results.

Repeats of one task are not independent samples: they are averaged first, and n counts tasks.
"""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import bdtr, ndtri, stdtr, stdtrit

from htp_core.analysis.measures import SHARES

_LEVEL = 0.05
_QUANTILE = 1 - _LEVEL / 2
_MOST_ENUMERATED = 16
_ROUNDING = 1e-9
"""Figures that differ by less than this part are equal: the same prices added in another order differ so."""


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
    p: float
    """The two-sided chance of a gap this wide if neither were better."""

    @property
    def is_clear(self) -> bool:
        """Whether chance is an unlikely explanation. The interval holds 0 wherever the test cannot rule it out."""
        return self.low is not None and self.high is not None and not self.low <= 0 <= self.high


def equal(first: float, second: float) -> bool:
    return math.isclose(first, second, rel_tol=_ROUNDING)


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
    own, other = per_task(first, column).align(per_task(second, column), join="inner")
    return (own - other).mask(np.isclose(own, other, rtol=_ROUNDING, atol=0), 0.0)


def paired_difference(first: pd.DataFrame, second: pd.DataFrame, column: str) -> Difference | None:
    """None if the two have no task in common."""
    gaps = differences(first, second, column)
    if gaps.empty:
        return None
    up, down = gaps[gaps > 0], gaps[gaps < 0]
    value, p = 0.0 if equal(up.sum(), -down.sum()) else float(gaps.mean()), _p_value(gaps)
    low, high = _bonett_price(gaps) if column in SHARES else _student(gaps)[1:]
    if low is not None and high is not None:
        held = [low, high, value] if p < _LEVEL else [low, high, value, 0.0]
        low, high = min(held), max(held)
    return Difference(value, low, high, len(gaps), len(up), len(down), p)


def _p_value(gaps: "pd.Series[float]") -> float:
    """Exact, over every way to flip the gaps' signs. For wins and losses that is the sign test.

    Where the gaps are too many and too varied for that, it is the paired t-test.
    """
    sizes = gaps[gaps != 0].abs().to_numpy()
    if not len(sizes):
        return 1.0
    if equal(sizes.min(), sizes.max()):
        return min(2 * float(bdtr(min((gaps > 0).sum(), (gaps < 0).sum()), len(sizes), 0.5)), 1.0)
    if len(sizes) <= _MOST_ENUMERATED:
        sums = np.zeros(1)
        for size in sizes:
            sums = np.concatenate([sums + size, sums - size])
        return float(np.mean(np.abs(sums) >= abs(gaps.sum()) - _ROUNDING * sizes.sum()))
    return 2 * float(stdtr(len(gaps) - 1, -abs(gaps.mean()) / gaps.std() * math.sqrt(len(gaps))))


def _bonett_price(gaps: "pd.Series[float]") -> tuple[float, float]:
    """For a paired difference of shares: Wald's interval, after adding one win and one loss."""
    padded = np.append(gaps.to_numpy(), [1, -1])
    centre, reach = float(padded.mean()), float(ndtri(_QUANTILE) * padded.std()) / math.sqrt(len(padded))
    return max(centre - reach, -1.0), min(centre + reach, 1.0)


def _student(values: "pd.Series[float]") -> tuple[float, float | None, float | None]:
    n, centre = len(values), float(values.mean())
    if n == 1:
        return centre, None, None
    reach = float(stdtrit(n - 1, _QUANTILE)) * float(values.std()) / math.sqrt(n)
    return centre, centre - reach, centre + reach

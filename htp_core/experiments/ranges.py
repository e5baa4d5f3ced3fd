"""The low and the high end of an estimated amount, and how they are written."""

import math
from dataclasses import dataclass
from typing import Self

from htp_core.models.prices import in_dollars


@dataclass(frozen=True)
class Range:
    low: float = 0
    high: float = 0

    def __add__(self, other: Self) -> "Range":
        return Range(self.low + other.low, self.high + other.high)

    def __mul__(self, other: "Range | float") -> "Range":
        by = other if isinstance(other, Range) else Range(other, other)
        return Range(self.low * by.low, self.high * by.high)

    def at_most(self, most: float) -> "Range":
        return Range(min(self.low, most), min(self.high, most))


def whole(counts: Range) -> list[int]:
    """Its two ends, rounded outwards to whole numbers."""
    return [math.floor(round(counts.low, 6)), math.ceil(round(counts.high, 6))]


def range_text(counts: Range) -> str:
    """Large numbers get two digits, rounded outwards."""
    low, high = whole(counts)
    if low != high:
        down, up = (10 ** max(len(str(end)) - 2, 0) for end in (low, high))
        low, high = low // down * down, -(-high // up) * up
    return f"{low:,}" if low == high else f"{low:,} to {high:,}"


def dollars_text(dollars: Range | None) -> str:
    if dollars is None:
        return "no price"
    return f"{in_dollars(dollars.low)} to {in_dollars(dollars.high)}" if dollars.high else in_dollars(0)

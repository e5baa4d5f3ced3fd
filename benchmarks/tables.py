"""What a benchmark reports: tables in Markdown, as docs/performance.md holds them."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Judged:
    """A figure beside its target."""

    figure: str
    target: str
    met: bool

    def __str__(self) -> str:
        return f"**{self.figure}** ({self.target}{'' if self.met else ': MISSED'})"


Row = Sequence[str | Judged]


@dataclass(frozen=True)
class Table:
    columns: Sequence[str]
    rows: Sequence[Row]

    @property
    def misses(self) -> int:
        return sum(isinstance(cell, Judged) and not cell.met for row in self.rows for cell in row)

    def __str__(self) -> str:
        head, *body = (f"| {' | '.join(map(str, row))} |" for row in (self.columns, *self.rows))
        return "\n".join([head, "|---" * len(self.columns) + "|", *body])


def at_least(ratio: float, target: float) -> Judged:
    return Judged(times(ratio), f"at least {target:g}×", ratio >= target)


def at_most(ratio: float, target: float) -> Judged:
    return Judged(times(ratio), f"at most {target:g}×", ratio <= target)


def times(ratio: float) -> str:
    return f"{ratio:.2f}×" if ratio < 3 else f"{ratio:.1f}×"


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"


def megabytes(size: float) -> str:
    return f"{size / 1e6:.1f} MB" if size < 1e8 else f"{size / 1e6:,.0f} MB"


def kilobytes(size: float) -> str:
    return f"{size / 1e3:.1f} kB" if size < 1e5 else f"{size / 1e3:,.0f} kB"

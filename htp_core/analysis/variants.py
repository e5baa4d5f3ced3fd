"""The runs of one method or strategy with one setting. Only these are ever added up."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Generic, Self, TypeVar

import pandas as pd
from natsort import natsorted

from htp_core.analysis.measures import CALLS, FAILED, SHARES, SOLVED, form_of
from htp_core.analysis.statistics import Estimate, mean, rate
from htp_core.phrases import by_ease
from htp_core.runs import Settings

S = TypeVar("S", bound=Settings, covariant=True)
Level = TypeVar("Level", str, int)

UNRATED = "unrated"


@dataclass(frozen=True, eq=False)
class Variant(Generic[S]):
    settings: S
    rows: pd.DataFrame
    name: str
    """What tells it apart from the variants that it is shown with."""
    note: str = ""
    """Why its figures cannot be taken at face value, if that is so. `notes.noted` fills it in."""
    _estimates: dict[str, Estimate | None] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def tasks(self) -> frozenset[str]:
        return frozenset(self.rows["task_key"])

    @property
    def n(self) -> int:
        return len(self.tasks)

    @property
    def calls(self) -> Estimate:
        return self.always(CALLS)

    @property
    def failed(self) -> Estimate:
        return self.always(FAILED)

    @property
    def solved(self) -> Estimate:
        return self.always(SOLVED)

    def estimate(self, column: str) -> Estimate | None:
        """The mean for a task. None unless every run has the figure: a part would pass for the whole."""
        if column not in self._estimates:
            found = None
            if column in self.rows and self.rows[column].notna().all():
                found = rate(self.rows) if column == SOLVED else mean(self.rows, column)
            capped = found and found.high and column in SHARES and replace(found, high=min(found.high, 1.0))
            self._estimates[column] = capped or found
        return self._estimates[column]

    def has(self, *columns: str) -> bool:
        """Whether all these figures are known. An imported run may lack any, even `calls` and `solved`."""
        return all(map(self.estimate, columns))

    @property
    def solved_share(self) -> float | None:
        return self.solved.value if self.has(SOLVED) else None

    def always(self, column: str) -> Estimate:
        """The estimate of a figure that it `has`."""
        estimate = self.estimate(column)
        assert estimate is not None, column
        return estimate

    def written(self, column: str) -> str:
        """A figure with its interval, in the form that suits it."""
        return found.text(form_of(column)) if (found := self.estimate(column)) else "unknown"

    def only(self, keep: "pd.Series[bool]") -> Self:
        return replace(self, rows=self.rows[keep])

    def on(self, tasks: frozenset[str]) -> Self:
        return self if self.tasks <= tasks else self.only(self.rows["task_key"].isin(tasks))

    def adding(self, **columns: "pd.Series[float]") -> Self:
        return replace(self, rows=self.rows.assign(**columns))

    def split(self, levels: "pd.Series[Level]") -> dict[Level, Self]:
        """Its runs by a level that each has, such as their difficulty, from the lowest up."""
        return {level: self.only(levels == level) for level in natsorted(levels.dropna().unique().tolist())}

    def by_difficulty(self) -> dict[str, Self]:
        parts = self.split(self.rows["difficulty"].fillna("").replace("", UNRATED))
        return {level: parts[level] for level in by_ease(parts)}


def import_notes(rows: pd.DataFrame, of_calls: bool = True) -> list[str]:
    """What a reader must know of the imported runs among these, each sentence once."""
    columns = ["credit", *["calls_from"] * of_calls, "log_notes"]
    return list(
        dict.fromkeys(line for name in columns for said in rows[name].dropna().unique() for line in said.splitlines())
    )

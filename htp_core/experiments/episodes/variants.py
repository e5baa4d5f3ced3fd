"""A strategy with its settings, and what it paid over some episodes."""

from dataclasses import dataclass, field

import pandas as pd

from htp_core.commitment.strategies import STRATEGIES
from htp_core.experiments.intervals import Estimate, mean, rate
from htp_core.runs.events.episodes import PlaySettings

CALLS, FAILED, SOLVED, TOKENS = "api_calls", "failed_attempts", "success", "answer_tokens"
ON_UNSEEN, ON_PRIORS = "share_on_unseen", "share_on_priors"
SHARES = (SOLVED, ON_UNSEEN, ON_PRIORS)
CAUSES = {"failed_assumed": "Assumed", "failed_known": "Known", "failed_location": "Location", "failed_pddl": "PDDL"}
DIALS = ("prior_noise", "threshold", "switch_after")


@dataclass(frozen=True, eq=False)
class Variant:
    settings: PlaySettings
    rows: pd.DataFrame
    _estimates: dict[str, Estimate | None] = field(default_factory=dict, init=False, repr=False)

    @property
    def name(self) -> str:
        return name_of(self.settings)

    @property
    def method(self) -> str:
        """A strategy that only a newer version knows counts as a planner."""
        known = STRATEGIES.get(self.settings.strategy)
        return known.method if known else "planner"

    @property
    def asks(self) -> bool:
        return self.method != "baseline"

    @property
    def has_priors(self) -> bool:
        return self.settings.priors == "accurate"

    @property
    def problems(self) -> frozenset[str]:
        return frozenset(self.rows["task_key"])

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
        """The mean for a problem. None unless every episode has the figure: a part would pass for the whole."""
        if column not in self._estimates:
            self._estimates[column] = _estimate(self.rows, column)
        return self._estimates[column]

    def always(self, column: str) -> Estimate:
        """The estimate of a figure that every episode has."""
        estimate = self.estimate(column)
        assert estimate is not None
        return estimate

    def only(self, keep: "pd.Series[bool]") -> "Variant":
        return Variant(self.settings, self.rows[keep])


def name_of(settings: PlaySettings) -> str:
    """Such as "Hybrid-fixed planner + priors". Within one observability, other settings give another name."""
    family, _, method = settings.strategy.rpartition("-")
    name = f"{family} {method.replace('bfs', 'BFS')}".strip()
    if family == "threshold":
        name = f"{family} {settings.threshold:g} {method}"
    if family == "hybrid-fixed" and not _is_usual(settings, "switch_after"):
        name += f", switch after {settings.switch_after}"
    if settings.priors == "accurate":
        name += " + priors" + (f", {settings.prior_noise * 100:g}% noise" if settings.prior_noise else "")
    return name[:1].upper() + name[1:]


def has_usual_dials(settings: PlaySettings) -> bool:
    return all(_is_usual(settings, dial) for dial in DIALS)


def written(estimate: Estimate | None, column: str) -> str:
    """A figure with its interval, in the form that suits it."""
    return estimate.text(form_of(column)) if estimate else "unknown"


def form_of(column: str) -> str:
    return ".0%" if column in SHARES else ",.0f" if column == TOKENS else ".2f"


def _is_usual(settings: PlaySettings, dial: str) -> bool:
    return bool(getattr(settings, dial) == PlaySettings.model_fields[dial].default)


def _estimate(rows: pd.DataFrame, column: str) -> Estimate | None:
    if column not in rows or rows[column].isna().any():
        return None
    if column == SOLVED:
        return rate(rows)
    found = mean(rows, column)
    if found and found.high and column in SHARES:
        return Estimate(found.value, found.low, min(found.high, 1.0), found.n)
    return found

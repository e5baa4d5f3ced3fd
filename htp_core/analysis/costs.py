"""What runs cost: in dollars at the prices of tokens, and once a call and a failed attempt each have a price."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import pandas as pd

from htp_core.analysis.comparisons import least
from htp_core.analysis.measures import CALLS, FAILED, INPUT_TOKENS, OUTPUT_TOKENS
from htp_core.analysis.notes import noted
from htp_core.analysis.rows import USAGE, usage_in
from htp_core.analysis.selection import Selection, on_tasks_of
from htp_core.analysis.sets import records
from htp_core.analysis.statistics import equal
from htp_core.analysis.strategies import PlayVariant, pareto_front, ranked, without_noise
from htp_core.analysis.variants import S, Variant
from htp_core.commitment.settings import PlaySettings
from htp_core.models.prices import PriceList

COST = "cost"
AS_CHOSEN = "As chosen"
_PRICED = ["answered_by", USAGE, CALLS, INPUT_TOKENS, OUTPUT_TOKENS]


class Prices(PriceList):
    def applied(self, variant: Variant[S]) -> Variant[S]:
        """The variant with the dollars that each run cost."""
        return variant.adding(dollars=dollars_of(variant.rows, self))

    def said_of(self, variants: Sequence[Variant[Any]]) -> str:
        """The prices that hold for these runs."""
        rows = (row for each in variants for row in records(each.rows.drop_duplicates(["answered_by", USAGE])))
        return self.said(usage["answered_by"] for row in rows for usage in usage_in(row) if usage["is_model"])


def dollars_of(rows: pd.DataFrame, prices: PriceList) -> "pd.Series[float]":
    """What each run cost. It is unknown where no model's tokens are known, as when a person answered."""
    usages = map(usage_in, records(rows.reindex(columns=_PRICED)))
    costs = [prices.cost(usage) if any(each["is_model"] for each in usage) else None for usage in usages]
    return pd.Series(costs, rows.index, dtype=float)


@dataclass(frozen=True)
class Weights:
    """The prices of a call and of a failed attempt, in any one unit."""

    call: float = 1
    failure: float = 1

    @property
    def form(self) -> str:
        """The format of a cost, with more decimals at smaller prices."""
        return f",.{max(2, 2 - math.floor(math.log10(max(self.call, self.failure) or 1)))}f"


@dataclass(frozen=True)
class WinningRange:
    """Variants with equal figures, which are the cheapest while a failure costs between `low` and `high` calls."""

    winners: list[PlayVariant]
    low: float
    high: float

    @property
    def span(self) -> str:
        if math.isinf(self.high):
            return f"more than {self.low:.3g} calls" if self.low else "any number of calls"
        return f"{self.low:.3g} to {self.high:.3g} calls" if self.low else f"less than {self.high:.3g} calls"


def priced(variants: Sequence[PlayVariant], weights: Weights) -> list[PlayVariant]:
    """Those that are ranked, each with a `COST` for every episode, cheapest first."""
    costed = [
        each.adding(cost=each.rows[CALLS] * weights.call + each.rows[FAILED] * weights.failure)
        for each in ranked(variants)
    ]
    return sorted(costed, key=lambda each: float(f"{cost_of(each):.10g}"))


def cost_of(variant: PlayVariant) -> float:
    return variant.always(COST).value


def cheapest_of(costed: Sequence[PlayVariant]) -> list[PlayVariant]:
    return least(costed, cost_of)


def winning_ranges(variants: Sequence[PlayVariant]) -> list[WinningRange]:
    """The winners in turn, as failures go from free to dear."""
    front = pareto_front(variants)
    if not front:
        return []
    winners, ratios = [front[0]], [0.0]
    while safer := [each for each in front if each.failed.value < winners[-1].failed.value - 1e-9]:
        following = min(safer, key=lambda each: (_break_even(winners[-1], each), each.failed.value))
        ratios.append(_break_even(winners[-1], following))
        winners.append(following)
    return [
        WinningRange([each for each in front if equal(each.calls.value, winner.calls.value)], *span)
        for winner, span in zip(winners, pairwise([*ratios, math.inf]), strict=True)
    ]


def contests_by_noise(selection: Selection[PlaySettings]) -> dict[str, list[PlayVariant]]:
    """The chosen strategies, and then the same at each other noise in the priors, by a name for the noise.

    A strategy without priors is the same at every level. One with priors takes part in the levels at which it played
    the selection's problems.
    """
    results, chosen = selection.results, selection.variants
    noises = {each.settings.prior_noise for each in chosen if each.settings.has_priors}
    families = {without_noise(each) for each in chosen if each.settings.has_priors}
    kin = on_tasks_of(selection, [noted(results, each) for each in results.variants if without_noise(each) in families])
    unaffected = [each for each in chosen if not each.settings.has_priors]
    contests = {
        f"{level * 100:g}%": [*unaffected, *(each for each in kin if each.settings.prior_noise == level)]
        for level in sorted({each.settings.prior_noise for each in kin})
    }
    own = f"{min(noises) * 100:g}%" if len(noises) == 1 else AS_CHOSEN
    return {own: chosen} | {level: others for level, others in contests.items() if level != own}


def _break_even(bold: PlayVariant, safe: PlayVariant) -> float:
    return round((safe.calls.value - bold.calls.value) / (bold.failed.value - safe.failed.value), 9)

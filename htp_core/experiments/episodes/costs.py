"""Which strategy is cheapest, once a call and a failed attempt each have a price."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from htp_core.experiments.episodes.comparing import pareto_front, sweeps
from htp_core.experiments.episodes.variants import CALLS, FAILED, Variant

COST = "cost"


@dataclass(frozen=True)
class Reign:
    """A variant is the cheapest while a failure costs between `low` and `high` calls."""

    winner: Variant
    low: float
    high: float

    @property
    def span(self) -> str:
        if math.isinf(self.high):
            return f"more than {self.low:.2g} calls" if self.low else "any number of calls"
        return f"{self.low:.2g} to {self.high:.2g} calls" if self.low else f"less than {self.high:.2g} calls"


def priced(variants: Sequence[Variant], call: float, failure: float) -> list[Variant]:
    """Those that make calls, each with a `COST` for every episode, cheapest first."""
    costed = [
        Variant(each.settings, each.rows.assign(**{COST: each.rows[CALLS] * call + each.rows[FAILED] * failure}))
        for each in variants
        if each.asks
    ]
    return sorted(costed, key=lambda each: round(each.always(COST).value, 9))


def reigns(variants: Sequence[Variant]) -> list[Reign]:
    """The winners in turn, as failures go from free to dear. Of variants with equal figures, the first stands."""
    front = pareto_front(variants)
    if not front:
        return []
    winners, ratios = [front[0]], [0.0]
    while safer := [each for each in front if each.failed.value < winners[-1].failed.value - 1e-9]:
        following = min(safer, key=lambda each: (_break_even(winners[-1], each), each.failed.value))
        ratios.append(_break_even(winners[-1], following))
        winners.append(following)
    return [Reign(each, *span) for each, span in zip(winners, pairwise([*ratios, math.inf]), strict=True)]


def reigns_by_noise(chosen: Sequence[Variant], everything: Sequence[Variant]) -> dict[float, list[Reign]]:
    """The contest of the chosen at each noise that was tried. Empty if none of them was tried at several.

    A strategy without priors is the same at every level. One with priors needs results at all levels to take part.
    """
    names = {each.name for each in chosen}
    families = [
        family for family in sweeps(everything, "prior_noise").values() if names & {e.name for e in family.values()}
    ]
    levels = max((list(family) for family in families), key=len) if families else []
    whole = [family for family in families if set(levels) <= set(family)]
    unaffected = [each for each in chosen if not each.has_priors]
    return {level: reigns([*unaffected, *(family[level] for family in whole)]) for level in levels}


def _break_even(bold: Variant, safe: Variant) -> float:
    return round((safe.calls.value - bold.calls.value) / (bold.failed.value - safe.failed.value), 9)

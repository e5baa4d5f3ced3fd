"""What runs cost: in dollars at the prices of tokens, and once a call and a failed attempt each have a price."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from htp_core.analysis.measures import CALLS, FAILED, INPUT_TOKENS, OUTPUT_TOKENS
from htp_core.analysis.strategies import PlayVariant, asking, dial_sweeps, pareto_front
from htp_core.analysis.variants import S, Variant
from htp_core.errors import InputError

COST = "cost"
_MILLION = 1_000_000


@dataclass(frozen=True)
class Prices:
    """Dollars for a million tokens."""

    input: float
    output: float

    def __post_init__(self) -> None:
        if not all(math.isfinite(price) and price >= 0 for price in (self.input, self.output)):
            raise InputError("A price is a number of dollars for a million tokens, from 0 up.")

    def applied(self, variant: Variant[S]) -> Variant[S]:
        """The variant with the dollars that each run cost."""
        rows = variant.rows
        return variant.adding(dollars=(rows[INPUT_TOKENS] * self.input + rows[OUTPUT_TOKENS] * self.output) / _MILLION)


@dataclass(frozen=True)
class WinningRange:
    """A variant is the cheapest while a failure costs between `low` and `high` calls."""

    winner: PlayVariant
    low: float
    high: float

    @property
    def span(self) -> str:
        if math.isinf(self.high):
            return f"more than {self.low:.2g} calls" if self.low else "any number of calls"
        return f"{self.low:.2g} to {self.high:.2g} calls" if self.low else f"less than {self.high:.2g} calls"


def priced(variants: Sequence[PlayVariant], call: float, failure: float) -> list[PlayVariant]:
    """Those that make calls, each with a `COST` for every episode, cheapest first."""
    costed = [each.adding(cost=each.rows[CALLS] * call + each.rows[FAILED] * failure) for each in asking(variants)]
    return sorted(costed, key=lambda each: round(each.always(COST).value, 9))


def winning_ranges(variants: Sequence[PlayVariant]) -> list[WinningRange]:
    """The winners in turn, as failures go from free to dear. Of variants with equal figures, the first stands."""
    front = pareto_front(variants)
    if not front:
        return []
    winners, ratios = [front[0]], [0.0]
    while safer := [each for each in front if each.failed.value < winners[-1].failed.value - 1e-9]:
        following = min(safer, key=lambda each: (_break_even(winners[-1], each), each.failed.value))
        ratios.append(_break_even(winners[-1], following))
        winners.append(following)
    return [WinningRange(each, *span) for each, span in zip(winners, pairwise([*ratios, math.inf]), strict=True)]


def winning_ranges_by_noise(
    chosen: Sequence[PlayVariant], everything: Sequence[PlayVariant]
) -> dict[float, list[WinningRange]]:
    """The contest of the chosen at each noise that was tried. Empty if none of them was tried at several.

    A strategy without priors is the same at every level. One with priors needs results at all levels to take part.
    """
    names = {each.name for each in chosen}
    families = [
        family
        for family in dial_sweeps(everything, "prior_noise").values()
        if names & {e.name for e in family.values()}
    ]
    levels = max((list(family) for family in families), key=len) if families else []
    whole = [family for family in families if set(levels) <= set(family)]
    unaffected = [each for each in chosen if not each.settings.has_priors]
    return {level: winning_ranges([*unaffected, *(family[level] for family in whole)]) for level in levels}


def _break_even(bold: PlayVariant, safe: PlayVariant) -> float:
    return round((safe.calls.value - bold.calls.value) / (bold.failed.value - safe.failed.value), 9)

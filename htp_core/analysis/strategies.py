"""Which of a set's strategies are set side by side: the featured ones, rivals, the Pareto front, dials and paths."""

from collections.abc import Sequence

from htp_core.analysis.comparisons import Sweeps, sweeps
from htp_core.analysis.measures import CALLS, CAUSES, FAILED, NO_CAUSE, PATH_LENGTH
from htp_core.analysis.sets import ResultSet
from htp_core.analysis.variants import Variant
from htp_core.commitment.settings import PlaySettings

PlaySet = ResultSet[PlaySettings]
PlayVariant = Variant[PlaySettings]

LONG_PATH = 5
"""Paths of this many moves and more are few, and make one group."""
_DIALS = {"prior_noise", "threshold", "switch_after"}
_FEW = 8
"""So many strategies fit one chart, whatever their settings."""


def featured(results: PlaySet, *methods: str) -> list[PlayVariant]:
    """The variants of these methods, without the sweeps of a dial if there are many."""
    found = [each for each in results.variants if each.settings.traits.method in methods]
    if len(found) <= _FEW:
        return found
    usual = [each for each in found if not each.settings.chosen().keys() & _DIALS]
    # These commitments exist to use priors, and without them they only crowd the chart.
    informed = {each.settings.traits.commitment for each in usual if each.settings.has_priors} & {"guided", "threshold"}
    return [e for e in usual if e.settings.has_priors or e.settings.traits.commitment not in informed] or found[:_FEW]


def shown_at_first(results: PlaySet) -> list[PlayVariant]:
    asking = featured(results, "planner", "formalizer")
    return (asking if len(asking) <= _FEW else featured(results, "planner") or asking) or results.variants


def asking(variants: Sequence[PlayVariant]) -> list[PlayVariant]:
    """All but the baselines, which make no calls only because they have no model, and those that are not `measured`."""
    return [each for each in measured(variants) if each.settings.traits.asks]


def ranked(variants: Sequence[PlayVariant]) -> list[PlayVariant]:
    """Those that make calls on equal terms, and so may be on the Pareto front or be named the cheapest."""
    return [each for each in asking(variants) if not each.settings.traits.has_an_edge]


def measured(variants: Sequence[PlayVariant]) -> list[PlayVariant]:
    """Those whose calls and failed attempts are both known. An imported log may not tell them."""
    return [each for each in variants if each.has(CALLS, FAILED)]


def pareto_front(variants: Sequence[PlayVariant]) -> list[PlayVariant]:
    """Those that no other beats on calls or on failures without losing on the other, from the fewest calls up."""
    paid = {each: (round(each.calls.value, 9), round(each.failed.value, 9)) for each in ranked(variants)}
    front = [
        each
        for each, own in paid.items()
        if not any(other != own and other[0] <= own[0] and other[1] <= own[1] for other in paid.values())
    ]
    return sorted(front, key=paid.__getitem__)


def rivals(variants: Sequence[PlayVariant]) -> tuple[PlayVariant, PlayVariant] | None:
    """The pair to compare first: aggressive, with priors if it had them, against conservative."""
    variants = measured(variants)
    for method in ("planner", "formalizer"):
        plain = [
            each for each in variants if each.settings.traits.method == method and not each.settings.traits.switches
        ]
        bold, careful = (
            [e for e in plain if e.settings.traits.commitment == end] for end in ("aggressive", "conservative")
        )
        if bold and careful:
            return max(bold, key=lambda each: each.settings.has_priors), careful[0]
    even = [each for each in variants if not each.settings.traits.has_an_edge]
    by_calls = sorted(even if len(even) > 1 else variants, key=lambda each: each.calls.value)
    return (by_calls[0], by_calls[-1]) if len(by_calls) > 1 else None


def by_cause(variants: Sequence[PlayVariant]) -> tuple[list[PlayVariant], list[str]]:
    """Those whose causes are known, and the columns that add up to their failed attempts."""
    told = [each for each in variants if each.has(FAILED, *CAUSES)]
    told = [each.adding(**{NO_CAUSE: each.rows[FAILED] - each.rows[[*CAUSES]].sum(axis="columns")}) for each in told]
    return told, [*CAUSES, *[NO_CAUSE] * any(each.always(NO_CAUSE).value for each in told)]


def by_path_length(variant: PlayVariant) -> dict[int, PlayVariant]:
    return variant.split(variant.rows[PATH_LENGTH].astype("Int64").clip(upper=LONG_PATH))


def path_name(length: int) -> str:
    return f"{length}{'+' * (length == LONG_PATH)} move{'s' * (length != 1)}"


def without_noise(variant: PlayVariant) -> str:
    """The name that a strategy's variants share at every noise in the priors."""
    return variant.settings.model_copy(update={"prior_noise": 0.0}).variant_name


def dial_sweeps(variants: Sequence[PlayVariant], dial: str) -> Sweeps[PlaySettings]:
    """The strategies that were played at several values of a dial."""
    usual = PlaySettings.model_fields[dial].default

    def name(settings: PlaySettings) -> str:
        return settings.model_copy(update={dial: usual}).variant_name.replace(f" {usual} ", " ")

    return {name: line for name, line in sweeps(variants, dial, name).items() if len(line) > 1}

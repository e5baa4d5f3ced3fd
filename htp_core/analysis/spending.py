"""Success against what it took, in calls or in tokens. A run that failed or gave up counts with its cost."""

from collections.abc import Sequence
from dataclasses import replace

from htp_core.analysis.measures import ALL_TOKENS, INPUT_TOKENS, OUTPUT_TOKENS
from htp_core.analysis.methods import HTP, PlanSet, PlanVariant, is_ranked, with_options
from htp_core.analysis.selection import Selection
from htp_core.methods.settings import PlanSettings, ablations, whole_methods


def spenders(results: PlanSet) -> list[PlanSettings]:
    """The methods to set against each other. Where only HTP was run, its ablations take the others' place."""
    alone = {each.settings.method for each in results.variants} == {HTP.method}
    return with_options(results, [HTP, *ablations()] if alone else whole_methods())


def with_tokens(selection: Selection[PlanSettings]) -> Selection[PlanSettings]:
    """Each run gets `ALL_TOKENS`, which is unknown unless both its parts are known."""
    variants = [
        each.adding(**{ALL_TOKENS: each.rows[INPUT_TOKENS] + each.rows[OUTPUT_TOKENS]}) for each in selection.variants
    ]
    return replace(selection, variants=variants)


def ranked(variants: Sequence[PlanVariant], measure: str) -> list[PlanVariant]:
    """Those that may be compared, and whose every run tells what it spent."""
    return [each for each in variants if each.has(measure) and is_ranked(each)]


def best_buys(variants: Sequence[PlanVariant], measure: str) -> list[PlanVariant]:
    """From the cheapest up, those that no other beats in both success and cost."""
    points = {each: (round(each.always(measure).value, 9), -round(each.solved.value, 9)) for each in variants}

    def is_beaten(own: tuple[float, float]) -> bool:
        return any(other != own and other[0] <= own[0] and other[1] <= own[1] for other in points.values())

    return sorted((each for each in variants if not is_beaten(points[each])), key=points.__getitem__)

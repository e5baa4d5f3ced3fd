"""The benchmark's six rates."""

from collections.abc import Sequence

from htp_core.domains.domain import Figures, Rate
from htp_core.domains.travel.checker import COMMONSENSE, HARD


def rates(plans: Sequence[Figures]) -> list[Rate]:
    """Each from 0 to 1. Micro rates count constraints, and macro rates count plans that meet all of theirs.

    A run that delivered no plan has no figures, so of the hard constraints it misses only the budget, which every
    task has. The verdict on an empty text counts all that its task sets.
    """

    def met(*keys: str) -> list[int]:
        return [sum(plan.get(key) is True for key in keys) for plan in plans]

    commonsense, hard = (met(*(each.key for each in constraints)) for constraints in (COMMONSENSE, HARD))
    hard_set = [int(plan.get("hard_constraints_set") or 1) for plan in plans]
    all_hard = sum(passed == asked for passed, asked in zip(hard, hard_set, strict=True))
    count = max(len(plans), 1)
    return [
        Rate("Delivery rate", "Delivery", sum(met("delivered")) / count),
        Rate("Commonsense, micro", "Commonsense, micro", sum(commonsense) / (count * len(COMMONSENSE))),
        Rate("Commonsense, macro", "Commonsense, macro", commonsense.count(len(COMMONSENSE)) / count),
        Rate("Hard constraints, micro", "Hard, micro", sum(hard) / max(sum(hard_set), 1)),
        Rate("Hard constraints, macro", "Hard, macro", all_hard / count),
        Rate("Success rate", "", sum(met("success")) / count),
    ]

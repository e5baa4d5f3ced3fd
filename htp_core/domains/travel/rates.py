"""The benchmark's six rates."""

from collections.abc import Sequence

from htp_core.domains.travel.checker import COMMONSENSE, HARD, Constraint
from htp_core.runs.events.planning import Verdict


def rates(verdicts: Sequence[Verdict | None]) -> dict[str, float]:
    """Each from 0 to 1. Micro rates count constraints, and macro rates count plans that meet all of theirs.

    None is a plan that was not delivered. It names no task, so of the hard constraints it misses only the budget,
    which every task has. The verdict on an empty text counts all that its task sets.
    """
    figures = [verdict.figures if verdict else {} for verdict in verdicts]

    def met(constraints: Sequence[Constraint]) -> list[int]:
        return [sum(plan.get(constraint.key) is True for constraint in constraints) for plan in figures]

    commonsense, hard = met(COMMONSENSE), met(HARD)
    hard_set = [int(plan.get("hard_constraints_set") or 1) for plan in figures]
    plans = max(len(verdicts), 1)
    return {
        "delivery": sum(bool(plan.get("delivered")) for plan in figures) / plans,
        "commonsense_micro": sum(commonsense) / (plans * len(COMMONSENSE)),
        "commonsense_macro": commonsense.count(len(COMMONSENSE)) / plans,
        "hard_micro": sum(hard) / max(sum(hard_set), 1),
        "hard_macro": sum(passed == asked for passed, asked in zip(hard, hard_set, strict=True)) / plans,
        "success": sum(bool(verdict and verdict.success) for verdict in verdicts) / plans,
    }

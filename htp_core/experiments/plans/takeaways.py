"""What each analysis of planning results comes to, in one sentence. Methods are compared on shared tasks only."""

from collections.abc import Sequence

from htp_core.experiments.intervals import Difference, paired_difference
from htp_core.experiments.plans import paper
from htp_core.experiments.plans.measures import CALLS, DOLLARS, INPUT_TOKENS, OUTPUT_TOKENS, Prices, spent
from htp_core.experiments.plans.sets import HTP, Group, PlanSet, Sweep
from htp_core.experiments.plans.tables import amount

_COT = "Chain of thought"


def on_methods(results: PlanSet, groups: Sequence[Group], model: str) -> str:
    if not groups:
        return "This set has no run of whole HTP or of a baseline."
    opening = f"{_with(results)}, {_solves(groups[0])}"
    if gaps := _gaps(groups):
        rival, gap = min(gaps, key=lambda pair: pair[1].value)
        return f"{opening}; its strongest rival here, {_inline(rival)}, {_stands(gap)}."
    if published := paper.table_1(results.domain, model):
        chain, whole = (published[label]["success"] for label in (_COT, HTP.label))
        theirs = f"{model} solves {whole:g}% with HTP and {chain:g}% with chain of thought"
        return f"{opening}; on the paper's own tasks, {theirs}."
    return f"{opening}."


def on_ablations(results: PlanSet, groups: Sequence[Group]) -> str:
    gaps = _gaps(groups)
    if not gaps:
        return "This set has no task that was run both with whole HTP and with a module left out."
    opening = f"{_with(results)}, {_solves(groups[0])}"
    if not any(gap.higher or gap.lower for _, gap in gaps):
        return f"{opening}, and no ablation that was run changes any task's result."
    weakest, gap = max(gaps, key=lambda pair: pair[1].value)
    return f"{opening}; the weakest ablation, {_inline(weakest)}, {_stands(gap)}."


def on_difficulty(results: PlanSet, group: Group) -> str:
    (easy, first), *harder = group.by_difficulty().items()
    if not harder:
        return f"{_with(results)}, {_solves(group)}, all of one difficulty: {easy}."
    hard, last = harder[-1]
    return f"{_with(results)}, {_solves(first)} at {easy}, and {_share(last)} at {hard}."


def on_pruning(results: PlanSet, sweep: Sweep) -> str:
    if not sweep:
        return "This set has no run of whole HTP."
    pruning = max(sweep, key=lambda name: (len(sweep[name]), name == HTP.pruning))
    line = sweep[pruning]
    narrow, wide = line[min(line)], line[max(line)]
    gap = paired_difference(narrow.rows, wide.rows, "success")
    if narrow is wide or gap is None:
        return f"{_with(results)}, HTP with {_solves(wide)}; no task was run at two widths with that pruning."
    calls = f"{amount(results, wide, CALLS)} {results.calls} a task against {amount(results, narrow, CALLS)}"
    standing = _stands(gap, f"width {min(line)}")
    return f"{_with(results)} and {pruning} pruning, width {max(line)} {standing}, for {calls}."


def on_cost(results: PlanSet, group: Group, prices: Prices | None) -> str:
    opening = f"{_with(results)}, {_inline(group)} takes {amount(results, group, CALLS)} {results.calls} a task"
    if results.is_rule_based:
        return f"{opening}, and no tokens; a model would be called at each of those steps."
    if not (spent(group, INPUT_TOKENS) and spent(group, OUTPUT_TOKENS)):
        return f"{opening}; its tokens were not reported, so its cost is unknown."
    tokens = f"{amount(results, group, INPUT_TOKENS)} tokens in and {amount(results, group, OUTPUT_TOKENS)} out"
    cost = f", which cost {amount(results, group, DOLLARS, prices)} at your prices" if prices else ""
    return f"{opening}, with {tokens}{cost}."


def _gaps(groups: Sequence[Group]) -> list[tuple[Group, Difference]]:
    """How far whole HTP is ahead of each other group that shares tasks with it."""
    if not groups or groups[0].label != HTP.label:
        return []
    gaps = ((other, paired_difference(groups[0].rows, other.rows, "success")) for other in groups[1:])
    return [(other, gap) for other, gap in gaps if gap]


def _stands(gap: Difference, first: str = "it") -> str:
    """Where the second of a pair stands."""
    shared = "the one task they share" if gap.n == 1 else f"the same {gap.n} tasks"
    points = f"{abs(gap.value) * 100:.3g}"
    if gap.value == 0:
        return f"does as well as {first} on {shared}"
    doubt = "" if gap.is_clear else " (which could be chance)"
    return f"is {points} points {'behind' if gap.value > 0 else 'ahead of'} {first} on {shared}{doubt}"


def _with(results: PlanSet) -> str:
    return "With rule-based answers" if results.is_rule_based else f"With answers by {results.answered_by}"


def _solves(group: Group) -> str:
    return f"{_inline(group)} solves {_share(group)}"


def _share(group: Group) -> str:
    return f"{group.success.value:.0%} of {group.success.n} task{'s' * (group.success.n != 1)}"


def _inline(group: Group) -> str:
    """The name inside a sentence."""
    return group.name if group.name.startswith(HTP.label) else group.name[0].lower() + group.name[1:]

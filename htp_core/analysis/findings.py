"""What each analysis comes to, in one computed sentence. The pages and the report say the same."""

from collections.abc import Sequence

from htp_core.analysis.comparisons import Sweeps, gap
from htp_core.analysis.costs import COST, Prices, WinningRange
from htp_core.analysis.measures import (
    CALLS,
    CAUSES,
    DOLLARS,
    FAILED,
    INPUT_TOKENS,
    ON_PRIORS,
    ON_UNSEEN,
    OUTPUT_TOKENS,
    SOLVED,
    TOKENS,
)
from htp_core.analysis.methods import HTP, PlanSet, PlanVariant
from htp_core.analysis.published import hypertree as paper
from htp_core.analysis.statistics import Difference, mean
from htp_core.analysis.strategies import PlayVariant, by_path_length, path_name, rivals
from htp_core.analysis.tables import amount
from htp_core.methods.settings import PlanSettings
from htp_core.phrases import counted

CAUSE_MEANINGS = {
    "Assumed": "a wrong guess about something unseen",
    "Known": "going against what it had seen or been told",
    "Location": "a wrong idea of where it was",
    "PDDL": "no readable or solvable plan",
}


def trade_off(variants: Sequence[PlayVariant], calls_name: str) -> str:
    if pair := rivals(variants):
        return contrast(*pair, calls_name)
    only = variants[0]
    return f"{only.name} averages {only.calls.value:.2f} {calls_name} and {only.failed.value:.2f} failed attempts."


def contrast(first: PlayVariant, second: PlayVariant, calls_name: str) -> str:
    calls, failed = gap(first, second, CALLS), gap(first, second, FAILED)
    if calls is None or failed is None:
        return f"{first.name} and {second.name} have no problem in common, so they cannot be compared."
    joint = "but" if calls.value * failed.value < 0 else "and"
    doubts = [name for name, each in (("calls", calls), ("failures", failed)) if each.value and not each.is_clear]
    doubt = f"; at n = {calls.n}, the gap in {' and in '.join(doubts)} may be chance" if doubts else ""
    return (
        f"On average, {first.name} makes {_amount(calls)} {calls_name} {'than' if calls.value else 'as'} "
        f"{second.name}, {joint} {_amount(failed)} failed attempts{doubt}."
    )


def accuracy(variants: Sequence[PlayVariant]) -> str:
    worst = min(variants, key=lambda each: each.solved.value)
    solved = "Every strategy here solves every problem"
    if worst.solved.value < 1:
        solved = f"{worst.name} solves the fewest problems, {worst.solved.value:.0%}"
    tokens = {each.name: found.value for each in variants if (found := each.estimate(TOKENS))}
    if not tokens:
        return f"{solved}."
    wordiest = max(tokens, key=tokens.__getitem__)
    return f"{solved}; {wordiest} writes the most, {tokens[wordiest]:,.0f} tokens per problem."


def path_lengths(variant: PlayVariant) -> str:
    groups = by_path_length(variant)
    shortest, longest = min(groups), max(groups)
    if shortest == longest:
        return f"Every problem of {variant.name} takes {path_name(shortest)}, so there are no lengths to compare."
    growth = change(groups[shortest], groups[longest])
    return f"From {path_name(shortest)} to {path_name(longest)}, {variant.name} {growth}."


def change(before: PlayVariant, after: PlayVariant) -> str:
    return (
        f"goes from {before.calls.value:.2f} to {after.calls.value:.2f} calls, "
        f"and from {before.failed.value:.2f} to {after.failed.value:.2f} failed attempts"
    )


def causes(variants: Sequence[PlayVariant]) -> str:
    counts = {cause: sum(int(each.rows[column].sum()) for each in variants) for column, cause in CAUSES.items()}
    total, main = sum(counts.values()), max(counts, key=counts.__getitem__)
    if not total:
        return "No attempt failed."
    share = "Every failed attempt" if counts[main] == total else f"{counts[main]:,} of the {total:,} failed attempts"
    return f"{share} here came from {CAUSE_MEANINGS[main]}."


def guesses(variant: PlayVariant) -> str:
    unseen, priors = variant.always(ON_UNSEEN).value, variant.always(ON_PRIORS).value
    if not unseen:
        return f"{variant.name} never plans over a connection that it has not seen."
    stated = f", and {priors:.0%} on one that the priors state" if variant.settings.has_priors else ""
    return f"In an average episode, {unseen:.0%} of the plans of {variant.name} rely on an unseen connection{stated}."


def cheapest(ranked: Sequence[PlayVariant]) -> str:
    """`ranked` comes from `costs.priced`."""
    best = ranked[0]
    sentence = f"{best.name} is cheapest, at {best.always(COST).value:.2f} per problem"
    if best.solved.value < 1:
        sentence += f", though it solves only {best.solved.value:.0%}"
    lead = gap(ranked[1], best, COST) if len(ranked) > 1 else None
    if lead is None:
        return f"{sentence}."
    if not lead.value:
        return f"{sentence}; {ranked[1].name} costs the same."
    clear = lead.is_clear and lead.value > 0
    return f"{sentence}; its lead over {ranked[1].name} {'is clear' if clear else 'may be chance'}."


def winners(ranges: Sequence[WinningRange]) -> str:
    first, last = ranges[0], ranges[-1]
    if first is last:
        return f"{first.winner.name} wins whatever a failure costs."
    return f"{first.winner.name} wins if a failure costs {first.span}, and {last.winner.name} at {last.span}."


def _amount(difference: Difference) -> str:
    if not difference.value:
        return "as many"
    return f"{abs(difference.value):.2f} {'more' if difference.value > 0 else 'fewer'}"


def on_methods(results: PlanSet, variants: Sequence[PlanVariant], model: str) -> str:
    if not variants:
        return "This set has no run of whole HTP or of a baseline."
    opening = f"{_with(results)}, {_solves(variants[0])}"
    if leads := _leads(variants):
        rival, lead = min(leads, key=lambda pair: pair[1].value)
        return f"{opening}; its strongest rival here, {_inline(rival)}, {_stands(lead)}."
    if published := paper.success(1, results.domain).get(model):
        chain, whole = published["Chain of thought"], published[HTP.label]
        theirs = f"{model} solves {whole:g}% with HTP and {chain:g}% with chain of thought"
        return f"{opening}; on the paper's own tasks, {theirs}."
    return f"{opening}."


def on_ablations(results: PlanSet, variants: Sequence[PlanVariant]) -> str:
    leads = _leads(variants)
    if not leads:
        return "This set has no task that was run both with whole HTP and with a module left out."
    opening = f"{_with(results)}, {_solves(variants[0])}"
    if not any(lead.higher or lead.lower for _, lead in leads):
        return f"{opening}, and no ablation that was run changes any task's result."
    weakest, lead = max(leads, key=lambda pair: pair[1].value)
    return f"{opening}; the weakest ablation, {_inline(weakest)}, {_stands(lead)}."


def on_difficulty(results: PlanSet, variant: PlanVariant) -> str:
    (easy, first), *harder = variant.by_difficulty().items()
    if not harder:
        return f"{_with(results)}, {_solves(variant)}, all of one difficulty: {easy}."
    hard, last = harder[-1]
    return f"{_with(results)}, {_solves(first)} at {easy}, and {_share(last)} at {hard}."


def on_pruning(results: PlanSet, sweep: Sweeps[PlanSettings]) -> str:
    if not sweep:
        return "This set has no run of whole HTP."
    pruning = max(sweep, key=lambda name: (len(sweep[name]), name == HTP.pruning))
    line = sweep[pruning]
    narrow, wide = line[min(line)], line[max(line)]
    lead = gap(narrow, wide, SOLVED)
    if narrow is wide or lead is None:
        return f"{_with(results)}, HTP with {_solves(wide)}; no task was run at two widths with that pruning."
    calls = f"{amount(results, wide, CALLS)} {results.calls_name} a task against {amount(results, narrow, CALLS)}"
    standing = _stands(lead, f"width {min(line)}")
    return f"{_with(results)} and {pruning} pruning, width {max(line)} {standing}, for {calls}."


def on_cost(results: PlanSet, variant: PlanVariant, prices: Prices | None) -> str:
    opening = (
        f"{_with(results)}, {_inline(variant)} takes {amount(results, variant, CALLS)} {results.calls_name} a task"
    )
    if results.is_rule_based:
        return f"{opening}, and no tokens; a model would be called at each of those steps."
    if not (mean(variant.rows, INPUT_TOKENS) and mean(variant.rows, OUTPUT_TOKENS)):
        return f"{opening}; its tokens were not reported, so its cost is unknown."
    tokens = f"{amount(results, variant, INPUT_TOKENS)} tokens in and {amount(results, variant, OUTPUT_TOKENS)} out"
    cost = f", which cost {amount(results, variant, DOLLARS, prices)} at your prices" if prices else ""
    return f"{opening}, with {tokens}{cost}."


def _leads(variants: Sequence[PlanVariant]) -> list[tuple[PlanVariant, Difference]]:
    """How far whole HTP is ahead of each other variant that shares tasks with it."""
    if not variants or variants[0].settings.method_label != HTP.label:
        return []
    leads = ((other, gap(variants[0], other, SOLVED)) for other in variants[1:])
    return [(other, lead) for other, lead in leads if lead]


def _stands(lead: Difference, first: str = "it") -> str:
    """Where the second of a pair stands."""
    shared = "the one task they share" if lead.n == 1 else f"the same {lead.n} tasks"
    points = f"{abs(lead.value) * 100:.3g}"
    if lead.value == 0:
        return f"does as well as {first} on {shared}"
    doubt = "" if lead.is_clear else " (which could be chance)"
    return f"is {points} points {'behind' if lead.value > 0 else 'ahead of'} {first} on {shared}{doubt}"


def _with(results: PlanSet) -> str:
    return "With rule-based answers" if results.is_rule_based else f"With answers by {results.first['answered_by']}"


def _solves(variant: PlanVariant) -> str:
    return f"{_inline(variant)} solves {_share(variant)}"


def _share(variant: PlanVariant) -> str:
    return f"{variant.solved.value:.0%} of {counted(variant.n, 'task')}"


def _inline(variant: PlanVariant) -> str:
    """The name inside a sentence."""
    return variant.name if variant.name.startswith(HTP.label) else variant.name[0].lower() + variant.name[1:]

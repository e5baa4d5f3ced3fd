"""What a chart shows, in one computed sentence. The page and the report say the same."""

from collections.abc import Sequence

from htp_core.experiments.episodes.comparing import by_path_length, gap, path_name, rivals
from htp_core.experiments.episodes.costs import COST, Reign
from htp_core.experiments.episodes.variants import CALLS, CAUSES, FAILED, ON_PRIORS, ON_UNSEEN, TOKENS, Variant
from htp_core.experiments.intervals import Difference

CAUSE_MEANINGS = {
    "Assumed": "a wrong guess about something unseen",
    "Known": "going against what it had seen or been told",
    "Location": "a wrong idea of where it was",
    "PDDL": "no readable or solvable plan",
}


def trade_off(variants: Sequence[Variant], calls_name: str) -> str:
    if pair := rivals(variants):
        return contrast(*pair, calls_name)
    only = variants[0]
    return f"{only.name} averages {only.calls.value:.2f} {calls_name} and {only.failed.value:.2f} failed attempts."


def contrast(first: Variant, second: Variant, calls_name: str) -> str:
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


def accuracy(variants: Sequence[Variant]) -> str:
    worst = min(variants, key=lambda each: each.solved.value)
    solved = "Every strategy here solves every problem"
    if worst.solved.value < 1:
        solved = f"{worst.name} solves the fewest problems, {worst.solved.value:.0%}"
    tokens = {each.name: found.value for each in variants if (found := each.estimate(TOKENS))}
    if not tokens:
        return f"{solved}."
    wordiest = max(tokens, key=tokens.__getitem__)
    return f"{solved}; {wordiest} writes the most, {tokens[wordiest]:,.0f} tokens per problem."


def path_lengths(variant: Variant) -> str:
    groups = by_path_length(variant)
    shortest, longest = min(groups), max(groups)
    if shortest == longest:
        return f"Every problem of {variant.name} takes {path_name(shortest)}, so there are no lengths to compare."
    growth = change(groups[shortest], groups[longest])
    return f"From {path_name(shortest)} to {path_name(longest)}, {variant.name} {growth}."


def change(before: Variant, after: Variant) -> str:
    return (
        f"goes from {before.calls.value:.2f} to {after.calls.value:.2f} calls, "
        f"and from {before.failed.value:.2f} to {after.failed.value:.2f} failed attempts"
    )


def causes(variants: Sequence[Variant]) -> str:
    counts = {cause: sum(int(each.rows[column].sum()) for each in variants) for column, cause in CAUSES.items()}
    total, main = sum(counts.values()), max(counts, key=counts.__getitem__)
    if not total:
        return "No attempt failed."
    share = "Every failed attempt" if counts[main] == total else f"{counts[main]:,} of the {total:,} failed attempts"
    return f"{share} here came from {CAUSE_MEANINGS[main]}."


def guesses(variant: Variant) -> str:
    unseen, priors = variant.always(ON_UNSEEN).value, variant.always(ON_PRIORS).value
    if not unseen:
        return f"{variant.name} never plans over a connection that it has not seen."
    stated = f", and {priors:.0%} on one that the priors state" if variant.has_priors else ""
    return f"In an average episode, {unseen:.0%} of the plans of {variant.name} rely on an unseen connection{stated}."


def cheapest(ranked: Sequence[Variant]) -> str:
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


def winners(reigns: Sequence[Reign]) -> str:
    first, last = reigns[0], reigns[-1]
    if first is last:
        return f"{first.winner.name} wins whatever a failure costs."
    return f"{first.winner.name} wins if a failure costs {first.span}, and {last.winner.name} at {last.span}."


def _amount(difference: Difference) -> str:
    if not difference.value:
        return "as many"
    return f"{abs(difference.value):.2f} {'more' if difference.value > 0 else 'fewer'}"

"""What each analysis of episodes comes to, in computed sentences. The page and the report say the same."""

from collections.abc import Sequence

from htp_core.analysis.comparisons import gap, least, most, on_same_tasks
from htp_core.analysis.costs import COST, Weights, cheapest_of, cost_of, winning_ranges
from htp_core.analysis.measures import CALLS, FAILED, HEADINGS, ON_PRIORS, ON_UNSEEN, SOLVED, TOKENS
from htp_core.analysis.statistics import Difference
from htp_core.analysis.strategies import PlayVariant, by_cause, by_path_length, measured, path_name, rivals
from htp_core.phrases import listed

UNRANKED = "These strategies did not all play the same problems, so they are not ranked."
NO_OUTCOME = "These logs record no outcome, so nothing is known to be solved or to have failed."
CAUSE_MEANINGS = {
    "Assumed": "a wrong guess about something unseen",
    "Known": "going against what it had seen or been told",
    "Location": "a wrong idea of where it was",
    "PDDL": "a misworded action, or no usable plan",
    "Unknown": "something that the observations do not tell",
}


def trade_off(variants: Sequence[PlayVariant], calls_name: str) -> str:
    if pair := rivals(variants):
        return contrast(*pair, calls_name)
    only = (measured(variants) or variants)[0]
    calls, failed = (
        f"{found.value:.2f}" if (found := only.estimate(column)) else "an unknown number of"
        for column in (CALLS, FAILED)
    )
    return f"{only.name} averages {calls} {calls_name} and {failed} failed attempts."


def contrast(first: PlayVariant, second: PlayVariant, calls_name: str) -> str:
    if unknown := [each for each in (first, second) if not each.has(CALLS, FAILED)]:
        return f"{untold(unknown)} So {first.name} and {second.name} are not compared."
    calls, failed = gap(first, second, CALLS), gap(first, second, FAILED)
    if calls is None or failed is None or first.tasks != second.tasks:
        played = "are not known to have played" if first.rows["imported"].notna().any() else "did not play"
        return f"{first.name} and {second.name} {played} the same problems, so they are not compared."
    joint = "but" if calls.value * failed.value < 0 else "and"
    doubts = [name for name, each in (("calls", calls), ("failures", failed)) if each.value and not each.is_clear]
    doubt = f"; at n = {calls.n}, the gap in {' and in '.join(doubts)} may be chance" if doubts else ""
    return (
        f"On average, {first.name} makes {_amount(calls)} {calls_name} {'than' if calls.value else 'as'} "
        f"{second.name}, {joint} {_amount(failed)} failed attempts{doubt}."
    )


def untold(variants: Sequence[PlayVariant]) -> str:
    """On those that are not `measured`. It is empty if all are."""
    lacking = {"calls": CALLS, "failed attempts": FAILED}
    return " ".join(
        f"The logs of {names(unknown)} do not all tell their {what}."
        for what, column in lacking.items()
        if (unknown := [each for each in variants if not each.has(column)])
    )


def accuracy(variants: Sequence[PlayVariant]) -> str:
    if not all(each.has(SOLVED) for each in variants):
        return NO_OUTCOME
    if not on_same_tasks(variants):
        return UNRANKED
    worst = least(variants, lambda each: each.solved.value)
    share = worst[0].solved.value
    if len(worst) == len(variants):
        solved = f"Every strategy here solves {'every problem' if share == 1 else f'{share:.0%} of the problems'}"
    else:
        solved = f"{_do(worst, 'solves', 'tie for')} the fewest problems, {share:.0%}"
    if not (writers := [each for each in variants if each.estimate(TOKENS)]):
        return f"{solved}."
    wordiest = most(writers, lambda each: each.always(TOKENS).value)
    tokens = wordiest[0].always(TOKENS).value
    return f"{solved}; {_do(wordiest, 'writes', 'tie for')} the most tokens, {tokens:,.0f} per problem."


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
    variants, columns = by_cause(variants)
    counts = {HEADINGS[column]: sum(int(each.rows[column].sum()) for each in variants) for column in columns}
    total, (main, *tied) = sum(counts.values()), most(list(counts), counts.__getitem__)
    if not total:
        return "No attempt failed."
    if tied:
        return (
            f"{listed([main, *tied])} tie as the main cause, each with {counts[main]:,} of {total:,} failed attempts."
        )
    share = "Every failed attempt" if counts[main] == total else f"{counts[main]:,} of the {total:,} failed attempts"
    return f"{share} here came from {CAUSE_MEANINGS[main]}."


def guesses(variant: PlayVariant) -> str:
    unseen, priors = variant.always(ON_UNSEEN).value, variant.always(ON_PRIORS).value
    if not unseen:
        return f"{variant.name} never plans over a connection that it has not seen."
    stated = f", and {priors:.0%} on one that the priors state" if variant.settings.has_priors else ""
    return f"In an average episode, {unseen:.0%} of the plans of {variant.name} rely on an unseen connection{stated}."


def cheapest(ranked: Sequence[PlayVariant], weights: Weights, of: int) -> str:
    """`ranked` comes from `costs.priced`, and the results hold `of` strategies that could be ranked."""
    if not on_same_tasks(ranked):
        return UNRANKED
    best, cost = cheapest_of(ranked), f"{cost_of(ranked[0]):{weights.form}} per problem"
    if len(ranked) == 1:
        return f"{best[0].name}, the only one weighed, costs {cost}{_though(best)}."
    sentence = f"{_of(ranked, of)}, {_do(best, 'is', 'tie for')} cheapest, at {cost}{_though(best)}"
    if len(best) > 1:
        return f"{sentence}."
    following = cheapest_of(ranked[1:])
    is_clear = all(lead.is_clear for each in following if (lead := gap(each, best[0], COST)))
    return f"{sentence}; its lead over {names(following)} {'is clear' if is_clear else 'may be chance'}."


def winners(ranked: Sequence[PlayVariant], weights: Weights, of: int) -> str:
    """It takes what `cheapest` takes, and so names the same strategy."""
    if len(ranked) == 1 or not on_same_tasks(ranked):
        return cheapest(ranked, weights, of)
    first, *later = winning_ranges(ranked)
    best, opening = cheapest_of(ranked), f"{_of(ranked, of)}, {_do(first.winners, 'wins', 'tie')}"
    cost = f"{cost_of(best[0]):{weights.form}}"
    at_prices = f"At your prices, {_do(best, 'is', 'tie for')} cheapest, at {cost}{_though(best)}."
    if not later:
        return f"{opening} whatever a failure costs. {at_prices}"
    last = f"{_do(later[-1].winners, 'wins', 'tie')} at {later[-1].span}"
    return f"{opening} if a failure costs {first.span}, and {last}. {at_prices}"


def names(variants: Sequence[PlayVariant]) -> str:
    return listed([each.name for each in variants], most=3)


def _of(ranked: Sequence[PlayVariant], of: int) -> str:
    if len(ranked) == of:
        return f"Of these {of} strategies"
    return f"Of {len(ranked)} strategies shown (of {of} that are ranked)"


def _do(variants: Sequence[PlayVariant], one: str, several: str) -> str:
    return f"{names(variants)} {one if len(variants) == 1 else several}"


def _though(best: Sequence[PlayVariant]) -> str:
    """Giving up early is cheap."""
    if not all(each.has(SOLVED) for each in best):
        return ""
    worst = least(best, lambda each: each.solved.value)
    share = worst[0].solved.value
    who = "it" if len(best) == 1 else "each" if len(worst) == len(best) else worst[0].name
    return f", though {who} solves {f'only {share:.0%}' if share else 'no problem'}" if share < 1 else ""


def _amount(difference: Difference) -> str:
    if not difference.value:
        return "as many"
    return f"{abs(difference.value):.2f} {'more' if difference.value > 0 else 'fewer'}"

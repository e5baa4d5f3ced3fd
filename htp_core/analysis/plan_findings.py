"""What each analysis of planning runs comes to, in computed sentences. The page and the report say the same."""

from collections.abc import Sequence
from dataclasses import replace

from htp_core.analysis.comparisons import gap, least, most, on_same_tasks
from htp_core.analysis.costs import Prices
from htp_core.analysis.measures import CALLS, CHECKS, DOLLARS, INPUT_TOKENS, OUTPUT_TOKENS, SOLVED, amount_text
from htp_core.analysis.methods import HTP, PlanSet, PlanVariant, by_pruning, is_ranked, short_names
from htp_core.analysis.models import inline
from htp_core.analysis.published import hypertree as paper
from htp_core.analysis.spending import ranked
from htp_core.analysis.statistics import equal, mean
from htp_core.analysis.tables import amount
from htp_core.phrases import counted, listed

NO_METHOD = "This set has no run of whole HTP or of a baseline."
_MOST_NAMED = 3
_UNEVEN = "did not all run the same tasks, so they are not compared"


def on_methods(results: PlanSet, variants: Sequence[PlanVariant], model: str) -> str:
    if not variants:
        return NO_METHOD
    names = short_names(variants)
    first, *rivals = [replace(each, name=names[each]) for each in variants]
    opening = f"{_with(results)}, {_solves(first)}{_checking(results, first)}"
    if not on_same_tasks(variants):
        return f"{opening}; the methods {_UNEVEN}."
    if rivals := [each for each in rivals if is_ranked(each) == is_ranked(first)]:
        strongest = most(rivals, lambda each: each.solved.value)
        if len(strongest) > _MOST_NAMED and equal(strongest[0].solved.value, first.solved.value):
            return f"{opening}; {len(strongest)} other methods tie with it, and none does better."
        is_other = any(each.settings.method != first.settings.method for each in strongest)
        role = "its strongest rival" if is_other else "the best other setting"
        return f"{opening}; {_each_stands(role, strongest, first)}."
    if results.is_apart:
        return f"{opening}."
    if published := paper.success(1, results.domain).get(model):
        chain, whole = published["Chain of thought"], published[HTP.label]
        theirs = f"{model} solves {whole:g}% with HTP and {chain:g}% with chain of thought"
        return f"{opening}; on the paper's own tasks, {theirs}."
    return f"{opening}."


def on_ablations(results: PlanSet, variants: Sequence[PlanVariant]) -> str:
    if len(variants) < 2 or variants[0].settings.without:
        return "This set has no task that was run both with whole HTP and with a module left out."
    whole, *ablations = variants
    opening, notes = f"{_with(results)}, {_solves(whole)}", "".join(f" {each.note}" for each in ablations if each.note)
    if not on_same_tasks(variants):
        return f"{opening}; it and its ablations {_UNEVEN}.{notes}"
    if not (telling := [each for each in ablations if not each.note]):
        return f"{opening}.{notes}"
    if not any(lead.higher or lead.lower for each in telling if (lead := gap(whole, each, SOLVED))):
        return f"{opening}, and {listed([*map(_inline, telling)])} changed no task's result.{notes}"
    weakest = least(telling, lambda each: each.solved.value)
    return f"{opening}; {_each_stands('the weakest ablation', weakest, whole)}.{notes}"


def on_difficulty(results: PlanSet, variant: PlanVariant) -> str:
    (easy, first), *harder = variant.by_difficulty().items()
    if not harder:
        return f"{_with(results)}, {_solves(variant)}, all of one difficulty: {easy}."
    hard, last = harder[-1]
    return f"{_with(results)}, {_solves(first)} at {easy}, and {_share(last)} at {hard}."


def on_pruning(results: PlanSet, variants: Sequence[PlanVariant]) -> str:
    if not variants:
        return "This set has no run of whole HTP."
    plain = [each for each in variants if not each.settings.chosen_options]
    repaired = [each for each in variants if "repairs" in each.settings.chosen_options]
    return " ".join(filter(None, [_on_widths(results, plain or variants), _on_repairs(results, repaired, plain)]))


def _on_repairs(results: PlanSet, repaired: Sequence[PlanVariant], plain: Sequence[PlanVariant]) -> str:
    """The narrowest beam with the most repairs, against the same without, and the narrowest that does as well."""
    for one in sorted(repaired, key=lambda each: (each.settings.width, -each.settings.chosen_options["repairs"])):
        alike = [each for each in plain if each.settings.pruning == one.settings.pruning and each.tasks == one.tasks]
        line = {each.settings.width: each for each in alike}
        if (width := one.settings.width) not in line:
            continue
        repairs = counted(one.settings.chosen_options["repairs"], "repair")
        said = f"At width {width}, with up to {repairs} (beyond the paper), it solves {one.solved.value:.0%}"
        said += f" for {amount(results, one, CALLS)} calls, against {line[width].solved.value:.0%} with none"
        as_good = [other for other in line if other > width and line[other].solved.value >= one.solved.value]
        if one.solved.value <= line[width].solved.value or max(line) == width:
            return f"{said}."
        if not as_good:
            return f"{said}; no wider beam does as well, but only repairs may pass the limit on branches."
        return f"{said}; width {min(as_good)} does as well, for {amount(results, line[min(as_good)], CALLS)}."
    return ""


def _on_widths(results: PlanSet, variants: Sequence[PlanVariant]) -> str:
    sweep = by_pruning(variants)
    name = max(sweep, key=lambda name: (len(sweep[name]), name == HTP.pruning))
    line, pruning = sweep[name], "{} pruning{}{}".format(*name.partition(","))
    narrow, wide = line[min(line)], line[max(line)]
    if narrow is wide:
        return f"{_with(results)}, HTP with {_solves(wide)}; these tasks have no second width with that pruning."
    if narrow.tasks != wide.tasks:
        return f"{_with(results)}, HTP with {_solves(wide)}; the widths {_UNEVEN}."
    calls = f"{amount(results, wide, CALLS)} {results.calls_name} a task against {amount(results, narrow, CALLS)}"
    standing = _stands([wide], narrow, f"width {min(line)}")
    return f"{_with(results)} and {pruning}, width {max(line)} {standing}, for {calls}."


def on_cost(results: PlanSet, variant: PlanVariant, prices: Prices | None) -> str:
    name = inline(short_names([variant])[variant])
    opening = f"{_with(results)}, {name} takes {amount(results, variant, CALLS)} {results.calls_name} a task"
    if results.is_rule_based:
        return f"{opening}, and no tokens; a model would be called at each of those steps."
    if not (mean(variant.rows, INPUT_TOKENS) and mean(variant.rows, OUTPUT_TOKENS)):
        return f"{opening}; its tokens were not reported, so its cost is unknown."
    tokens = f"{amount(results, variant, INPUT_TOKENS)} tokens in and {amount(results, variant, OUTPUT_TOKENS)} out"
    cost = f", which cost {amount(results, variant, DOLLARS, prices)} at your prices" if prices else ""
    return f"{opening}, with {tokens}{cost}."


def on_spending(results: PlanSet, variants: Sequence[PlanVariant], measure: str) -> str:
    """The variants come from `spending.with_tokens`."""
    if not variants:
        return NO_METHOD
    noun = "models" if results.is_imported else "methods"
    unit, short = results.calls_name if measure == CALLS else "tokens", short_names(variants)
    if results.is_rule_based and measure != CALLS:
        return f"{_with(results)}, there are no tokens to set success against: rules use none."
    if not (known := [each for each in variants if each.has(measure)]):
        return f"{_with(results)}, the {unit} are unknown in some or all runs, so success cannot be set against them."

    def cost(variant: PlanVariant) -> float:
        return variant.always(measure).value

    def name(variant: PlanVariant) -> str:
        return short[variant] if results.is_imported else inline(short[variant])

    rivals = ranked(known, measure) or known[:1]
    if len(rivals) == 1 or not on_same_tasks(variants):
        first, uneven = rivals[0], "" if on_same_tasks(variants) else f"; the methods {_UNEVEN}"
        spent = f"{amount_text(cost(first), measure)} {unit} a task{_checking(results, first)}"
        return f"{_with(results)}, {name(first)} solves {_share(first)} for {spent}{uneven}."
    best = most(rivals, lambda each: each.solved.value)
    lead, others = least(best, cost)[0], [each for each in rivals if each not in best]
    spent, cheapest = f"{amount_text(cost(lead), measure)} {unit} a task", least(best, cost)
    if len(best) > 1:
        who = listed([*map(name, cheapest)], _MOST_NAMED) + (" spend" if len(cheapest) > 1 else " spends")
        tie = "tie for the lead" if lead.solved.value else "tie"
        opening = f"{len(best)} {noun} {tie} at {_share(lead)}, and of those {who} the least, {spent}"
    else:
        is_clear = all(found.is_clear for each in others if (found := gap(lead, each, SOLVED)))
        doubt = "" if is_clear else " (a lead that could be chance)"
        opening = f"{name(lead)} solves the most, {_share(lead)}{doubt}, for {spent}"
    told = []
    for role, tied in (("the cheapest", least(rivals, cost)), ("the dearest", most(rivals, cost))):
        if not equal(cost(tied[0]), cost(lead)):
            top = most(tied, lambda each: each.solved.value)
            who = f"{'the best of ' * (top != tied)}{role}, {listed([*map(name, top)], _MOST_NAMED)},"
            told.append(
                f"{who} solve{'s' * (len(top) == 1)} {top[0].solved.value:.0%} for {amount_text(cost(top[0]), measure)}"
            )
    among = f" of the methods whose {unit} are known," * (len(known) < len(variants))
    return f"{_with(results)},{among} {opening}{'; ' * bool(told)}{', and '.join(told)}."


def _checking(results: PlanSet, variant: PlanVariant) -> str:
    return f", with {amount(results, variant, CHECKS)} checks a task" if results.is_apart else ""


def _each_stands(role: str, tied: Sequence[PlanVariant], first: PlanVariant) -> str:
    names, standing = listed([*map(_inline, tied)]), _stands(tied, first, "it")
    return f"{names} tie as {role}, and each {standing}" if len(tied) > 1 else f"{role}, {names}, {standing}"


def _stands(tied: Sequence[PlanVariant], first: PlanVariant, its_name: str) -> str:
    """Where variants with equal success stand against the first, all on the same tasks."""
    leads = [lead for each in tied if (lead := gap(first, each, SOLVED))]
    lead = leads[0]
    shared = "the one task they share" if lead.n == 1 else f"the same {lead.n} tasks"
    if lead.value == 0:
        return f"ties with {its_name} on {shared}"
    doubt = "" if all(each.is_clear for each in leads) else " (which could be chance)"
    side = "behind" if lead.value > 0 else "ahead of"
    return f"is {abs(lead.value) * 100:.3g} points {side} {its_name} on {shared}{doubt}"


def _with(results: PlanSet) -> str:
    answers = "rule-based answers" if results.is_rule_based else f"answers by {results.first['answered_by']}"
    return f"With {answers} ({', '.join(['imported'] * results.is_imported + results.terms)})"


def _solves(variant: PlanVariant) -> str:
    return f"{_inline(variant)} solves {_share(variant)}"


def _share(variant: PlanVariant) -> str:
    return f"{variant.solved.value:.0%} of {counted(variant.n, 'task')}"


def _inline(variant: PlanVariant) -> str:
    return inline(variant.name)

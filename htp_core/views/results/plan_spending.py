"""Success against calls or tokens, so that a method that spends more is seen to."""

from htp_core.analysis import plan_findings, tables
from htp_core.analysis.comparisons import most, on_same_tasks
from htp_core.analysis.measures import amount_form
from htp_core.analysis.methods import PlanVariant, is_ranked, off_defaults, short_names
from htp_core.analysis.model_findings import NO_COST_IN_COUNTS, headed
from htp_core.analysis.spending import best_buys, ranked, spenders, with_tokens
from htp_core.phrases import listed
from htp_core.views.charts.spending import Spender, spending_bars, spending_chart
from htp_core.views.results.plan_choice import Cells, PlanChoice, PlanView
from htp_core.views.results.view import Part, stamped

_FEW_IN_A_LINE = 2
"""More points of one success would crowd on a line, so their costs are drawn as bars."""


def success_against_cost(choice: PlanChoice) -> PlanView:
    """`choice.measure` is calls or all tokens. Imported plans have a point for each model and method."""
    if choice.results.is_counted:
        return PlanView(NO_COST_IN_COUNTS)
    imported, measure, cells = choice.results.is_imported, choice.measure, Cells()
    chosen = choice.models.select(choice.only_common) if imported else choice.select(spenders(choice.results))
    selection = with_tokens(chosen)
    results, variants = selection.results, selection.variants
    headline = plan_findings.on_spending(results, variants, measure)
    if not variants:
        return PlanView(headline)
    parts = [Part(selection, headed(selection, tables.spending_table(results, variants)))]
    if not (known := [each for each in variants if each.has(measure)]):
        return PlanView(headline, parts=parts)
    names, title, is_even = short_names(variants), f"{results.headings[measure]} a task", on_same_tasks(variants)

    def point(variant: PlanVariant) -> Spender:
        cost, name = variant.always(measure), names[variant] + f", n = {variant.n}" * (not is_even)
        hover = [variant.name, f"Success: {variant.solved.text('.0%')}", f"{title}: {cost.text(amount_form(measure))}"]
        return Spender(name, cost, variant.solved, hover, cells.add(variant.name, variant, ""), is_ranked(variant))

    points = {each: point(each) for each in known}
    caption = f"n = {variants[0].n} each. " * is_even + "Whiskers are 95% intervals. Failed runs count with their cost."
    if len(known) > _FEW_IN_A_LINE and len(most(known, lambda each: each.solved.value)) == len(known):
        figure = spending_bars(choice.frame, list(points.values()), title, amount_form(measure))
    else:
        front = best_buys(ranked(known, measure), measure) if is_even else []
        figure = spending_chart(choice.frame, list(points.values()), [points[each] for each in front], title)
    notes = [off_defaults(known)]
    if unknown := [names[each] for each in variants if each not in known]:
        notes.insert(0, f"Not drawn, for want of {results.headings[measure].lower()}: {listed(unknown, len(unknown))}.")
    return PlanView(headline, stamped(choice.frame, figure, selection, more=notes), caption, parts, cells)

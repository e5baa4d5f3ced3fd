"""What several models' plans come to, in computed sentences and tables. The page and the report say the same."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from htp_core.analysis import tables
from htp_core.analysis.comparisons import gap, most, on_same_tasks
from htp_core.analysis.costs import Prices
from htp_core.analysis.measures import CALLS, DOLLARS, INPUT_TOKENS, OUTPUT_TOKENS, SECONDS, SOLVED, SPENDING
from htp_core.analysis.methods import PlanVariant
from htp_core.analysis.models import ModelSet, inline, leniency_in
from htp_core.analysis.selection import Selection
from htp_core.analysis.statistics import mean
from htp_core.analysis.tables import Table
from htp_core.domains import DOMAINS
from htp_core.methods.settings import PlanSettings
from htp_core.phrases import counted, listed

NO_COST_IN_COUNTS = "These counts hold no calls, tokens or times."
_UNITS = {
    CALLS: "calls",
    INPUT_TOKENS: "input tokens",
    OUTPUT_TOKENS: "output tokens",
    SECONDS: "seconds",
    DOLLARS: "dollars",
}
_MOST_NAMED = 4


def on_success(results: ModelSet, variants: Sequence[PlanVariant]) -> str:
    """`results` keeps to one method."""
    return f"{_opening(results)}, {_standing(variants)}.{_lenient(variants)}"


def on_twin(twin: ModelSet, variants: Sequence[PlanVariant], first: Sequence[PlanVariant]) -> str:
    """`first` are the same models in the domain that the headline began with."""
    absent = listed([each.name for each in first if each.name not in {other.name for other in variants}])
    place = f"On {DOMAINS[twin.domain].title}, the same puzzle in other words"
    return f"{place}, {_standing(variants, said=first[0].n)}{f'; {absent} did not run it' * bool(absent)}."


def on_difficulty(results: ModelSet, variants: Sequence[PlanVariant]) -> str:
    """It tells of the model whose success changes the most from its lowest level to its highest."""
    ends = {each: [*each.by_difficulty().items()] for each in variants}
    if not (graded := [each for each in variants if len(ends[each]) > 1]):
        return f"{_opening(results)}, {_standing(variants)}, all of one difficulty: {ends[variants[0]][0][0]}."
    widest = most(graded, lambda each: abs(ends[each][0][1].solved.value - ends[each][-1][1].solved.value))
    (easy, first), *_, (hard, last) = ends[widest[0]]
    among = "" if len(widest) == len(graded) else " That is the largest change."
    told = f"{widest[0].name} solves {_share(first)} at {easy}, and {_share(last)} at {hard}"
    return f"{_opening(results)}, {told}.{among}"


def on_methods(results: ModelSet, variants: Sequence[PlanVariant]) -> str:
    """The second method against the first, for each model that ran both."""
    named = {each.name: each for each in variants}
    first, *others = results.methods
    if not others:
        return (
            f"These {_noun(results)} are all of one method, {inline(first)}, so there is no other to compare it with."
        )
    names = {model: [results.name_of(model, method) for method in (others[0], first)] for model in results.models}
    pairs = {model: [named[name] for name in own] for model, own in names.items() if set(own) <= set(named)}
    pairs = {model: pair for model, pair in pairs.items() if on_same_tasks(pair)}
    if not pairs:
        return f"No model has both {inline(first)} and {inline(others[0])} on the same tasks, so they are not compared."
    changes = listed([f"{_change(results, *pair)} for {model}" for model, pair in pairs.items()], _MOST_NAMED)
    doubt = " Counts cannot tell whether that is chance." * results.is_counted
    return f"{others[0]} against {inline(first)}, in points of success on the same tasks: {changes}.{doubt}"


def on_cost(results: ModelSet, variants: Sequence[PlanVariant], measure: str, prices: Prices | None) -> str:
    if results.is_counted:
        return NO_COST_IN_COUNTS
    priced = prices or Prices(0, 0)
    known = [each for each in variants if mean(priced.applied(each).rows, measure)]
    if not known:
        return f"The imported files do not tell the {'tokens' if measure == DOLLARS else _UNITS[measure]}."
    if measure == DOLLARS and not prices:
        return "Enter both prices to see what a task costs."
    amounts = [f"{tables.amount(results, each, measure, prices)} for {each.name}" for each in known]
    unknown = listed([each.name for each in variants if each not in known], _MOST_NAMED)
    untold = f" The files do not tell them for {unknown}." * bool(unknown)
    return f"{_opening(results)}, the mean {_UNITS[measure]} of a task are {listed(amounts, _MOST_NAMED)}.{untold}"


def without_search(results: ModelSet, what: str) -> str:
    """Why a tab about our search has nothing to show."""
    return f"These {_noun(results)} were made elsewhere, and record no search. So they have no {what} to compare."


def success_table(selection: Selection[PlanSettings]) -> Table:
    """A benchmark's note is kept for its further columns. How an imported plan was read, its own notes say."""
    table = tables.success_table(selection.results, selection.variants)
    if selection.results.is_imported and list(table.rows[0])[-1] == "Success":
        table = replace(table, note=tables.INTERVALS)
    solved = [f"{each.solved.value * each.n:,.1f}".removesuffix(".0") for each in selection.variants]
    rows = [row | {"Solved": count} for row, count in zip(table.rows, solved, strict=True)]
    return headed(selection, replace(table, rows=rows))


def difficulty_table(selection: Selection[PlanSettings]) -> Table:
    results = selection.results
    table = tables.difficulty_table(results, selection.variants)
    unwanted = results.headings[CALLS] if results.is_imported else ""
    rows = [{heading: cell for heading, cell in row.items() if heading != unwanted} for row in table.rows]
    return headed(selection, replace(table, rows=rows))


def cost_table(selection: Selection[PlanSettings], prices: Prices | None) -> Table:
    return headed(selection, tables.cost_table(selection.results, selection.variants, prices))


def imported_report(results: ModelSet, prices: Prices | None) -> Iterator[Table | str]:
    """For `htp report`: each method's models side by side, and then the methods against each other."""
    for method in results.methods:
        models = results.of_method(method)
        every, shared = models.select(only_common=False), models.select()
        yield success_table(every).remarking(" ".join([every.remark, *models.notes]).strip())
        if shared.common:
            yield success_table(shared).remarking(shared.remark)
        yield on_success(models, shared.variants)
        if models.rows["difficulty"].nunique() > 1:
            yield difficulty_table(shared).remarking(shared.remark)
        if models.rows[[each for each in SPENDING if each != DOLLARS]].notna().any(axis=None):
            yield cost_table(every, prices)
    if len(results.methods) > 1:
        shared = results.select()
        yield f"{on_methods(results, shared.variants)} {shared.remark}".strip()


def headed(selection: Selection[PlanSettings], table: Table) -> Table:
    """Its first column names models."""
    heading = selection.results.variant_heading
    rows = [{heading if name == "Method" else name: cell for name, cell in row.items()} for row in table.rows]
    return replace(table, rows=rows)


def _opening(results: ModelSet) -> str:
    method = inline(results.method)
    if results.is_counted:
        replies = f"{method} replies" if method.endswith("-shot") else f"replies, with {method}"
        return f"By our count of published {replies}"
    return f"With {method} ({', '.join(['imported'] * results.is_imported + results.terms)})"


def _noun(results: ModelSet) -> str:
    return "published replies" if results.is_counted else "imported plans"


def _standing(variants: Sequence[PlanVariant], said: int = 0) -> str:
    """`said` is a number of tasks that need not be said again."""
    best = most(variants, lambda each: each.solved.value)
    if not on_same_tasks(variants):
        first = variants[0]
        return f"{first.name} solves {_share(first)}; the models' tasks differ, so they are not ranked"
    names = listed([each.name for each in best], _MOST_NAMED)
    share = _share(best[0]).removesuffix(f" of {counted(said, 'task')}")
    leading = f"{names} {'each solve' if len(best) > 1 else 'solves'} {share}"
    if not (others := [each for each in variants if each not in best]):
        return leading
    low, high = (_percent(pick(each.solved.value for each in others)) for pick in (min, max))
    who = others[0].name if len(others) == 1 else "the others"
    return f"{leading}, and {who} {low if low == high else f'from {low} to {high}'}"


def _lenient(variants: Sequence[PlanVariant]) -> str:
    """Why a success is an upper bound, and for a single model how its fully checked plans fare."""
    if not (leniency := next(filter(None, map(leniency_in, variants)), None)):
        return ""
    checked = variants[0].rows[~variants[0].rows[leniency.figure].isin([True])]
    passing = (
        f" Of the {counted(len(checked), 'plan')} that could be checked in full, {checked['success'].sum():,} pass."
    )
    return f" {leniency.cause[0].upper()}{leniency.cause[1:]}." + passing * (len(variants) == 1 and len(checked) > 0)


def _change(results: ModelSet, second: PlanVariant, first: PlanVariant) -> str:
    points = (second.solved.value - first.solved.value) * 100
    lead = None if results.is_counted else gap(second, first, SOLVED)
    doubt = " (which could be chance)" * bool(lead and lead.value and not lead.is_clear)
    return f"{points:+.1f}{doubt}".replace("-", "\N{MINUS SIGN}") if abs(points) > 1e-9 else "no change"


def _share(variant: PlanVariant) -> str:
    return f"{'at most ' * bool(leniency_in(variant))}{_percent(variant.solved.value)} of {counted(variant.n, 'task')}"


def _percent(share: float) -> str:
    return f"{share:.1%}" if share else "none"

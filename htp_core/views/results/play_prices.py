"""The views that put a price on calls and on failures."""

from dataclasses import replace

from htp_core.analysis import findings, strategies, tables
from htp_core.analysis.comparisons import on_same_tasks
from htp_core.analysis.costs import COST, cheapest_of, contests_by_noise, cost_of, priced, winning_ranges
from htp_core.analysis.selection import Selection, on_tasks_of
from htp_core.commitment.settings import PlaySettings
from htp_core.views.charts.strategy_figures import stacked_chart
from htp_core.views.charts.winners import winners_chart
from htp_core.views.results.play_choice import PlayChoice, PlayView
from htp_core.views.results.view import Part


def costs(choice: PlayChoice) -> PlayView:
    results, weights, selection = choice.results, choice.weights, _ranked(choice)
    if not (ranked := selection.variants):
        return _nothing_to_weigh(choice)
    parts = {
        f"Calls, at {weights.call:g} each": [each.calls.value * weights.call for each in ranked],
        f"Failures, at {weights.failure:g} each": [each.failed.value * weights.failure for each in ranked],
    }
    focus = choice.in_focus(ranked, ranked[0])
    return choice.drawn(
        selection,
        findings.cheapest(ranked, weights, len(strategies.ranked(results.variants))),
        stacked_chart(choice.frame, ranked, parts, COST, "Cost per problem", focus.name, weights.form),
        f"{_cheaper_unshown(choice, selection)} Costs are in any unit you like. Whiskers are 95% intervals.".strip(),
        tables.priced_table(results, ranked, weights),
        focus,
    )


def winners(choice: PlayChoice) -> PlayView:
    results, weights, selection = choice.results, choice.weights, _ranked(choice)
    if not (ranked := selection.variants):
        return _nothing_to_weigh(choice)
    headline = findings.winners(ranked, weights, len(strategies.ranked(results.variants)))
    if not on_same_tasks(ranked):
        return PlayView(headline, parts=[Part(selection, tables.priced_table(results, ranked, weights))])
    contests = {noise: priced(each, weights) for noise, each in contests_by_noise(selection).items()}
    everyone = list({each.name: each for contest in contests.values() for each in contest}.values())
    caption = "The lowest mean cost wins, however narrowly, so a band can be too thin to see."
    caption += " The dashed line is at your prices." * bool(weights.call)
    if len(contests) == 1:
        caption += " These strategies were not played at several levels of prior noise."
    elif any(len(each) < len(ranked) for each in contests.values()):
        caption += " Not all played at each noise."
    rows = {
        noise + f" ({len(each)} of {len(ranked)})" * (len(each) < len(ranked)): winning_ranges(each)
        for noise, each in contests.items()
    }
    ratio = weights.failure / weights.call if weights.call else None
    return choice.drawn(
        replace(selection, variants=everyone),
        headline,
        winners_chart(choice.frame, rows, "Noise in the priors" if len(rows) > 1 else "", ratio),
        caption,
        tables.winners_table(results, contests, weights),
        choice.in_focus(everyone, everyone[0]),
    )


def _nothing_to_weigh(choice: PlayChoice) -> PlayView:
    if untold := findings.untold(choice.shown):
        return PlayView(f"{untold} So there is nothing to put a price on.")
    if unranked := _unranked(choice):
        return PlayView(f"{unranked} Choose another planner or a formalizer.")
    return PlayView("Baselines make no calls, so there is nothing to weigh. Choose a planner or a formalizer.")


def _ranked(choice: PlayChoice) -> Selection[PlaySettings]:
    selection = choice.select(strategies.ranked(choice.shown))
    remark = (
        f"{selection.remark} Not weighed: {untold}".strip()
        if (untold := findings.untold(choice.shown))
        else selection.remark
    )
    remark = f"{remark} {_unranked(choice)}".strip()
    return replace(selection, variants=priced(selection.variants, choice.weights), remark=remark)


def _unranked(choice: PlayChoice) -> str:
    traits = (each.settings.traits for each in choice.shown)
    return " ".join(dict.fromkeys(each.caveat for each in traits if each.has_an_edge))


def _cheaper_unshown(choice: PlayChoice, selection: Selection[PlaySettings]) -> str:
    names = {each.name for each in selection.variants}
    others = on_tasks_of(selection, [each for each in choice.results.variants if each.name not in names])
    best = cheapest_of([*selection.variants, *priced(others, choice.weights)])
    if best[0].name in names:
        return ""
    return f"Not shown, and cheaper at {cost_of(best[0]):{choice.weights.form}}: {findings.names(best)}."

"""The views that set strategies side by side."""

from collections.abc import Sequence
from dataclasses import replace

from htp_core.analysis import findings, tables
from htp_core.analysis.comparisons import gaps_by_task
from htp_core.analysis.measures import (
    CALLS,
    CAUSES,
    FAILED,
    HEADINGS,
    ON_PRIORS,
    ON_UNSEEN,
    PATH_LENGTH,
    SOLVED,
    TOKENS,
)
from htp_core.analysis.published.commitment import PaperRows, paper_rows
from htp_core.analysis.selection import on_tasks_of, select
from htp_core.analysis.strategies import (
    PlaySet,
    PlayVariant,
    by_cause,
    by_path_length,
    dial_sweeps,
    featured,
    measured,
    path_name,
    rivals,
)
from htp_core.views.charts.strategy_figures import bars_chart, gaps_chart, lines_chart, stacked_chart
from htp_core.views.charts.trade_off import trade_off_chart
from htp_core.views.results.play_choice import PlayChoice, PlayView
from htp_core.views.results.view import Part, whose
from htp_core.worlds import WORLDS

DIALS = {
    "prior_noise": ("Prior noise", ".0%", "Noise is the chance that a prior was swapped for a random statement."),
    "threshold": ("Threshold", "g", "The planner commits while its plan's chance of holding is above the threshold."),
    "switch_after": ("Switch after", "g", "After this many failed attempts, the hybrid turns conservative."),
}


def trade_off(choice: PlayChoice) -> PlayView:
    untold = findings.untold(choice.shown)
    if not measured(choice.shown):
        return PlayView(f"{untold} So there is no point to draw. The tab Tables has what is known.")
    results, selection = choice.results, choice.select(measured(choice.shown))
    shown, focus = selection.variants, choice.in_focus(selection.variants)
    paper = papers(results, shown).get(choice.papers_model)
    figure = trade_off_chart(choice.frame, shown, results.headings, focus.name, paper)
    table = tables.figures_table("Trade-off", results, shown, CALLS, FAILED, SOLVED)
    caption = "A rejected action fails an attempt. Whiskers are 95% intervals." + f" Not drawn: {untold}" * bool(untold)
    return choice.drawn(selection, findings.trade_off(shown, results.calls_name), figure, caption, table, focus)


def papers(results: PlaySet, shown: Sequence[PlayVariant]) -> dict[str, PaperRows]:
    """By model, those of the paper's figures that have a counterpart here."""
    return {model: rows for model, rows in paper_rows(results).items() if any(each.name in rows for each in shown)}


def chosen_pair(choice: PlayChoice) -> list[PlayVariant]:
    by_name = {each.name: each for each in choice.results.variants}
    usual = rivals(choice.shown) or rivals(choice.results.variants) or choice.results.variants[:2]
    if len(usual) < 2:
        return []
    return [by_name.get(name, each) for name, each in zip(choice.pair, usual, strict=False)]


def head_to_head(choice: PlayChoice) -> PlayView:
    results, pair = choice.results, chosen_pair(choice)
    if not pair:
        advice = "" if results.is_imported else " Play another on the same problems to compare the two."
        return PlayView(f"These results hold one strategy.{advice}")
    if pair[0] is pair[1]:
        return PlayView("Choose two different strategies.")
    selection = replace(select(results, pair), common=0)  # a paired view has no figures on other problems to offer
    first, second = selection.variants
    headline = findings.contrast(first, second, results.calls_name)
    if len(measured(pair)) < len(pair) or (gaps := gaps_by_task(first, second)).empty:
        return PlayView(headline)
    figure = gaps_chart(choice.frame, gaps, results.headings, f"{first.name} minus {second.name}")
    table = tables.paired_table(f"{first.name} minus {second.name}", results, first, second)
    caption = f"n = {len(gaps)}. A bubble counts problems: click to list them."
    return choice.drawn(selection, headline, figure, caption, table, first)


def accuracy(choice: PlayChoice) -> PlayView:
    results, selection = choice.results, choice.select(with_baselines(choice))
    shown, focus = selection.variants, choice.in_focus(selection.variants)
    titles = {column: results.headings[column] for column in tables.known(shown, SOLVED, "steps", TOKENS)}
    caption = "Steps are accepted actions. "
    if TOKENS in titles:
        caption += "Tokens leave out hidden reasoning, and have no bar where they are unknown."
    else:
        caption += "Rules write no tokens." if results.is_rule_based else "Their tokens are unknown."
    table = tables.figures_table("Accuracy and tokens", results, shown, *titles)
    figure = bars_chart(choice.frame, shown, titles, focus.name)
    return choice.drawn(selection, findings.accuracy(shown), figure, caption, table, focus)


def path_length(choice: PlayChoice) -> PlayView:
    if not all(each.has(PATH_LENGTH, CALLS, FAILED) for each in choice.shown):
        whose_fault = "A log does not hold it" if choice.results.is_imported else "This world does not give it"
        return PlayView(f"It takes the true map to know the shortest path. {whose_fault}.")
    results, selection = choice.results, choice.select(choice.shown)
    shown, focus = selection.variants, choice.in_focus(selection.variants)
    lines = {each.name: {float(at): group for at, group in by_path_length(each).items()} for each in shown}
    counts = {at: f"\nn = {group.n}" for at, group in lines[focus.name].items()}
    ticks = {at: path_name(int(at)).split()[0] + counts.get(at, "") for line in lines.values() for at in line}
    figure = lines_chart(choice.frame, lines, ticks, "Moves on the shortest path", results.headings, focus.name)
    table, caption = tables.path_length_table(results, shown), "The bold line has its n and its 95% intervals."
    return choice.drawn(selection, findings.path_lengths(focus), figure, caption, table, focus)


def causes(choice: PlayChoice) -> PlayView:
    if not all(each.has(FAILED, *CAUSES) for each in choice.shown):
        return PlayView(
            "It takes a map of what was seen to tell the cause of a failed attempt, and this world has none."
        )
    selection = choice.select(choice.shown)
    shown, columns = by_cause(selection.variants)
    selection, focus = replace(selection, variants=shown), choice.in_focus(shown)
    parts = {
        f"{HEADINGS[column]}: {findings.CAUSE_MEANINGS[HEADINGS[column]]}": [e.always(column).value for e in shown]
        for column in columns
    }
    figure = stacked_chart(choice.frame, shown, parts, FAILED, "Failed attempts per problem", focus.name)
    table = tables.figures_table("Failed attempts by cause", choice.results, shown, FAILED, *columns)
    caption = "Whiskers are 95% intervals of the total."
    return choice.drawn(selection, findings.causes(shown), figure, caption, table, focus)


def guesses(choice: PlayChoice) -> PlayView:
    if not all(each.has(ON_UNSEEN) for each in choice.shown):
        if choice.results.is_imported:
            return PlayView("A log does not tell what each plan assumed, so its guesses cannot be counted.")
        return PlayView("It takes a map to count this, and this world has none.")
    selection = choice.select(choice.shown)
    shown, focus = selection.variants, choice.in_focus(selection.variants)
    titles, caption = {ON_UNSEEN: "Plans that rely on an unseen connection"}, "Whiskers are 95% intervals."
    if any(each.settings.has_priors for each in shown):
        titles[ON_PRIORS] = "Plans that rely on a prior"
    if (world := WORLDS.get(choice.results.domain)) and world.has_compass:
        titles["mismatches"] = "Direction mismatches per problem"
        caption = "In a mismatch, a move names one room but its direction leads to another."
    table = tables.figures_table("Guesses", choice.results, shown, *titles)
    figure = bars_chart(choice.frame, shown, titles, focus.name)
    return choice.drawn(selection, findings.guesses(focus), figure, caption, table, focus)


def swept_dials(results: PlaySet) -> list[str]:
    return [dial for dial in DIALS if dial_sweeps(results.variants, dial)]


def dials(choice: PlayChoice) -> PlayView:
    results, swept = choice.results, swept_dials(choice.results)
    if not swept and results.is_imported:
        return PlayView("The dials are settings of our own strategies, and imported runs have none.")
    if not swept:
        return PlayView(
            "No strategy in these results was played at several values of a dial. To draw a curve here, "
            "run htp play with several values of --prior-noise, --threshold or --switch-after."
        )
    dial = choice.dial if choice.dial in swept else swept[0]
    title, form, caption = DIALS[dial]
    every = dial_sweeps(results.variants, dial)
    selection = choice.select([each for line in every.values() for each in line.values()])
    kept = {each.name: each for each in selection.variants}
    narrowed = {name: {at: kept[e.name] for at, e in line.items() if e.name in kept} for name, line in every.items()}
    lines, focus = {name: line for name, line in narrowed.items() if line}, choice.in_focus(selection.variants)
    name, line = next((name, line) for name, line in lines.items() if focus in line.values())
    low, high = min(line), max(line)
    if low == high or line[low].tasks != line[high].tasks:
        headline = f"{name} did not play the same problems at each value of this dial, so those are not compared."
    else:
        headline = f"{title} from {low:{form}} to {high:{form}}: {name} {findings.change(line[low], line[high])}."
    ticks = {at: f"{at:{form}}" for each in lines.values() for at in each}
    figure = lines_chart(choice.frame, lines, ticks, title, results.headings, focus.name)
    table = tables.figures_table(title, results, selection.variants, CALLS, FAILED)
    return choice.drawn(selection, headline, figure, caption, table, focus)


def figures(choice: PlayChoice) -> PlayView:
    results, selection = choice.results, choice.select(with_baselines(choice))
    title = f"{whose(results)} · {results.tasks_and_terms}: means per problem, with 95% intervals"
    columns = (SOLVED, CALLS, FAILED, "attempts", "steps", TOKENS)
    table = tables.figures_table(title, results, selection.variants, *columns)
    table = table.remarking(" ".join(results.notes))
    return PlayView(findings.trade_off(selection.variants, results.calls_name), parts=[Part(selection, table)])


def with_baselines(choice: PlayChoice) -> list[PlayVariant]:
    """Only those that ran the problems in common, so that they narrow no other strategy's figures."""
    names, selection = {each.name for each in choice.shown}, choice.select(choice.shown)
    baselines = [each for each in featured(choice.results, "baseline") if each.name not in names]
    return [*choice.shown, *on_tasks_of(selection, baselines)]

"""The analyses that set all the chosen strategies side by side."""

import streamlit as st

from htp_core.analysis import findings, tables
from htp_core.analysis.measures import CALLS, CAUSES, FAILED, ON_PRIORS, ON_UNSEEN, SOLVED, TOKENS
from htp_core.analysis.published.commitment import paper_rows, tables_beside
from htp_core.analysis.strategies import PlayVariant, by_path_length, dial_sweeps, featured, path_name
from htp_core.ui.results.display import show_table
from htp_core.ui.strategies.drilldown import explore, in_focus
from htp_core.ui.strategies.toolbar import Choice
from htp_core.views.charts.strategy_figures import bars_chart, lines_chart, stacked_chart
from htp_core.views.charts.trade_off import trade_off_chart
from htp_core.worlds import WORLDS

_DIALS = {
    "prior_noise": ("Prior noise", ".0%", "Noise is the chance that a prior was swapped for a random statement."),
    "threshold": ("Threshold", "g", "The planner commits while its plan's chance of holding is above the threshold."),
    "switch_after": ("Switch after", "g", "After this many failed attempts, the hybrid turns conservative."),
}


def trade_off(choice: Choice) -> None:
    results, shown, focus = choice.results, choice.shown, in_focus(choice, choice.shown)
    papers = {model: rows for model, rows in paper_rows(results).items() if any(e.name in rows for e in shown)}
    paper = papers.get(st.session_state.get(f"paper {choice.key}") or "")
    figure = trade_off_chart(shown, results.headings, focus.name, paper)
    caption = "A rejected action fails an attempt. Whiskers are 95% intervals."
    panel = explore(choice, shown, focus, findings.trade_off(shown, results.calls_name), figure, caption)
    if papers:
        panel.pills("Overlay the paper's figures for", papers, key=f"paper {choice.key}")


def accuracy(choice: Choice) -> None:
    results, shown = choice.results, _with_baselines(choice)
    names, focus = results.headings, in_focus(choice, shown)
    titles = {column: names[column] for column in tables.known(shown, SOLVED, "steps", TOKENS)}
    caption = "Steps are accepted actions. "
    if TOKENS in titles:
        caption += "Tokens leave out hidden reasoning, and have no bar where they are unknown."
    else:
        caption += "Rules write no tokens." if results.is_rule_based else "Their tokens are unknown."
    explore(choice, shown, focus, findings.accuracy(shown), bars_chart(shown, titles, focus.name), caption)


def path_length(choice: Choice) -> None:
    shown, focus = choice.shown, in_focus(choice, choice.shown)
    lines = {each.name: {float(at): group for at, group in by_path_length(each).items()} for each in shown}
    counts = {at: f"<br>n = {group.n}" for at, group in lines[focus.name].items()}
    ticks = {at: path_name(int(at)).split()[0] + counts.get(at, "") for line in lines.values() for at in line}
    figure = lines_chart(lines, ticks, "Moves on the shortest path", choice.results.headings, focus.name)
    caption = "The bold line has its n and its 95% intervals."
    explore(choice, shown, focus, findings.path_lengths(focus), figure, caption, by_length=True)


def causes(choice: Choice) -> None:
    shown, focus = choice.shown, in_focus(choice, choice.shown)
    parts = {
        f"{cause}: {findings.CAUSE_MEANINGS[cause]}": [each.always(column).value for each in shown]
        for column, cause in CAUSES.items()
    }
    figure = stacked_chart(shown, parts, FAILED, "Failed attempts per problem", focus.name)
    explore(choice, shown, focus, findings.causes(shown), figure, "Whiskers are 95% intervals of the total.")


def guesses(choice: Choice) -> None:
    shown, focus = choice.shown, in_focus(choice, choice.shown)
    titles, caption = {ON_UNSEEN: "Plans that rely on an<br>unseen connection"}, "Whiskers are 95% intervals."
    if any(each.settings.has_priors for each in shown):
        titles[ON_PRIORS] = "Plans that rely<br>on a prior"
    if (world := WORLDS.get(choice.results.domain)) and world.has_compass:
        titles["mismatches"] = "Direction mismatches<br>per problem"
        caption = "In a mismatch, a move names one room but its direction leads to another."
    explore(choice, shown, focus, findings.guesses(focus), bars_chart(shown, titles, focus.name), caption)


def dials(choice: Choice) -> None:
    swept = {dial: lines for dial in _DIALS if (lines := dial_sweeps(choice.results.variants, dial))}
    if not swept:
        st.info(
            "No strategy in these results was played at several values of a dial. To draw a curve here, run `htp play` "
            "with several values of `--prior-noise`, `--threshold` or `--switch-after`."
        )
        return
    key = f"dial {choice.key}"
    dial = st.session_state.get(key) or next(iter(swept))
    lines, (title, form, caption) = swept[dial], _DIALS[dial]
    among = [each for line in lines.values() for each in line.values()]
    focus = in_focus(choice, among)
    name, line = next((name, line) for name, line in lines.items() if focus in line.values())
    low, high = min(line), max(line)
    finding = f"{title} from {low:{form}} to {high:{form}}: {name} {findings.change(line[low], line[high])}."
    ticks = {at: f"{at:{form}}" for each in lines.values() for at in each}
    figure = lines_chart(lines, ticks, title, choice.results.headings, focus.name)
    panel = explore(choice, among, focus, finding, figure, caption)
    panel.pills("Dial", swept, default=next(iter(swept)), required=True, format_func=lambda d: _DIALS[d][0], key=key)


def table(choice: Choice) -> None:
    results = choice.results
    title, columns = f"{results.title}: means per problem, with 95% intervals", (CALLS, FAILED, "attempts", "steps")
    show_table(tables.figures_table(title, results, _with_baselines(choice), SOLVED, *columns, TOKENS))
    for each in tables_beside(results):
        show_table(each)


def _with_baselines(choice: Choice) -> list[PlayVariant]:
    names = {each.name for each in choice.shown}
    return [*choice.shown, *(each for each in featured(choice.results, "baseline") if each.name not in names)]

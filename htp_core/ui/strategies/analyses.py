"""The analyses that set all the chosen strategies side by side."""

import pandas as pd
import streamlit as st

from htp_core.experiments.episodes import findings, tables
from htp_core.experiments.episodes.comparing import by_path_length, path_name, sweeps
from htp_core.experiments.episodes.paper import paper_tables
from htp_core.experiments.episodes.variants import CALLS, CAUSES, FAILED, ON_PRIORS, ON_UNSEEN, SOLVED, TOKENS, Variant
from htp_core.ui.strategies.choosing import Choice
from htp_core.ui.strategies.episodes import explore, in_focus
from htp_core.ui.text import plain
from htp_core.views.charts.strategy_figures import bars_chart, lines_chart, stacked_chart
from htp_core.views.charts.trade_off import trade_off_chart

_DIALS = {
    "prior_noise": ("Prior noise", ".0%", "Noise is the chance that a prior was swapped for a random statement."),
    "threshold": ("Threshold", "g", "The planner commits while its plan's chance of holding is above the threshold."),
    "switch_after": ("Switch after", "g", "After this many failed attempts, the hybrid turns conservative."),
}


def trade_off(choice: Choice) -> None:
    results, shown, focus = choice.results, choice.shown, in_focus(choice, choice.shown)
    papers = {
        table.model: table
        for table in paper_tables(results.world, results.is_partial)
        if any(row.describes(each.settings) for row in table.rows for each in shown)
    }
    paper = papers.get(st.session_state.get(f"paper {choice.key}") or "")
    figure = trade_off_chart(shown, tables.headings(results), focus.name, paper)
    caption = "A rejected action fails an attempt. Whiskers are 95% intervals."
    panel = explore(choice, shown, focus, findings.trade_off(shown, results.calls_name), figure, caption)
    if papers:
        panel.pills("Overlay the paper's figures for", papers, key=f"paper {choice.key}")


def accuracy(choice: Choice) -> None:
    results, shown = choice.results, _with_baselines(choice)
    names, focus = tables.headings(results), in_focus(choice, shown)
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
    counts = {at: f"<br>n = {group.calls.n}" for at, group in lines[focus.name].items()}
    ticks = {at: path_name(int(at)).split()[0] + counts.get(at, "") for line in lines.values() for at in line}
    figure = lines_chart(lines, ticks, "Moves on the shortest path", tables.headings(choice.results), focus.name)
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
    if any(each.has_priors for each in shown):
        titles[ON_PRIORS] = "Plans that rely<br>on a prior"
    if choice.results.world == "coin":
        titles["mismatches"] = "Direction mismatches<br>per problem"
        caption = "In a mismatch, a move names one room but its direction leads to another."
    explore(choice, shown, focus, findings.guesses(focus), bars_chart(shown, titles, focus.name), caption)


def dials(choice: Choice) -> None:
    swept = {dial: lines for dial in _DIALS if (lines := sweeps(choice.results.variants, dial))}
    if not swept:
        st.info(
            "No strategy in these results was played at several settings. To draw a curve here, run `htp play` "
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
    figure = lines_chart(lines, ticks, title, tables.headings(choice.results), focus.name)
    panel = explore(choice, among, focus, finding, figure, caption)
    panel.pills("Dial", swept, default=next(iter(swept)), required=True, format_func=lambda d: _DIALS[d][0], key=key)


def table(choice: Choice) -> None:
    results = choice.results
    st.markdown(f"**{plain(results.title)}**: means per problem, with 95% intervals")
    show_table(tables.figures(results, _with_baselines(choice), SOLVED, CALLS, FAILED, "attempts", "steps", TOKENS))
    for title, rows in tables.published(results).items():
        st.markdown(f"**{title}**: published figures on the paper's own 100 problems, not ours")
        show_table(rows)


def show_table(rows: tables.Table) -> None:
    st.table(pd.DataFrame(rows).map(lambda cell: plain(str(cell))), hide_index=True, border="horizontal")


def _with_baselines(choice: Choice) -> list[Variant]:
    names = {each.name for each in choice.shown}
    return [*choice.shown, *(each for each in choice.results.featured("baseline") if each.name not in names)]

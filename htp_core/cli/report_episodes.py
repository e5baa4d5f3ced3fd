"""The episodes' half of `htp report`."""

import pandas as pd

from htp_core.cli.terminal import say, say_table
from htp_core.experiments.episodes import findings, tables
from htp_core.experiments.episodes.comparing import pareto_front, rivals
from htp_core.experiments.episodes.costs import reigns
from htp_core.experiments.episodes.sets import ResultSet, on_common_problems, on_same_problems, sort_episodes
from htp_core.experiments.episodes.variants import CALLS, CAUSES, FAILED, ON_PRIORS, ON_UNSEEN, SOLVED, TOKENS


def print_episode_report(frame: pd.DataFrame) -> None:
    """The tables of each answerer and problem set, and after a world's last set the paper's."""
    found = sort_episodes(frame)
    for world in dict.fromkeys(results.world for results in found.sets):
        published: dict[str, tables.Table] = {}
        for results in (each for each in found.sets if each.world == world):
            _print_figures(results)
            _print_comparisons(results)
            published |= tables.published(results)
        for title, table in published.items():
            _print(f"{world} · {title}: published figures on the paper's own 100 problems, not ours", table)
    if found.left_out:
        say(found.left_out)


def _print_figures(results: ResultSet) -> None:
    variants = results.variants
    main = tables.figures(results, variants, SOLVED, CALLS, FAILED, "steps", TOKENS)
    _print(f"{results.title}\nMeans per problem, with 95% intervals", main)
    if failing := [each for each in variants if each.failed.value]:
        _print("Failed attempts by cause", tables.figures(results, failing, *CAUSES))
    guessing = tables.figures(results, variants, ON_UNSEEN, ON_PRIORS, "mismatches")
    _print("Plans that rely on unseen connections and on priors, and direction mismatches", guessing)
    _print("By path length", tables.by_length(results, results.at_first()))


def _print_comparisons(results: ResultSet) -> None:
    if pair := rivals(results.variants):
        _print(findings.contrast(*pair, results.calls_name), tables.paired(results, *pair))
    asking = [each for each in results.variants if each.asks]
    if len(asking) < 2:
        return
    common = on_common_problems(asking)
    if not common:
        say("No problem was played by all of these strategies, so there is no Pareto front.\n")
        return
    if not on_same_problems(asking):
        say(f"On the problems that all of these strategies played (n = {common[0].calls.n}):")
    say(f"Pareto front, from the fewest calls up: {'; '.join(each.name for each in pareto_front(common))}")
    for reign in reigns(common):
        say(f"Cheapest if a failed attempt costs {reign.span}: {reign.winner.name}")
    say()


def _print(title: str, table: tables.Table) -> None:
    say(title)
    if table:
        say_table(list(table[0]), [list(row.values()) for row in table])
    say()

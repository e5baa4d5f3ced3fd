"""Results as tables of text, for the page and for the report."""

from collections.abc import Sequence

from htp_core.experiments.episodes.comparing import by_path_length, gap, path_name
from htp_core.experiments.episodes.paper import COIN_BASELINES, paper_tables
from htp_core.experiments.episodes.sets import ResultSet
from htp_core.experiments.episodes.variants import (
    CALLS,
    CAUSES,
    FAILED,
    ON_PRIORS,
    ON_UNSEEN,
    SOLVED,
    TOKENS,
    Variant,
    form_of,
    name_of,
    written,
)
from htp_core.runs.events.episodes import PlaySettings

Table = list[dict[str, str]]


def headings(results: ResultSet) -> dict[str, str]:
    """What each column of figures is called."""
    return {
        SOLVED: "Solved",
        CALLS: results.calls_name[0].upper() + results.calls_name[1:],
        FAILED: "Failed attempts",
        "attempts": "Attempts",
        "steps": "Steps",
        TOKENS: "Output tokens",
        ON_UNSEEN: "Plans on unseen",
        ON_PRIORS: "Plans on priors",
        "mismatches": "Mismatches",
        **CAUSES,
    }


def known(variants: Sequence[Variant], *columns: str) -> list[str]:
    """Those of the columns that some variant has."""
    return [column for column in columns if any(each.estimate(column) for each in variants)]


def figures(results: ResultSet, variants: Sequence[Variant], *columns: str) -> Table:
    names, shown = headings(results), known(variants, *columns)
    return [
        {"Strategy": each.name, "n": str(each.calls.n)}
        | {names[column]: written(each.estimate(column), column) for column in shown}
        for each in variants
    ]


def by_length(results: ResultSet, variants: Sequence[Variant]) -> Table:
    return [
        {"Strategy": each.name, "Shortest path": path_name(length)} | figures(results, [group], CALLS, FAILED)[0]
        for each in variants
        for length, group in by_path_length(each).items()
    ]


def paired(results: ResultSet, first: Variant, second: Variant) -> Table:
    names = headings(results)
    return [
        {
            "First minus second": names[column],
            "Mean (95% interval)": found.text(f"+{form_of(column)}"),
            "Lower, equal, higher": f"{found.lower}, {found.n - found.lower - found.higher}, {found.higher}",
        }
        for column in (CALLS, FAILED, "steps", SOLVED, TOKENS)
        if (found := gap(first, second, column))
    ]


def published(results: ResultSet) -> dict[str, Table]:
    """The paper's tables for this world, by title."""
    tables = {
        table.title: [
            {
                "Strategy": row.name,
                "Solved": f"{row.percent_solved}%",
                "API calls": f"{row.api_calls:.2f}",
                "Failed attempts": f"{row.failed_attempts:.2f}",
                "Attempts": f"{row.attempts:.2f}",
                "Output tokens": f"{row.output_tokens:,}",
            }
            for row in table.rows
        ]
        for table in paper_tables(results.world, results.is_partial)
    }
    if tables and results.world == "coin" and not all(each.asks for each in results.variants):
        tables["The paper's baselines (its Table 2)"] = [
            {
                "Strategy": name_of(PlaySettings(strategy=row.strategy, priors="none")),
                "Solved": f"{row.percent_solved}%",
                "Attempts": f"{row.attempts:.2f}",
                "Steps": f"{row.steps:.2f}",
            }
            for row in COIN_BASELINES
        ]
    return tables

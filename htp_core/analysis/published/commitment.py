"""What Huang et al. report in "Planning Commitment of LLM under Partial Observability".

All are means over the paper's own 100 problems, under partial observability. They were model-transcribed from a
scanned copy, and rows that were not legible there are missing.
"""

from typing import Any

from htp_core.analysis.published import published
from htp_core.analysis.strategies import PlaySet, asking
from htp_core.analysis.tables import Table
from htp_core.commitment.settings import PlaySettings

PaperRows = dict[str, dict[str, Any]]
"""One model's figures, by the name of the strategy. Each row also has the `title` of its table."""

_COLUMNS = {
    "success": ("Solved", "{}%"),
    "api_calls": ("API calls", "{:.2f}"),
    "failed_attempts": ("Failed attempts", "{:.2f}"),
    "attempts": ("Attempts", "{:.2f}"),
    "output_tokens": ("Output tokens", "{:,.0f}"),
    "steps": ("Steps", "{:.2f}"),
}


def paper_rows(results: PlaySet, baselines: bool = False) -> dict[str, PaperRows]:
    """By model."""
    found: dict[str, PaperRows] = {}
    for row in [] if results.conditions or results.is_imported else published("commitment", world=results.domain):
        settings = PlaySettings(strategy=row["strategy"], priors=row["priors"])
        if baselines or settings.traits.asks:
            title = f"The paper's {row['model']} (its Table {row['table']})"
            found.setdefault(row["model"], {})[settings.variant_name] = row | {"title": title}
    return found


def tables_beside(results: PlaySet) -> list[Table]:
    found: dict[str, list[dict[str, str]]] = {}
    for rows in paper_rows(results, baselines=asking(results.variants) != results.variants).values():
        for name, row in rows.items():
            cells = {
                heading: form.format(row[key]) for key, (heading, form) in _COLUMNS.items() if row[key] is not None
            }
            found.setdefault(row["title"], []).append({"Strategy": name} | cells)
    return [
        Table(f"{title}: published figures on the paper's own 100 problems, not ours", found[title]) for title in found
    ]

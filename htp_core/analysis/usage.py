"""The calls, tokens and dollars of each answerer, where several share the runs."""

from collections.abc import Iterator
from typing import Any

from htp_core.analysis.rows import usage_in
from htp_core.analysis.sets import ResultSet, records
from htp_core.analysis.tables import Table
from htp_core.experiments.summary import usage_cells
from htp_core.models.prices import PriceList
from htp_core.runs.usage import summed


def usage_tables(results: ResultSet[Any], prices: PriceList | None) -> Iterator[Table]:
    """For a set with split runs. With prices also for a model's episodes, whose other tables have no dollars."""
    is_split = any(each.settings.model_for for each in results.variants)
    if results.is_imported or not (is_split or (prices and results.first["kind"] != "plan")):
        return
    parts = [
        (variant, usage)
        for variant in results.variants
        for usage in summed(usage for row in records(variant.rows) for usage in usage_in(row))
    ]
    models = [usage["answered_by"] for _, usage in parts if usage["is_model"]]
    if is_split or models:
        rows = [
            {results.variant_heading: variant.name, "Runs": f"{len(variant.rows):,}", **usage_cells(usage, prices)}
            for variant, usage in parts
        ]
        note = f"These are sums over the runs. {prices.said(models) if prices else ''}".strip()
        yield Table(f"Calls and tokens of each answerer: {results.who}, on {results.tasks_and_terms}", rows, note)

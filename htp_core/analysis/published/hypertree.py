"""The HyperTree Planning paper's Tables 1, 2, 3 and 7, in its own units: percent, dollars for a task, and seconds.

Where two tables disagree, such as 54.7 and 54.8 for GPT-4o with HTP on Blocksworld, each keeps its own.
"""

from htp_core.analysis.published import published
from htp_core.analysis.tables import Cells, Table

_TASKS = {
    **dict.fromkeys(("blocksworld", "mystery"), "PlanBench's 600 tasks"),
    "trip": "Natural Plan's 1,600 tasks",
    "travel": "TravelPlanner's 180 validation tasks",
}
_OTHER_RATES = {"travel": ("Delivery", "Commonsense, micro", "Commonsense, macro", "Hard, micro", "Hard, macro")}


def success(table: int, domain: str) -> dict[str, dict[str, float]]:
    """By model, then by method: Table 1 has the baselines, and Table 3 the ablations."""
    found: dict[str, dict[str, float]] = {}
    for row in published(f"hypertree-{table}"):
        if domain in row:
            found.setdefault(row["model"], {})[row["method"]] = row[domain]
    return found


def success_tables(domain: str, table: int) -> list[Table]:
    if table == 1 and domain in _OTHER_RATES:
        rates = {"Success": domain} | {name: name for name in _OTHER_RATES[domain]}
        rows = [
            {"Model": row["model"], "Method": row["method"]} | {name: f"{row[key]:g}%" for name, key in rates.items()}
            for row in published("hypertree-1")
        ]
        return _tables(domain, "Table 1", rows)
    by_model = success(table, domain)
    methods = next(iter(by_model.values()), {})
    rows = [{"Method": each} | {model: f"{own[each]:g}%" for model, own in by_model.items()} for each in methods]
    return _tables(domain, f"Table {table}, success", rows)


def cost_tables(domain: str) -> list[Table]:
    priced = [
        {"Model": model, "Success": f"{solved:g}%", "Dollars a task": "–" if dollars is None else f"${dollars:.3f}"}
        for _, model, solved, dollars in map(dict.values, published("hypertree-2", domain=domain))
    ]
    timed = [
        {"Method": method, "Input tokens": f"{read:,}", "Output tokens": f"{written:,}", "Seconds": f"{seconds:g}"}
        for _, _, method, seconds, read, written in map(dict.values, published("hypertree-7", domain=domain))
    ]
    return _tables(domain, "Table 2", priced) + _tables(domain, "Table 7, GPT-4o", timed)


def _tables(domain: str, which: str, rows: list[Cells]) -> list[Table]:
    note = f"Published figures, not measured here. The paper ran {_TASKS.get(domain)} with its own prompts."
    return [Table(f"The HyperTree paper's {which}", rows, note)] if rows else []

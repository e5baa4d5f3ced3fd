"""The HyperTree Planning paper's tables, in its own units: percent, dollars for a task, and seconds.

Where two tables disagree, such as 54.7 and 54.8 for GPT-4o with HTP on Blocksworld, each keeps its own.
"""

from htp_core.analysis.published import published
from htp_core.analysis.tables import Cells, Table

_TASKS = {
    **dict.fromkeys(("blocksworld", "mystery"), "PlanBench's 600 tasks"),
    "trip": "Natural Plan's 1,600 tasks",
    "travel": "TravelPlanner's 180 validation tasks",
}
TRAVEL = "travel"
TRAVEL_RATES = ("Delivery", "Commonsense, micro", "Commonsense, macro", "Hard, micro", "Hard, macro")


def has_figures(domain: str) -> bool:
    return domain in _TASKS


def success(table: int, domain: str) -> dict[str, dict[str, float]]:
    """By model, then by method: Table 1 has the baselines, and Table 3 the ablations."""
    found: dict[str, dict[str, float]] = {}
    for row in published(f"hypertree-{table}"):
        if domain in row:
            found.setdefault(row["model"], {})[row["method"]] = row[domain]
    return found


def percent(value: float) -> str:
    """As the paper prints it: 100, 20.0 or 0.67."""
    return "100" if value == 100 else f"{value:.2f}".removesuffix("0")


def ablation_tables(domain: str) -> list[Table]:
    by_model = success(3, domain)
    methods = next(iter(by_model.values()), {})
    rows = [{"Method": each} | {model: f"{own[each]:g}%" for model, own in by_model.items()} for each in methods]
    return _tables(domain, "Table 3, success", rows)


def cost_tables(domain: str) -> list[Table]:
    priced = [
        {"Model": model, "Success": f"{solved:g}%", "Dollars a task": "–" if dollars is None else f"${dollars:.3f}"}
        for _, model, solved, dollars in map(dict.values, published("hypertree-2", domain=domain))
    ]
    return _tables(domain, "Table 2", priced)


def _tables(domain: str, which: str, rows: list[Cells]) -> list[Table]:
    note = f"Published figures, not measured here. The paper ran {_TASKS.get(domain)} with its own prompts."
    return [Table(f"The HyperTree paper's {which}", rows, note)] if rows else []

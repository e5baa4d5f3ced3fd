"""The figures that the HyperTree Planning paper publishes, in its own units: percent, dollars and seconds.

They come from its Tables 1, 2, 3 and 7. Its Figures 4 and 5 print no numbers, so there are none for them here.
Where two tables disagree, such as 54.7 and 54.8 for GPT-4o with HTP on Blocksworld, each keeps its own.
"""

from collections.abc import Sequence
from typing import NamedTuple

from htp_core.analysis.tables import Cells, Table

TASKS = {
    "blocksworld": "PlanBench's 600 tasks",
    "mystery": "PlanBench's 600 tasks",
    "trip": "Natural Plan's 1,600 tasks",
    "travel": "TravelPlanner's 180 validation tasks",
}

_TRAVEL_RATES = ("Delivery", "Commonsense, micro", "Commonsense, macro", "Hard, micro", "Hard, macro", "Success")
_TABLE_1_OTHERS = ("blocksworld", "mystery", "trip")
_TABLE_1: dict[str, dict[str, tuple[float, ...]]] = {
    "GPT-4o": {
        "HTP": (100, 87.2, 37.8, 44.3, 32.2, 20.0, 54.7, 8.7, 36.9),
        "Chain of thought": (100, 80.4, 18.9, 46.9, 22.2, 4.4, 35.5, 0.0, 15.6),
        "One-shot": (100, 76.4, 17.2, 43.3, 20.6, 3.9, 28.2, 0.67, 3.7),
        "Tree of thoughts": (100, 75.8, 16.7, 44.0, 21.1, 3.9, 37.5, 0.67, 18.1),
        "LATS": (100, 78.3, 16.7, 44.8, 21.1, 3.9, 40.2, 1.7, 20.6),
        "HiAR-ICL": (100, 81.2, 20.6, 47.4, 22.8, 6.7, 36.5, 1.8, 12.8),
        "RAP": (100, 81.0, 20.6, 50.5, 25.6, 6.7, 41.2, 1.8, 12.5),
        "EvoAgent": (100, 81.5, 21.1, 31.2, 18.9, 7.2, 34.0, 0.17, 13.4),
    },
    "Gemini-1.5-Pro": {
        "HTP": (100, 91.1, 55.0, 62.6, 49.1, 36.1, 67.2, 19.2, 42.8),
        "Chain of thought": (100, 81.4, 17.2, 44.5, 20.5, 5.6, 26.7, 0.0, 34.7),
        "One-shot": (100, 80.3, 18.9, 47.1, 22.2, 4.4, 16.8, 0.67, 32.2),
        "Tree of thoughts": (100, 79.0, 18.9, 46.7, 21.7, 6.1, 31.0, 0.0, 36.6),
        "LATS": (100, 78.8, 17.8, 44.3, 21.7, 6.1, 38.2, 2.2, 37.2),
        "HiAR-ICL": (100, 81.9, 20.6, 50.7, 26.0, 7.2, 24.0, 1.8, 34.4),
        "RAP": (100, 80.7, 21.7, 51.9, 26.7, 7.9, 37.7, 4.2, 35.1),
        "EvoAgent": (100, 82.6, 21.7, 34.5, 20.5, 8.9, 25.3, 0.68, 35.6),
    },
    "GPT-3.5-turbo": {
        "HTP": (100, 55.0, 6.7, 6.2, 3.3, 1.7, 27.2, 0.67, 19.7),
        "Chain of thought": (100, 61.0, 2.8, 10.0, 3.3, 0.0, 6.7, 0.0, 8.8),
        "One-shot": (100, 57.8, 3.9, 8.6, 3.3, 0.0, 7.8, 0.0, 7.2),
        "Tree of thoughts": (100, 57.7, 2.8, 8.3, 2.7, 0.0, 13.2, 0.0, 10.0),
        "LATS": (99.4, 64.4, 1.7, 3.1, 2.7, 0.0, 14.2, 0.0, 12.5),
        "HiAR-ICL": (100, 62.8, 1.7, 3.3, 1.1, 0.6, 16.5, 0.16, 9.4),
        "RAP": (100, 66.3, 6.7, 10.7, 3.3, 1.1, 16.7, 0.16, 8.8),
        "EvoAgent": (100, 64.2, 7.8, 11.0, 4.4, 1.1, 12.2, 0.0, 7.5),
    },
}

_TABLE_3_DOMAINS = ("travel", "blocksworld", "trip")
_TABLE_3 = {
    "GPT-4o": {
        "HTP": (20.0, 54.7, 36.9),
        "HTP without selection": (18.9, 42.0, 21.1),
        "HTP without division": (6.1, 37.2, 18.8),
        "HTP without decision": (17.8, 48.5, 15.3),
        "HTP without outline": (14.4, 43.3, 30.7),
        "HTP without self-guided": (8.3, 42.2, 36.6),
    },
    "Gemini-1.5-Pro": {
        "HTP": (36.1, 67.2, 42.8),
        "HTP without selection": (34.4, 55.8, 36.6),
        "HTP without division": (7.2, 27.8, 38.4),
        "HTP without decision": (33.9, 57.2, 35.0),
        "HTP without outline": (30.6, 56.0, 37.2),
        "HTP without self-guided": (18.9, 46.5, 42.5),
    },
}

MODELS = tuple(_TABLE_1)


class Priced(NamedTuple):
    model: str
    success: float
    dollars: float | None
    """For one task."""


TABLE_2 = {
    "travel": (
        Priced("GPT-4o", 4.4, 0.025),
        Priced("GPT-4", 4.4, 0.025),
        Priced("o1-preview", 10.0, 0.380),
        Priced("o1-mini", 1.67, 0.067),
        Priced("Gemini-1.5-Pro", 5.6, 0.035),
        Priced("GPT-4o + HTP", 20.0, 0.071),
        Priced("Gemini-1.5-Pro + HTP", 36.1, 0.102),
    ),
    "blocksworld": (
        Priced("GPT-4o", 35.5, 0.007),
        Priced("GPT-4", 34.6, 0.018),
        Priced("GPT-4-Turbo", 40.1, 0.012),
        Priced("o1-preview", 97.8, 0.420),
        Priced("o1-mini", 56.6, 0.037),
        Priced("Gemini-1.5-Pro", 23.8, 0.003),
        Priced("Claude 3.5 Sonnet", 54.8, 0.004),
        Priced("Claude 3 Opus", 59.3, 0.017),
        Priced("LLaMA-3.1-405B", 62.6, None),
        Priced("LLaMA-3.1-70B", 34.4, None),
        Priced("GPT-4o + HTP", 54.8, 0.032),
        Priced("Gemini-1.5-Pro + HTP", 67.2, 0.023),
    ),
    "trip": (
        Priced("GPT-4o", 3.7, 0.003),
        Priced("GPT-4", 31.1, 0.009),
        Priced("o1-preview", 36.2, 0.530),
        Priced("Gemini-1.5-Pro", 34.8, 0.005),
        Priced("LLaMA-3.1-70B", 32.5, None),
        Priced("GPT-4o + HTP", 36.9, 0.046),
        Priced("Gemini-1.5-Pro + HTP", 42.8, 0.069),
    ),
}


class Spent(NamedTuple):
    method: str
    seconds: float
    input_tokens: int
    output_tokens: int


TABLE_7_MODEL = "GPT-4o"
TABLE_7 = {
    "travel": (
        Spent("HTP", 25.27, 5562, 963),
        Spent("Chain of thought", 6.92, 4328, 641),
        Spent("RAP", 41.94, 5440, 3374),
    )
}

Rates = dict[str, dict[str, float]]
"""By method, then by rate."""


def table_1(domain: str, model: str) -> Rates:
    """HTP against the baselines. Empty for a domain that the paper did not run."""
    rows = _TABLE_1[model].items()
    if domain == "travel":
        return {method: dict(zip(_TRAVEL_RATES, row, strict=False)) for method, row in rows}
    if domain not in _TABLE_1_OTHERS:
        return {}
    return {method: {"Success": row[len(_TRAVEL_RATES) + _TABLE_1_OTHERS.index(domain)]} for method, row in rows}


def table_3(domain: str, model: str) -> Rates:
    """The ablations. Empty for a domain or a model that they were not run with."""
    if domain not in _TABLE_3_DOMAINS:
        return {}
    return {method: {"Success": row[_TABLE_3_DOMAINS.index(domain)]} for method, row in _TABLE_3.get(model, {}).items()}


def success_tables(domain: str, number: int) -> list[Table]:
    """Table 1 or Table 3, as far as it covers the domain."""
    read = {1: table_1, 3: table_3}[number]
    by_model = {model: rates for model in MODELS if (rates := read(domain, model))}
    if domain == "travel" and number == 1:
        rows = [
            {"Model": model, "Method": method} | {name: f"{rates[name]:g}%" for name in ("Success", *_TRAVEL_RATES)}
            for model, methods in by_model.items()
            for method, rates in methods.items()
        ]
        return _tables(domain, "Table 1", rows)
    rows = [
        {"Method": method} | {model: f"{rates[method]['Success']:g}%" for model, rates in by_model.items()}
        for method in by_model.get(MODELS[0], ())
    ]
    return _tables(domain, f"Table {number}, success", rows)


def cost_tables(domain: str) -> list[Table]:
    priced = [
        {"Model": model, "Success": f"{success:g}%", "Dollars a task": "–" if dollars is None else f"${dollars:.3f}"}
        for model, success, dollars in TABLE_2.get(domain, ())
    ]
    timed = [
        {"Method": method, "Input tokens": f"{read:,}", "Output tokens": f"{written:,}", "Seconds": f"{seconds:g}"}
        for method, seconds, read, written in TABLE_7.get(domain, ())
    ]
    return _tables(domain, "Table 2", priced) + _tables(domain, f"Table 7, {TABLE_7_MODEL}", timed)


def _tables(domain: str, which: str, rows: Sequence[Cells]) -> list[Table]:
    note = f"Published figures, not measured here. The paper ran {TASKS.get(domain)} with its own prompts."
    return [Table(f"The HyperTree paper's {which}", rows, note)] if rows else []

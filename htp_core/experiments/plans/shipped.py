"""The shipped rule-based planning results: a table for each domain, which `scripts/plan_results.py` writes."""

from pathlib import Path
from typing import Any

import pandas as pd

from htp_core.experiments.results import frame_of, typed
from htp_core.locations import SAMPLES
from htp_core.runs.events.planning import PlanSettings

_FOLDER = SAMPLES / "results"
_PREFIX, _SUFFIX = "plans-", ".csv.gz"


def table_path(domain: str) -> Path:
    return _FOLDER / f"{_PREFIX}{domain}{_SUFFIX}"


def shipped_plans(domain: str) -> pd.DataFrame:
    """A table of results that also has each task's `size`. It is empty for a domain that ships none."""
    if not table_path(domain).is_file():
        return frame_of([])
    return typed(pd.read_csv(table_path(domain), dtype={"task": str, "task_key": str}))


def settings_of(row: "pd.Series[Any]") -> PlanSettings:
    return PlanSettings.model_validate(row[list(PlanSettings.model_fields)].dropna().to_dict())

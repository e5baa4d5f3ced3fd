"""The figures that the two papers publish, in CSV files beside this one. None of them is our result."""

from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd

from htp_core.analysis.sets import records


@cache
def published(table: str, **wanted: str) -> list[dict[str, Any]]:
    """The rows of a file that have these values."""
    rows = records(pd.read_csv(Path(__file__).with_name(f"{table}.csv")))
    return [row for row in rows if wanted.items() <= row.items()]

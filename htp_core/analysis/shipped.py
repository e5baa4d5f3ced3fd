"""The rule-based results that come with the product. `scripts/` writes their tables, and their runs are made anew."""

from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd

from htp_core.analysis.prompts import PROMPTS
from htp_core.analysis.rows import typed
from htp_core.analysis.sets import ResultSet, result_sets
from htp_core.locations import SAMPLES

OF_ONE_RUN = ["id", "key", "wording", "path", "created", "server"]
"""The columns that the tables leave out, so that the same results are the same bytes. Rules have no server."""
SHIPPED = "Shipped results"
_PREFIXES = {"plan": "plans", "play": "episodes"}


def table_path(kind: str, name: str) -> Path:
    """`name` begins with the domain or the world."""
    return SAMPLES / "results" / f"{_PREFIXES[kind]}-{name}.csv.gz"


@cache
def shipped_sets(kind: str, domain: str = "") -> list[ResultSet[Any]]:
    """A plan's row also has its task's `size`. Everyone shares these: do not change them."""
    pattern = table_path(kind, f"{domain}*")
    texts = dict.fromkeys(("task", "task_key", PROMPTS), "str")
    tables = [
        pd.read_csv(file, dtype=texts, usecols=lambda name: name not in OF_ONE_RUN)
        for file in sorted(pattern.parent.glob(pattern.name))
    ]
    return result_sets(typed(pd.concat(tables, ignore_index=True)), kind, SHIPPED) if tables else []

"""The figures of the rule-based episodes that come with the product. Their runs are played anew from the seed."""

from functools import cache

import pandas as pd

from htp_core.experiments.results import typed
from htp_core.locations import SAMPLES

FOLDER = SAMPLES / "results"


@cache
def shipped_episodes() -> pd.DataFrame:
    """One row an episode, as `row_of` makes them. Everyone shares this table: do not change it."""
    files = sorted(FOLDER.glob("episodes*.csv.gz"))
    return typed(
        pd.concat([pd.read_csv(file, dtype={"task": str, "task_key": str}) for file in files], ignore_index=True)
    )

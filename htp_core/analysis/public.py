"""Our counts of replies that other people published. `scripts/public_counts.py` writes their tables.

A table has no task and no reply. Each count is spread out to as many rows, so that the same statistics serve counts and
runs. Such rows tell which models ran the same tasks, but not which of those tasks each one solved.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import pandas as pd
from natsort import index_natsorted

from htp_core.analysis.failures import failure
from htp_core.analysis.methods import PlanSet, PlanVariant
from htp_core.analysis.models import ModelSet, model_sets
from htp_core.analysis.rows import typed
from htp_core.analysis.sets import COUNTED, result_sets
from htp_core.importers.sources import SOURCES
from htp_core.locations import SAMPLES
from htp_core.methods.settings import PlanSettings
from htp_core.runs.settings import SHARED

PUBLIC = "Our counts of published replies"
COUNT, GROUP = "count", "task_group"
"""The tasks of one group have one difficulty, and the same models ran all of them with the same methods."""
_MATCHED = ["imported", "answered_by", "method", "difficulty", "success", *failure.COLUMNS]
_SETTINGS = [name for name in PlanSettings.model_fields if name not in SHARED]
COLUMNS = list(dict.fromkeys(["kind", "domain", "source", *_SETTINGS, "label", "status", *_MATCHED]))
"""A table has these, some figures of the verdicts, `GROUP` and `COUNT`."""
_REFERENCE, _RUN_TASK, _RUN_KEY = "reference", "run_task", "run_task_key"


@dataclass(frozen=True)
class Replies:
    """Whose replies a table counts, and how a user gets them."""

    credit: str
    files: str
    command: str
    """It imports those files."""
    note: str = ""
    fetched_as: str = ""
    """The public set that holds the replies of `fetched_method`."""
    fetched_method: str = ""
    to_check: str = ""
    """What that set lacks, if its runs can be watched but not counted."""
    source: str = ""
    """What the tasks are called, where an import names them after the user's own file."""


def _planbench(folder: str) -> Replies:
    return Replies(
        SOURCES["planbench"].credit,
        "PlanBench's results",
        f"htp import results/{folder}*/*/task_1_plan_generation.json",
        "We check the plans that PlanBench extracted from the replies.",
        fetched_as="planbench",
        fetched_method="zero-shot",
    )


REPLIES = {
    "blocksworld": _planbench("blocksworld"),
    "mystery": _planbench("mystery_blocksworld"),
    "trip": Replies(
        "Published by Google DeepMind with Natural Plan (CC BY 4.0), and taken from Sys2Bench.",
        "Natural Plan's trips",
        "htp import trip_planning.json",
        "These are not all of its tasks, and few have 10 cities.",
    ),
    "travel": Replies(
        f"{SOURCES['htp-authors'].credit} Tasks and database: OSU NLP Group (CC BY 4.0).",
        "the authors' file, and TravelPlanner's tasks and database",
        "htp import htp_test.jsonl --tasks validation.csv --database database",
        fetched_as="htp-authors",
        fetched_method="htp-authors",
        to_check="the validation tasks and the database that OSU NLP publishes with TravelPlanner",
        source="the validation split",
    ),
}


def counts_path(domain: str) -> Path:
    return SAMPLES / "results" / f"counts-{domain}.csv.gz"


def count_runs(runs: pd.DataFrame, figures: Sequence[str]) -> pd.DataFrame:
    """The table of one domain's runs. Of the verdicts' figures, it keeps those that are named."""
    by_variant = runs["answered_by"] + " " + runs["method"]
    who_ran = by_variant.groupby(runs["task_key"]).transform(lambda names: ", ".join(sorted(names)))
    groups = runs.groupby([runs["difficulty"], who_ran]).ngroup() + 1
    return _counts(runs.assign(**{GROUP: groups}), [*COLUMNS, *figures, GROUP])


def counts_behind(rows: pd.DataFrame) -> pd.DataFrame:
    """Rows of the public sets as the counts that they were spread out from, with their credit."""
    columns = [name for domain in rows["domain"].unique() for name in _table(domain).columns if name != COUNT]
    return _counts(rows, list(dict.fromkeys([*columns, "credit"])))


@cache
def public_set(domain: str) -> ModelSet | None:
    """Everyone shares it: do not change it."""
    if domain not in REPLIES:
        return None
    table = _table(domain)
    rows = table.loc[table.index.repeat(table[COUNT])].drop(columns=COUNT).reset_index(drop=True)
    number = rows.groupby(["answered_by", "method", GROUP]).cumcount()
    place = domain + " " + rows[GROUP].astype(str) + " " + number.astype(str)
    told = {"credit": REPLIES[domain].credit, "log_notes": REPLIES[domain].note or None}
    shared = {"fork": False, "truncated": False, "repeat": 1, COUNTED: True, **told}
    (results,) = model_sets(result_sets(typed(rows.assign(task=place, task_key=place, **shared)), "plan", PUBLIC))
    return results


def with_imported(results: ModelSet, sets: Sequence[PlanSet]) -> ModelSet:
    """Counts whose rows lead to the imported runs of the same model, method, difficulty, verdict and faults.

    No figure changes. A row for which these sets have no such run leads nowhere.
    """
    any_source = REPLIES[results.domain].source
    found = [each.rows for each in sets if each.is_imported and (any_source or each.source == results.source)]
    if not found:
        return results
    runs = pd.concat(found).drop_duplicates("id")
    runs = runs.iloc[index_natsorted(runs["task"])]
    own = {_REFERENCE: runs[_REFERENCE], _RUN_TASK: runs["task"], _RUN_KEY: runs["task_key"]}
    matched = pd.DataFrame(own).set_axis(_places(runs)).reindex(_places(results.rows)).set_axis(results.rows.index)
    rows = results.rows.join(matched).assign(task=matched[_RUN_TASK])
    return replace(
        results,
        rows=rows,
        runs=[(model, replace(each, rows=rows.loc[each.rows.index])) for model, each in results.runs],
    )


def watchable(variant: PlanVariant) -> PlanVariant:
    """Its runs that can be opened. Counts have only those that the user has imported."""
    rows = variant.rows
    if COUNTED not in rows:
        return variant
    rows = rows.reindex(columns=list(dict.fromkeys([*rows, _REFERENCE, _RUN_KEY]))).dropna(subset=_REFERENCE)
    return replace(variant, rows=rows.assign(task_key=rows[_RUN_KEY]))


@cache
def _table(domain: str) -> pd.DataFrame:
    return pd.read_csv(counts_path(domain))


def _counts(rows: pd.DataFrame, columns: Sequence[str]) -> pd.DataFrame:
    return rows.groupby(list(columns), dropna=False).size().reset_index(name=COUNT)


def _places(rows: pd.DataFrame) -> pd.MultiIndex:
    """What each row is counted under, and its number among the rows that are counted so."""
    cells = rows[_MATCHED].astype(str).fillna("")
    return pd.MultiIndex.from_frame(cells.assign(number=cells.groupby(_MATCHED).cumcount()))

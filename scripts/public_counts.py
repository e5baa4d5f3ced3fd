"""Count the published replies anew: python scripts/public_counts.py DATA [DOMAIN]...

DATA holds the benchmarks' own files, laid out as docs/experiments.md says. They go through the importers and the
checkers, and only counts are kept. Run it after any change to those, or to the kinds of failure.
"""

import gzip
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from htp_core.analysis.public import REPLIES, count_runs, counts_path
from htp_core.analysis.rows import frame_of, row_of, to_csv
from htp_core.domains.travel.checker import COMMONSENSE, HARD
from htp_core.errors import InputError
from htp_core.files import Unusable
from htp_core.importers.importer import Given
from htp_core.importers.importing import read_log
from htp_core.runs import Row


@dataclass(frozen=True)
class Files:
    """Its paths are within DATA."""

    pattern: str
    figures: Sequence[str] = ()
    """Those of the verdicts' figures that the benchmark's rates need."""
    tasks: str = ""
    database: str = ""


FILES = {
    "blocksworld": Files("planbench/results/blocksworld*/*/task_1_plan_generation*.json*"),
    "mystery": Files("planbench/results/mystery_blocksworld*/*/task_1_plan_generation*.json*"),
    "trip": Files("natural_plan/trip_planning.json*", ["meets_constraints"]),
    "travel": Files(
        "travelplanner/htp_plans.jsonl*",
        [
            *(each.key for each in (*COMMONSENSE, *HARD)),
            *("delivered", "hard_constraints_set", "flights_assumed_valid_and_free"),
        ],
        "travelplanner/validation_queries.jsonl",
        "travelplanner/database",
    ),
}


def counts_of(data: Path, domain: str, files: Files) -> pd.DataFrame:
    runs = frame_of(_rows(data, files))
    if runs.empty or set(runs["domain"]) != {domain} or runs["success"].isna().any():
        raise InputError(f"{data / files.pattern} must hold checked plans of {domain}, and no others.")
    return count_runs(runs.assign(source=REPLIES[domain].source or runs["source"]), files.figures)


def _rows(data: Path, files: Files) -> Iterator[Row]:
    given = Given(data / files.tasks if files.tasks else None, data / files.database if files.database else None)
    for path in sorted(data.glob(files.pattern)):
        for run in read_log(path, given):
            if isinstance(run, Unusable):
                raise InputError(f"A count must leave no reply out. {run.cause}")
            yield row_of(run)


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    data, *domains = sys.argv[1:]
    for domain in domains or FILES:
        counts, path = counts_of(Path(data), domain, FILES[domain]), counts_path(domain)
        path.write_bytes(gzip.compress(to_csv(counts).encode(), mtime=0))
        print(f"{path.name}: {counts['count'].sum():,} replies, {path.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()

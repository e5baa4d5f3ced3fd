"""Play the rule-based episodes whose figures the Strategies page ships with, and write their tables.

python scripts/episode_results.py [coin-planners] [coin-formalizers] [household-planners] [household-formalizers]
"""

import argparse
import gzip
from collections.abc import Iterator
from contextlib import suppress

from rich.progress import track

from htp_core.analysis.rows import frame_of, row_of, to_csv
from htp_core.analysis.shipped import OF_ONE_RUN, table_path
from htp_core.commitment.settings import PlaySettings
from htp_core.commitment.strategies import STRATEGIES
from htp_core.errors import InputError
from htp_core.experiments.tasks import world_tasks
from htp_core.models.rules import Rules
from htp_core.runs.events.common import RULES
from htp_core.runs.header import Header
from htp_core.runs.kinds import engine, new_header
from htp_core.runs.replay import drive
from htp_core.runs.run import Run
from htp_core.runs.writing import write_whole

SEED = 0
THRESHOLDS = tuple(tenths / 10 for tenths in range(11))
SWITCHES = (1, 2, 3, 4)
NOISES = (0.2, 0.4, 0.6, 0.8, 1)
TABLES = [f"{world}-{part}" for part in ("planners", "formalizers") for world in ("coin", "household")]


def planners() -> Iterator[PlaySettings]:
    """And the baselines: all that needs no solver, and so is cheap enough to sweep."""
    for name, strategy in STRATEGIES.items():
        if strategy.method != "formalizer":
            yield PlaySettings(strategy=name, priors="none")
            yield from (PlaySettings(strategy=name, prior_noise=noise) for noise in (0, *NOISES))
    yield from (PlaySettings(strategy="threshold-planner", threshold=threshold) for threshold in THRESHOLDS)
    yield from (PlaySettings(strategy="hybrid-fixed-planner", switch_after=count) for count in SWITCHES)
    yield PlaySettings(strategy="conservative-planner", observability="full")
    yield PlaySettings(strategy="aggressive-planner", observability="full")


def formalizers() -> Iterator[PlaySettings]:
    yield from (PlaySettings(strategy=name) for name, each in STRATEGIES.items() if each.method == "formalizer")
    yield PlaySettings(strategy="aggressive-formalizer", priors="none")


def headers(table: str) -> list[Header]:
    world, part = table.split("-")
    tasks = world_tasks(world, None, (), None, SEED)
    distinct = {}
    for settings in planners() if part == "planners" else formalizers():
        with suppress(InputError):  # a baseline that has no meaning in this world
            distinct[new_header(tasks[0], settings, RULES, SEED).settings] = settings
    return [new_header(task, settings, RULES, SEED) for settings in distinct.values() for task in tasks]


def write(table: str) -> None:
    runs = (drive(Run(header, ()), engine, Rules()).run for header in track(headers(table), table))
    frame = frame_of(map(row_of, runs)).drop(columns=OF_ONE_RUN).dropna(axis="columns", how="all")
    # A strategy's own options are at their defaults, and their columns would displace those of the first release.
    frame = frame.drop(
        columns=[name for each in STRATEGIES.values() for name in each.options.model_fields], errors="ignore"
    )
    write_whole(table_path("play", table), gzip.compress(to_csv(frame).encode(), mtime=0))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", help="Which to write. By default, all.")
    chosen = parser.parse_args().tables or TABLES
    if not set(chosen) <= set(TABLES):
        parser.error(f"choose from {', '.join(TABLES)}")
    for name in chosen:
        write(name)

"""Make the shipped planning results anew: python scripts/plan_results.py [DOMAIN]...

Run it after any change to a generator, to the rule-based answers or to the method. It takes a few minutes.
"""

import gzip
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from typing import get_args

from htp_core.analysis.methods import HTP
from htp_core.analysis.rows import frame_of, row_of, to_csv
from htp_core.analysis.shipped import OF_ONE_RUN, table_path
from htp_core.errors import InputError
from htp_core.experiments.tasks import generator_of
from htp_core.methods.settings import PlanSettings, ablations
from htp_core.models.rules import Rules
from htp_core.runs.events.common import RULES
from htp_core.runs.events.planning import Pruning
from htp_core.runs.header import Header, Task
from htp_core.runs.kinds import Row, engine, new_header
from htp_core.runs.replay import drive
from htp_core.runs.run import Run

SEED = 0
WIDTHS = (1, 2, 4, 8, 16)


@dataclass(frozen=True)
class Design:
    sizes: range
    tasks_a_size: int
    branches: tuple[int, ...] = (HTP.branches,)
    repairs: int = 0
    """Only on trips does a rule-based search reach dead ends."""


DESIGNS = {
    "blocksworld": Design(range(4, 13, 4), 10),
    "mystery": Design(range(4, 13, 4), 10),
    # A city can have many possible dates, so here the number of branches limits what a wide beam finds.
    "trip": Design(range(4, 11, 2), 20, (HTP.branches, 16), repairs=10),
    "travel": Design(range(3, 8, 2), 10),
}


def rows_of(domain: str, design: Design) -> Iterator[Row]:
    sweep = [
        PlanSettings(branches=branches, pruning=pruning, width=width)
        for branches, pruning, width in product(design.branches, get_args(Pruning), WIDTHS)
    ]
    sweep += [
        PlanSettings.model_validate({"branches": branches, "width": width, "repairs": design.repairs})
        for branches, width in product(design.branches, WIDTHS)
    ]
    for size, number in product(design.sizes, range(1, design.tasks_a_size + 1)):
        task = generator_of(domain)(SEED, number, size)
        for header in _headers(task, [HTP, *ablations(), *sweep]):
            yield row_of(drive(Run(header, ()), engine, Rules()).run) | {"size": size}


def _headers(task: Task, variants: list[PlanSettings]) -> list[Header]:
    headers = []
    for settings in dict.fromkeys(variants):
        with suppress(InputError):  # it means nothing without a model
            headers.append(new_header(task, settings, RULES, SEED))
    return headers


def main() -> None:
    for domain in sys.argv[1:] or DESIGNS:
        frame, path = frame_of(rows_of(domain, DESIGNS[domain])), table_path("plan", domain)
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(gzip.compress(to_csv(frame.drop(columns=OF_ONE_RUN)).encode(), mtime=0))
        print(f"{path.name}: {len(frame):,} runs, {path.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()

"""What ten times the events cost to write, load and lay out; and a hypertree with 2 ** 60 hyperchains."""

import gc
import json
import time
import tracemalloc
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp

from playwright.sync_api import Browser, Page

from benchmarks.tables import Judged, Row, Table, at_most, duration, megabytes, times
from benchmarks.trees import Project
from htp_core.runs.reading import load_run
from htp_core.runs.run import Run
from htp_core.views import bundle
from htp_core.views.payload import player_data, story_of
from tests.browser import chromium, visiting
from tests.views.support import two_way_choices

TARGET = 12
AT_ONCE_SECONDS = 1.0
_FIXED = (Project(5, 10, choices=False), Project(20, 25, choices=False))
_CHOSEN = (Project(2, 5), Project(10, 10))
_TRIES = 3
_TRYING_SECONDS = 3
_CHOICES = 60
_MOUNT = """([data, styles, step]) => {
  const began = performance.now();
  mountPlayer(document.body, JSON.parse(data), { styles, height: "640px", cue: { step, panel: "Method" } });
  document.body.getBoundingClientRect();
  return document.querySelector(".node") && (performance.now() - began) / 1000;
}"""


@dataclass(frozen=True)
class Cost:
    seconds: float
    bytes: int


def measure(folder: Path) -> Iterator[Table]:
    with chromium() as browser:
        yield _table("Divided by fixed rules", _FIXED, folder, browser, lambda ratio: at_most(ratio, TARGET))
        # Each prompt for a choice holds the outline so far, so here the run itself outgrows its events.
        yield _table("A choice at every stage", _CHOSEN, folder, browser, times)
        yield _many_choices(browser)


def _table(
    title: str, projects: tuple[Project, Project], folder: Path, browser: Browser, told: Callable[[float], str | Judged]
) -> Table:
    runs = [project.write(Path(mkdtemp(dir=folder))) for project in projects]
    paths = [run.path for run in runs if run.path]
    events, sizes = [len(run.events) for run in runs], [path.stat().st_size for path in paths]
    costs = {
        "Plan and write": _costs(lambda which: projects[which].write(Path(mkdtemp(dir=folder)))),
        "Load": _costs(lambda which: load_run(paths[which])),
        "Lay out, in Python": _costs(lambda which: json.dumps(player_data([runs[which]]))),
        "Lay out, in the browser": [_mounting(browser, run) for run in runs],
    }
    tenfold = 10 * events[0] / events[1]  # the larger run has not quite ten times the events

    def growth(small: float, large: float) -> str | Judged:
        return told(large / small * tenfold)

    rows: list[Row] = [
        [
            name,
            f"{duration(small.seconds)} → {duration(large.seconds)}",
            growth(small.seconds, large.seconds),
            f"{megabytes(small.bytes)} → {megabytes(large.bytes)}",
            growth(small.bytes, large.bytes),
        ]
        for name, (small, large) in costs.items()
    ]
    rows.append(["The file", "", "", " → ".join(map(megabytes, sizes)), times(sizes[1] / sizes[0] * tenfold)])
    return Table([f"{title}: {events[0]:,} → {events[1]:,} events", "Time", "Growth", "Memory", "Growth"], rows)


def _costs(work: Callable[[int], object]) -> list[Cost]:
    """Of the small and the large. The small is timed ten times in a row, so that both meet the same disturbances."""
    tries, deadline = list[tuple[float, float]](), time.monotonic() + _TRYING_SECONDS
    while time.monotonic() < deadline:
        tries.append((_seconds(work, 0, repeats=10), _seconds(work, 1, repeats=1)))
    return [Cost(min(each[which] for each in tries), _peak_bytes(work, which)) for which in (0, 1)]


def _seconds(work: Callable[[int], object], which: int, repeats: int) -> float:
    gc.collect()
    began = time.process_time()
    for _ in range(repeats):
        work(which)
    return (time.process_time() - began) / repeats


def _peak_bytes(work: Callable[[int], object], which: int) -> int:
    gc.collect()
    tracemalloc.start()
    try:
        work(which)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def _mounting(browser: Browser, run: Run) -> Cost:
    """From the data's text to the tree at its largest, in a new tab; and the heap that this keeps."""
    arguments = [json.dumps(player_data([run])), bundle.styles(), story_of(run).scene["nodes"][-1]["born"]]
    costs = []
    for _ in range(_TRIES):
        with visiting(browser) as tab:
            tab.add_script_tag(content=bundle.script())
            before = _heap_bytes(tab)
            costs.append(Cost(tab.evaluate(_MOUNT, arguments), _heap_bytes(tab) - before))
    return min(costs, key=lambda cost: cost.seconds)


def _heap_bytes(tab: Page) -> int:
    devtools = tab.context.new_cdp_session(tab)
    devtools.send("HeapProfiler.collectGarbage")
    return int(devtools.send("Runtime.getHeapUsage")["usedSize"])


def _many_choices(browser: Browser) -> Table:
    began = time.perf_counter()
    run = two_way_choices(_CHOICES)
    built = time.perf_counter()
    player_data([run])
    parts = (built - began, time.perf_counter() - built + _mounting(browser, run).seconds)
    total = Judged(duration(sum(parts)), f"under {duration(AT_ONCE_SECONDS)}", sum(parts) < AT_ONCE_SECONDS)
    return Table(
        ["Two-way choices", "Built in", "Opened in", "In all"], [[str(_CHOICES), *map(duration, parts), total]]
    )

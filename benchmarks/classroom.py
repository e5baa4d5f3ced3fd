"""A lecture hall. `python -m benchmarks.classroom --help` tells how to measure a smaller one, or another checkout."""

import argparse
import asyncio
import secrets
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, median, quantiles

import psutil

from benchmarks import traffic
from benchmarks.browsing import HTP
from benchmarks.light_browser import Click
from benchmarks.students import PAGE, SEAT, Lesson, attend, examples_of
from benchmarks.tables import Judged, Row, Table, duration, kilobytes, megabytes
from htp_core.classroom import roster
from tests.browser import ROOT, serving

STUDENTS, MINUTES, PAUSE_SECONDS = 200, 10.0, 10.0
LONGEST_WAIT = 0.5
MOST_BYTES = 1e9
MOST_GROWTH = 1.1
_SAMPLE_SECONDS = 0.25


@dataclass(frozen=True)
class Sample:
    at: float
    memory: int
    cpu: float


def measure(
    folder: Path, students: int = STUDENTS, minutes: float = MINUTES, checkout: Path = ROOT, browser: bool = True
) -> Iterator[Table]:
    if students:
        yield from _hall(folder, students, minutes, checkout)
    if browser:
        yield from traffic.measure(folder / "traffic", checkout)


def _hall(folder: Path, students: int, minutes: float, checkout: Path) -> Iterator[Table]:
    tokens = [secrets.token_hex(16) for _ in range(students)]
    for number, token in enumerate(tokens):
        roster.join(roster.folder_of(folder / "runs", token), f"Student {number}")
    with serving(folder, (*HTP, "app", "--classroom"), PYTHONPATH=str(checkout)) as app:
        flag = f"--port={app.rpartition(':')[2]}"
        server = next(child for child in psutil.Process().children() if flag in child.cmdline())
        lesson = Lesson(app, examples_of(checkout))
        samples = asyncio.run(_hold(lesson, server, tokens, minutes * 60))
    clicks = [click for _, click in lesson.clicks]
    rows = [
        _waits("Arriving, all within 10 s of a cold start", lesson.arrivals),
        *(_waits(kind, [click for what, click in lesson.clicks if what == kind]) for kind in (SEAT, PAGE)),
        _waits("All clicks after arriving", clicks, judged=True),
    ]
    yield Table([f"{students} students, {minutes:g} min", "Count", "Median wait", "95th percentile", "Mean size"], rows)

    errors = [error for click in (*lesson.arrivals, *clicks) for error in click.errors] + lesson.lost
    errors += ["a traceback in the log"] * (folder / "server.log").read_text(encoding="utf-8").count("Traceback")
    for error, times in Counter(errors).most_common(5):
        print(f"{times} times: {error}", file=sys.stderr)
    stored = roster.class_folder(folder / "runs").glob("*/*.jsonl")
    answers = sum(path.read_bytes().count(b'"type":"answered"') for path in stored)
    yield _server(samples, clicks, answers, len(errors))


async def _hold(lesson: Lesson, server: psutil.Process, tokens: list[str], seconds: float) -> list[Sample]:
    until, samples = time.monotonic() + seconds, []
    hall = asyncio.gather(*(attend(lesson, token, n, PAUSE_SECONDS, until) for n, token in enumerate(tokens)))
    while not hall.done():
        samples.append(Sample(time.monotonic(), server.memory_info().rss, sum(server.cpu_times()[:4])))
        await asyncio.wait([hall], timeout=_SAMPLE_SECONDS)
    await hall
    return samples


def _waits(name: str, clicks: Sequence[Click], judged: bool = False) -> Row:
    if len(clicks) < 2:
        return [name, str(len(clicks)), "", Judged("too few", "two clicks", False) if judged else "", ""]
    waits = [click.seconds for click in clicks]
    slow = quantiles(waits, n=20, method="inclusive")[-1]
    shown = Judged(duration(slow), f"under {duration(LONGEST_WAIT)}", slow < LONGEST_WAIT) if judged else duration(slow)
    return [name, f"{len(clicks):,}", duration(median(waits)), shown, kilobytes(fmean(each.size for each in clicks))]


def _server(samples: Sequence[Sample], clicks: Sequence[Click], answers: int, errors: int) -> Table:
    """Early is the third tenth of the time, and late is the last. CPU time is that of the second half."""
    tenth, middle = max(len(samples) // 10, 1), samples[len(samples) // 2]
    early, late = (median(each.memory for each in part) for part in (samples[2 * tenth : 3 * tenth], samples[-tenth:]))
    peak = max(each.memory for each in samples)
    served = sum(click.began + click.seconds >= middle.at for click in clicks)
    row: Row = [
        f"{answers:,}",
        Judged(str(errors), "none", not errors),
        duration((samples[-1].cpu - middle.cpu) / max(served, 1)),
        megabytes(early),
        Judged(megabytes(late), f"at most {MOST_GROWTH - 1:.0%} more", late <= early * MOST_GROWTH),
        Judged(megabytes(peak), f"under {megabytes(MOST_BYTES)}", peak < MOST_BYTES),
    ]
    return Table(["Answers saved", "Errors", "Server's CPU a click", "Memory, early", "Late", "At its peak"], [row])


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.classroom")
    parser.add_argument("--students", type=int, default=STUDENTS, help="with 0, only the real browser's part runs")
    parser.add_argument("--minutes", type=float, default=MINUTES)
    parser.add_argument("--checkout", type=Path, default=ROOT, help="the folder of the version to serve")
    parser.add_argument("--no-browser", action="store_true", help="leave out the real browser's part")
    given, misses = parser.parse_args(), 0
    if not (given.checkout / "htp_core").is_dir():
        parser.error(f"{given.checkout} holds no checkout")
    with tempfile.TemporaryDirectory() as folder:
        for table in measure(
            Path(folder), given.students, given.minutes, given.checkout.resolve(), not given.no_browser
        ):
            print(table, end="\n\n", flush=True)
            misses += table.misses
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())

"""What `htp --help` and `import htp_core` load, and how long they take beside importing what they avoid."""

import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.browsing import HTP
from benchmarks.tables import Judged, Row, Table, duration

HEAVY = ("streamlit", "pandas", "openai")
_COMMANDS = {"`htp --help`": (*HTP[1:], "--help"), "`import htp_core`": ("-c", "import htp_core")}
_TRIES = 3


def measure(folder: Path) -> Iterator[Table]:
    rows: list[Row] = []
    for name, arguments in _COMMANDS.items():
        imported = {line.rpartition("|")[2].strip() for line in _python(("-X", "importtime", *arguments)).splitlines()}
        assert "htp_core" in imported
        heavy = [module for module in HEAVY if module in imported]
        rows.append([name, _time(arguments), Judged(", ".join(heavy) or "none", "none", not heavy)])
    rows.append(["Importing those three", _time(("-c", f"import {', '.join(HEAVY)}")), ""])
    yield Table(["Command", "Time", "Loaded, of Streamlit, pandas and the OpenAI SDK"], rows)


def _time(arguments: Sequence[str]) -> str:
    seconds = []
    for _ in range(_TRIES):
        began = time.perf_counter()
        _python(arguments)
        seconds.append(time.perf_counter() - began)
    return duration(min(seconds))


def _python(arguments: Sequence[str]) -> str:
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, check=True).stderr

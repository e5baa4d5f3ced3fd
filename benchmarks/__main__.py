"""`python -m benchmarks [NAME]...` prints each figure beside its target, and exits with 1 if one is missed."""

import argparse
import os
import sys
import tempfile
import time
from importlib import import_module
from pathlib import Path

import psutil

TOPICS = ("player", "growth", "calls", "prompts", "classroom", "live", "site", "lists", "importing", "startup")
"""Each is a module whose `measure` takes an empty folder and yields tables."""


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"{', '.join(TOPICS)}; by default, all")
    names = parser.parse_args().names or TOPICS
    if unknown := [name for name in names if name not in TOPICS]:
        parser.error(f"there is no benchmark '{unknown[0]}'")
    # An installed copy has its bytecode, so the commands that are timed may keep theirs.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    for name in [name for name in os.environ if name.startswith(("OPENAI_", "HTP_")) and name != "HTP_CHROMIUM"]:
        del os.environ[name]  # the fake server gets nobody's key
    misses = 0
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["PYTHONPYCACHEPREFIX"] = str(Path(scratch, "bytecode"))
        for name in dict.fromkeys(names):
            folder, began, load = Path(scratch, name), time.monotonic(), psutil.getloadavg()[0]
            folder.mkdir()
            print(f"## {name}\n", flush=True)
            for table in import_module(f"benchmarks.{name}").measure(folder):
                print(table, end="\n\n", flush=True)
                misses += table.misses
            loads = f"{load:.1f} before and {psutil.getloadavg()[0]:.1f} after, on {os.cpu_count()} cores"
            print(f"It took {time.monotonic() - began:.0f} s. Load average: {loads}.\n", flush=True)
    print(f"Targets missed: {misses}")
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())

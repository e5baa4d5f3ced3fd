"""The commands that a reader is given, to make the runs that a table lacks."""

import shlex
from collections.abc import Sequence
from typing import Any

from htp_core.analysis.sets import ResultSet
from htp_core.domains import DOMAINS
from htp_core.domains.custom.tasks import ONE_QUERY
from htp_core.domains.verdicts import OWN_DOMAIN

SOME_TASKS = "--count 20"


def plan_command(domain: str, tasks: str = SOME_TASKS, **flags: Sequence[object]) -> str:
    """One line, since shells differ in how they go on to the next."""
    repeated = "".join(f" --{flag} {value}" for flag, values in flags.items() for value in values)
    return f"htp plan {domain} {tasks} --model MODEL{repeated}"


def task_flags(results: ResultSet[Any]) -> str:
    """How to name tasks like these. Runs hold the names of a user's files, but not their folders."""
    if results.domain == OWN_DOMAIN:
        checker, source = (results.first.get("checker") or "").rpartition(" ")[0], results.first["source"] or ""
        tasks = "--query TEXT" if source == ONE_QUERY else f"--tasks {shlex.quote(source or 'FILE')}"
        return f"{tasks} --checker {shlex.quote(checker if checker.endswith('.py') else 'FILE.py')}"
    benchmark = DOMAINS[results.domain].benchmark
    if benchmark and benchmark.generate:
        return SOME_TASKS
    return "--domain FILE " * bool(benchmark and benchmark.takes_domain) + "--tasks PATH"

"""What every domain provides."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from htp_core.hypertree.planner import Planner
from htp_core.runs.events.planning import Checked, Verdict
from htp_core.runs.header import Task


@dataclass(frozen=True)
class Scored:
    """The verdict on a plan that was made elsewhere."""

    task: str
    verdict: Verdict


@dataclass(frozen=True)
class Benchmark:
    """Where a domain's tasks come from, and how other people's plans for them are read."""

    generate: Callable[[int, int, int | None], Task]
    """A task from a seed, its number from 1, and a size (None for the default)."""
    sizes: range
    size_unit: str
    load: Callable[[Path, Path | None], Sequence[Task]]
    """The tasks in a file, given the database folder if there is one."""
    score: Callable[[Path, Path | None, Path | None], Sequence[Scored]]
    """The verdicts on the plans in a file, given the task file and the database folder if there are any."""


@dataclass(frozen=True)
class Domain:
    title: str
    about: str
    """One sentence for a newcomer."""
    planner: Callable[[Task], Planner]
    check: Callable[[Task, str], Checked]
    """The verdict on a plan's text, and the plan as a picture. Only this sees the task's hidden part."""
    benchmark: Benchmark | None = None
    primer: str = ""
    """A rule of the domain that its tasks leave unsaid. It is shown with them."""

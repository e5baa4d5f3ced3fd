"""What every domain provides."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from htp_core.domains.states import CompareState
from htp_core.domains.task_pictures import Outlines, TaskPicture
from htp_core.files import Unusable
from htp_core.methods.briefing import Briefing, Support
from htp_core.methods.feedback import Checker
from htp_core.methods.htp.library import RuleLibrary, same_shape
from htp_core.runs import LIBRARY, Question, Run, Task
from htp_core.runs.events.planning import Checked, Verdict

NO_PLAN = "no plan was read"
"""The kind of fault that every domain shares."""


@dataclass(frozen=True)
class Scored:
    """The verdict on a plan that was made elsewhere."""

    task: str
    verdict: Verdict
    note: str = ""
    """Why the benchmark itself might judge it otherwise."""


Figures = Mapping[Any, Any]
"""The figures of one plan's verdict, with `success`. A run that ended with no plan has none."""


class Rate(NamedTuple):
    title: str
    heading: str
    """For a column. It is empty for the rate that the column Success holds."""
    value: float


class Leniency(NamedTuple):
    """What a checker lets through where it lacks the data to check it."""

    figure: str
    """The verdict's yes-or-no figure that says it did."""
    cause: str
    """As a clause."""


Generate = Callable[[int, int, int | None], Task]
"""A task from a seed, its number from 1, and a size (None for the default)."""


@dataclass(frozen=True)
class Benchmark:
    """Where a domain's tasks come from, and how other people's plans for them are read."""

    generate: Generate | None
    """None where tasks come only from files."""
    sizes: range
    size_unit: str
    load: Callable[[Path, Path | None], Sequence[Task | Unusable]]
    """The tasks in a file, given the database folder if there is one. A file with no sound task is refused."""
    score: Callable[[Path, Path | None, Path | None], Sequence[Scored | Unusable]]
    """The verdicts on the plans in a file, given the task file and the database folder if there are any."""
    takes_database: bool = False
    takes_domain: bool = False
    """Whether a PDDL domain file stands where the database would."""
    submission: Callable[[Run], dict[str, Any]] | None = None
    """A run's plan as a line of the benchmark's own format."""
    shares: Mapping[str, str] = field(default_factory=dict)
    """The verdicts' yes-or-no figures that it reports beside success, with their titles."""
    rates: Callable[[Sequence[Figures]], Sequence[Rate]] = lambda plans: ()
    """What it reports over many plans at once."""
    note: str = ""
    """How to read its figures."""
    twin: str = ""
    """The domain that poses the same puzzle in other words. A model's results in both stand side by side."""
    leniency: Leniency | None = None


class Drafting(NamedTuple):
    """How one rule library is drafted for all the tasks that share their rules."""

    subject: Callable[[Task], Task]
    """What a task shares with the others, as the task of the run that drafts."""
    question: Callable[[str], Question[str]]
    """It gets that task's query."""


@dataclass(frozen=True)
class Domain:
    title: str
    about: str
    """One sentence for a newcomer."""
    briefing: Callable[[Task, bool], Briefing]
    """It and `supports` are told whether the aids are on."""
    check: Callable[[Task, str], Checked]
    """The verdict on a plan's text, and the plan as a picture. Only this sees the task's hidden part."""
    supports: Callable[[Task, bool], Sequence[Support]] = lambda task, aids: ()
    prompts: tuple[str, ...] = ()
    """The packages whose prompts and libraries it brings."""
    library: str = LIBRARY
    """The rule library's file in the first of them. `--rules` stands in for it, even where there is none."""
    understands: Callable[[RuleLibrary, RuleLibrary], bool] = same_shape
    """Whether its guidance and rule-based answers, made for the first library, can work with the second."""
    drafting: Drafting | None = None
    """For a domain with no library of its own."""
    benchmark: Benchmark | None = None
    """None where the user brings the problem."""
    draws_steps: bool = False
    """Whether the seat shows the picture of the steps that are worked out so far."""
    primer: str = ""
    """A rule of the domain that its tasks leave unsaid. It is shown with them."""
    shown_task: Callable[[Task], str] = lambda task: task.query
    """The task as pages show it, where only its beginning may fit."""
    fault_kinds: Callable[[Checked], Sequence[str]] = lambda checked: ()
    """Why a plan failed, as short phrases that failures can be grouped by. The first is what went wrong first."""
    draw_task: Callable[[Task, Outlines], TaskPicture | None] | None = None
    """The task as a picture, which the player shows beside the tree from the first step."""
    feedback: Callable[[Task], Checker] | None = None
    """What a method may consult with `--feedback checker`. It gets the task without its hidden part."""
    compare_states: Callable[[Task], CompareState] | None = None
    """For the player, where a method predicts the state after a step."""

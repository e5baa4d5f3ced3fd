"""Letting a method consult the checker while it plans. Only a run with `--feedback checker` is given one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pydantic import Field

from htp_core.runs import Options
from htp_core.runs.events.base import MethodStep
from htp_core.runs.events.planning import Verdict


class FeedbackOptions(Options):
    feedback: Literal["self", "checker"] = Field(
        default="self",
        description="Who judges plans while the method works: the model itself, or the checker. "
        "HTP and tree of thoughts judge plans only with repairs. Runs that consult the checker are reported apart.",
    )


class Observation(NamedTuple):
    text: str
    refused: bool = False
    """The step cannot be carried out, so no plan that has it can pass."""


@dataclass(frozen=True)
class Checker:
    """It is made from the task without its hidden part, so it knows no answer key."""

    check: Callable[[str], Verdict]
    """The verdict on a whole plan."""
    observe: Callable[[Sequence[str]], Observation] | None = None
    """What comes of the last of these steps, in a domain that can simulate one."""


class CheckerConsulted(MethodStep):
    """The base of a method's event for one verdict of the checker. A run's figure `checks` counts them."""

    passed: bool
    summary: str

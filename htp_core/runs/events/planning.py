"""The events of a planning run: how its tree grows, its plan, and the verdict.

Node 0 is the root, and hyperchain 0 holds the root alone.
"""

from dataclasses import dataclass
from typing import Literal

from htp_core.runs.events.base import Event, Frozen, Step
from htp_core.runs.events.pictures import Picture

Pruning = Literal["width", "probability", "llm"]


@dataclass(frozen=True, slots=True)
class Node:
    """A long run has many thousands of nodes, branches and growths. As slotted classes they load sooner."""

    id: int
    label: str
    divisible: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Branch:
    """A hyperedge, and the hyperchain that is made by taking it."""

    edge: int
    """An id that was seen before means that an equal branch existed, and the two were merged."""
    children: tuple[Node, ...]
    rule: str | None = None
    chain: int
    confidence: float = 1.0
    score: float = 1.0
    """The product of the confidences along the new hyperchain."""


class Rooted(Event):
    type: Literal["rooted"] = "rooted"
    root: Node
    library: str | None = None


class Selected(Step):
    type: Literal["selected"] = "selected"
    round: int
    chain: int
    node: int
    among: int
    """How many divisible leaves the hyperchain had."""
    why: str = ""


class Expanded(Step):
    """`chain` gives way to one hyperchain for each branch. With no branch, it is a dead end."""

    type: Literal["expanded"] = "expanded"
    round: int
    chain: int
    node: int
    branches: tuple[Branch, ...]
    confidence_from: Literal["stated", "logprobs"] = "stated"
    why: str = ""
    unreadable: str | None = None
    """Why a branch of the reply was left out. With no branch, why the reply could not be read at all."""


class Rating(Frozen):
    chain: int
    score: float | None = None
    why: str = ""


class Pruned(Step):
    type: Literal["pruned"] = "pruned"
    round: int
    strategy: Pruning
    kept: tuple[Rating, ...]
    dropped: tuple[Rating, ...]


class Decided(Step):
    type: Literal["decided"] = "decided"
    chain: int
    among: int
    why: str = ""


class Refined(Step):
    """An inner node, made specific from the knowledge base."""

    type: Literal["refined"] = "refined"
    node: int
    note: str


@dataclass(frozen=True, slots=True)
class Growth:
    node: int
    steps: tuple[Node, ...]


class Solved(Step):
    """A sub-task, worked out: the nodes in it grow steps."""

    type: Literal["solved"] = "solved"
    node: int
    grown: tuple[Growth, ...]
    result: str


class PlanWritten(Step):
    type: Literal["plan"] = "plan"
    text: str


class Check(Frozen):
    name: str
    passed: bool | None
    """None where the check does not apply, or could not be run."""
    detail: str = ""
    warning: str | None = None
    """A real fault that the official check lets through."""
    group: str | None = None
    nodes: tuple[int, ...] = ()
    """The nodes that decided it."""


class Verdict(Frozen):
    success: bool | None
    """The benchmark's official verdict; None where there is no checker."""
    summary: str
    checks: tuple[Check, ...] = ()
    figures: dict[str, bool | int | float | None] = {}
    """What else the benchmark reports, such as `steps` or `meets_constraints`."""


class Checked(Event):
    type: Literal["checked"] = "checked"
    verdict: Verdict
    picture: Picture | None = None

"""The settings and events of a HyperTree Planning run, or of one of its baselines.

Node 0 is the root, and hyperchain 0 holds the root alone. `question` is None where a step had only one
possible answer, so that nobody was asked.
"""

from typing import Literal

from pydantic import Field

from htp_core.runs.events.base import Frozen
from htp_core.runs.events.pictures import Picture

Method = Literal["htp", "cot", "one-shot", "tot", "outline"]
Pruning = Literal["width", "probability", "llm"]
Module = Literal["selection", "division", "decision", "outline", "self-guided"]


class PlanSettings(Frozen):
    kind: Literal["plan"] = "plan"
    method: Method = "htp"
    """`outline` is a hyperchain that a user pasted."""
    width: int = Field(default=2, ge=1, le=256)
    branches: int = Field(default=3, ge=1, le=256)
    depth: int | None = Field(default=None, ge=1)
    pruning: Pruning = "llm"
    without: Module | None = None

    @property
    def label(self) -> str:
        names = {"htp": "HTP", "cot": "Chain of thought", "one-shot": "One-shot", "tot": "Tree of thoughts"}
        return names.get(self.method, "Pasted outline") + (f" without {self.without}" if self.without else "")


class Node(Frozen):
    id: int
    label: str
    divisible: bool = False


class Branch(Frozen):
    """A hyperedge, and the hyperchain that is made by taking it."""

    edge: int
    """An id that was seen before means that an equal branch existed, and the two were merged."""
    children: tuple[Node, ...]
    rule: str | None = None
    chain: int
    confidence: float = 1.0
    score: float = 1.0
    """The product of the confidences along the new hyperchain."""


class Rooted(Frozen):
    type: Literal["rooted"] = "rooted"
    root: Node
    library: str | None = None


class Selected(Frozen):
    type: Literal["selected"] = "selected"
    round: int
    chain: int
    node: int
    among: int
    """How many divisible leaves the hyperchain had."""
    why: str = ""
    question: str | None = None


class Expanded(Frozen):
    """`chain` gives way to one hyperchain for each branch. With no branch, it is a dead end."""

    type: Literal["expanded"] = "expanded"
    round: int
    chain: int
    node: int
    branches: tuple[Branch, ...]
    confidence_from: Literal["stated", "logprobs"] = "stated"
    why: str = ""
    question: str | None = None


class Rating(Frozen):
    chain: int
    score: float | None = None
    why: str = ""


class Pruned(Frozen):
    type: Literal["pruned"] = "pruned"
    round: int
    strategy: Pruning
    kept: tuple[Rating, ...]
    dropped: tuple[Rating, ...]
    question: str | None = None


class Decided(Frozen):
    type: Literal["decided"] = "decided"
    chain: int
    among: int
    why: str = ""
    question: str | None = None


class Refined(Frozen):
    """An inner node, made specific from the knowledge base."""

    type: Literal["refined"] = "refined"
    node: int
    note: str
    question: str | None = None


class Growth(Frozen):
    node: int
    steps: tuple[Node, ...]


class Solved(Frozen):
    """A sub-task, worked out: the nodes in it grow steps."""

    type: Literal["solved"] = "solved"
    node: int
    grown: tuple[Growth, ...]
    result: str
    question: str | None = None


class PlanWritten(Frozen):
    type: Literal["plan"] = "plan"
    text: str
    question: str | None = None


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


class Checked(Frozen):
    type: Literal["checked"] = "checked"
    verdict: Verdict
    picture: Picture | None = None


PlanningEvent = Rooted | Selected | Expanded | Pruned | Decided | Refined | Solved | PlanWritten | Checked

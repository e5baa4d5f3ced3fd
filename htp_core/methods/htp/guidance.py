"""What a domain adds for HTP: its guidance, and apart from that, rule-based answers and menus."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from htp_core.methods.briefing import Support
from htp_core.methods.htp.library import RuleLibrary
from htp_core.methods.htp.structure import ROOT, Hyperchain
from htp_core.runs import Menu, Session
from htp_core.runs.events.planning import Check


@dataclass(frozen=True)
class Proposal:
    """One way to divide a leaf."""

    children: tuple[str, ...]
    confidence: float = 1.0
    why: str = ""
    """A few words that tell it from its alternatives, for the caption."""


@dataclass(frozen=True)
class Example:
    """A leaf of another task with its branches, which shows how labels are written."""

    task: str
    leaf: str
    branches: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Judgement:
    score: float
    """From 0 (hopeless) to 1."""
    why: str


@dataclass(frozen=True)
class Solution:
    steps: Mapping[int, Sequence[str]]
    """The short lines that each node of the sub-task grows, by node id."""
    result: str


@dataclass(frozen=True)
class Work:
    """What self-guided planning has produced so far, by node id, in the outline's order."""

    notes: dict[int, str] = field(default_factory=dict)
    solutions: dict[int, Solution] = field(default_factory=dict)
    inputs: dict[int, object] = field(default_factory=dict)
    """What each question was given to go on, so that a repair can tell whether that has changed."""
    grown: dict[int, list[int]] = field(default_factory=dict)
    """The nodes that each sub-task's steps became."""

    @property
    def steps(self) -> list[str]:
        """The steps of all the solved sub-tasks, in order."""
        return [line for solution in self.solutions.values() for lines in solution.steps.values() for line in lines]


@dataclass(frozen=True)
class Blame:
    nodes: Sequence[int]
    """The node at fault, then any that must change with it. There are none if the outline is sound."""
    why: str
    question: str | None = None
    """The id of the question that named the others, if no other event tells of it."""
    writing: bool = False
    """The fault came in only when the plan was written out."""


@dataclass(frozen=True)
class Refinement:
    """How to make an inner node specific, in a short note that its sub-tasks can use."""

    instruction: str
    knowledge: str
    check: Callable[[str], object] | None = None
    """Raises `Unreadable` if the note has the wrong form. It never judges whether the note is right."""
    menu: Menu[str] | None = None
    """How a student clicks out the note."""


@dataclass(frozen=True)
class Assignment:
    """How to work out one sub-task."""

    instruction: str
    """What belongs in the steps, and what in the result."""
    knowledge: str = ""
    """The lines of the briefing's knowledge that this sub-task needs."""
    earlier: str = ""
    """What it needs of the earlier answers, as they were given: code neither sums nor corrects them."""
    check: Callable[[Solution], object] | None = None
    """Raises `Unreadable` if the solution has the wrong form. It never judges whether the solution is right."""
    builds_on: str | None = None
    """The part of `earlier` whose change makes a repair ask it again, if that is not all of it."""


class Guidance(Support, ABC):
    """The rule library, and how the outline's sub-tasks are put to whoever answers."""

    worked_example: str
    """A small fixed task, worked through as an indented outline, for HTP without its outline."""
    in_order = True
    """Whether a sub-task needs the results of those before it. If not, they are asked together."""
    plan_needs_parts = True
    """Whether plan generation sees the labels under the sub-tasks."""
    plan_needs_steps = True
    """Whether it sees their steps."""

    @abstractmethod
    def library(self, session: Session) -> RuleLibrary:
        """The session is for a domain that has the model draft its library."""

    @abstractmethod
    def assignment(self, outline: Hyperchain, node: int, work: Work) -> Assignment | None:
        """It must cope with any labels that fit the library. None for a node that leaves nothing to work out."""

    def example(self, chain: Hyperchain, leaf: int) -> Example | None:
        """None for a general one."""
        return None

    def offers_choice(self, chain: Hyperchain, leaf: int) -> bool:
        """False where only one branch can be right, so that alternatives would be asked for nothing."""
        return True

    def reworded(self, chain: Hyperchain, leaf: int, children: Sequence[str]) -> Sequence[str]:
        """For a branch that was refused: the library's wording of the labels that plainly mean the same."""
        return children

    def check_branch(self, chain: Hyperchain, leaf: int, children: Sequence[str]) -> None:
        """Raise `Unreadable` for labels that fit the rule but cannot be understood. Never judge their merit."""

    def is_subtask(self, outline: Hyperchain, node: int) -> bool:
        """Whether one question works out this node with all that is under it."""
        return all(outline.is_leaf(child) for child in outline.children(node))

    def refinement(self, outline: Hyperchain, node: int, work: Work) -> Refinement | None:
        """For a node above the sub-tasks. None where the knowledge base has nothing to add."""
        return None

    def for_plan(self, result: str) -> str:
        """What plan generation sees of a sub-task's result."""
        return result

    def deciders(self, outline: Hyperchain, check: Check) -> Sequence[int]:
        """The nodes whose work a check's verdict goes back to."""
        return ()


class RuleBased(Support, ABC):
    """Answers without a model. They use only what the prompt shows, and look ahead only locally."""

    outline_holds_plan = False
    """Whether `write_plan` can do without self-guided planning."""

    @abstractmethod
    def select(self, chain: Hyperchain) -> tuple[int, str]:
        """One of `chain.open`, and why."""

    @abstractmethod
    def propose(self, chain: Hyperchain, leaf: int) -> Sequence[Proposal]:
        """The feasible branches, best first."""

    def why_stuck(self, chain: Hyperchain, leaf: int) -> str:
        """Why `propose` found nothing."""
        return "No branch fits."

    @abstractmethod
    def judge(self, chain: Hyperchain) -> Judgement: ...

    def refine(self, outline: Hyperchain, node: int, work: Work) -> str:
        """The note on a node that the guidance has a refinement for."""
        return ""

    @abstractmethod
    def solve(self, outline: Hyperchain, node: int, work: Work) -> Solution: ...

    @abstractmethod
    def write_plan(self, outline: Hyperchain, work: Work) -> str: ...

    def review(self, outline: Hyperchain) -> Blame:
        """Rules would work a sub-task out the same way again, so they blame only a hopeless outline."""
        judgement = self.judge(outline)
        return Blame(() if judgement.score else (ROOT,), judgement.why)


class Menus(Support, ABC):
    """What a student can click. Tempting wrong options may be among them."""

    @abstractmethod
    def branches(self, chain: Hyperchain, leaf: int) -> Sequence[Proposal]: ...

    @abstractmethod
    def solution(self, outline: Hyperchain, node: int, work: Work) -> Menu[Solution] | None: ...

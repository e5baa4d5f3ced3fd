"""What a domain tells the methods about one task. All of it is made from the task without its hidden part."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Self


@dataclass(frozen=True)
class Stepping:
    """How a plan is built up in a search tree."""

    step: str = "one small part of the plan, such as one move or one choice, in one short sentence."
    """It completes the sentence "A step is …"."""
    state: str = "what is settled so far and what remains to do, in a few short sentences."
    """It completes the sentence "The state is …"."""
    most: int | None = None
    """Room for such steps, where it is not `most_steps`. It depends on the task's size, never on its answer."""
    free_text: bool = False
    """Whether a step is a piece of free text, and not an action with fixed effects. RAP rewards them differently."""


@dataclass(frozen=True)
class Briefing:
    """What every method may see."""

    query: str
    plan_format: str
    """How the final plan must be written."""
    example: str
    """A small fixed task with its plan."""
    read_plan: Callable[[str], str]
    """The plan in a reply, in the standard wording. Raises `Unreadable` if there is none."""
    knowledge: Callable[[], str] = str
    """The whole knowledge base. A method that takes it in parts gets lines of this, and nothing else."""
    plan_is_whole: Callable[[str], bool] = lambda reply: False
    """Whether a reply that was cut off had already written its plan to the end."""
    most_steps: int = 30
    """Room for a search that takes one small step at a time. It depends on the task's size, never on its answer."""
    stepping: Stepping = field(default_factory=Stepping)


class Support:
    """The base of what a domain may add for one method, such as HTP's guidance, rule-based answers and menus."""

    @classmethod
    def among(cls, supports: Iterable["Support"]) -> Self | None:
        return next((each for each in supports if isinstance(each, cls)), None)

"""What a method or a strategy says that it asks, before it runs."""

from typing import NamedTuple


class Calls(NamedTuple):
    """The questions of one kind in a run that reaches its end. Further tries at a question are not counted."""

    least: int
    most: int
    long: bool = False
    """Whether a reply is a whole plan or a piece of reasoning, and not a choice or a step."""
    quotes: int = 0
    """The most long replies, or as much text in short ones, that a prompt repeats."""

"""How one version of a plan differs from the one before."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Literal

Change = Literal["same", "removed", "added"]

_MOST_LINES = 400
"""Matching takes cubic time at worst, so the rest of a longer plan counts as its last line."""


def lines_of(plan: str) -> list[str]:
    lines = [" ".join(line.split()) for line in plan.splitlines() if line.strip()]
    return lines if len(lines) <= _MOST_LINES else [*lines[: _MOST_LINES - 1], " ".join(lines[_MOST_LINES - 1 :])]


def differences(before: str, after: str) -> Iterator[tuple[Change, str]]:
    """Every line of both, in order."""
    old, new = lines_of(before), lines_of(after)
    for tag, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        if tag != "equal":
            yield from (("removed", line) for line in old[start:end])
        yield from (("same" if tag == "equal" else "added", line) for line in new[new_start:new_end])

"""Telling when two plans are the same, with no knowledge of the domain, and counting the votes for each."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from htp_core.files import folded, plain_punctuation
from htp_core.methods.briefing import Briefing

_SPAN = re.compile(r"\b(\d{1,4}) ?(?:-|to|through) ?(?:[a-z]+ )?(\d{1,4})\b")
_NAME = re.compile(r"(?<=[a-z,] )[^\W\d_a-z][\w'-]*(?: [A-Z][\w'-]*)*")
_NUMBER = re.compile(r"\b\d{1,4}\b")
_WORD = re.compile(r"\w+")


class Ballot(NamedTuple):
    """One sampled plan."""

    path: str
    group: int
    """Equal plans have the same, counted from 1 in order of appearance."""
    plan: str
    question: str


class BallotBox:
    def __init__(self, briefing: Briefing) -> None:
        self._briefing = briefing
        self._groups: dict[Hashable, int] = {}
        self.ballots: list[Ballot] = []

    def cast(self, path: str, plan: str, question: str) -> Ballot:
        group = self._groups.setdefault(normalised(self._briefing, plan), len(self._groups) + 1)
        self.ballots.append(Ballot(path, group, plan, question))
        return self.ballots[-1]

    def votes(self, path: str | None = None) -> Counter[int]:
        """For each group, from one path or from all."""
        return Counter(ballot.group for ballot in self.ballots if path in (None, ballot.path))

    def winner(self, paths: Sequence[str]) -> Ballot:
        """The plan with the most votes. A tie goes to the first of the paths, and there to its first sample."""
        votes = self.votes()
        return min(self.ballots, key=lambda ballot: (-votes[ballot.group], paths.index(ballot.path)))


def normalised(briefing: Briefing, plan: str) -> Hashable:
    """A plan's words, without case, punctuation or layout.

    Where the plan's format asks for spans such as "1-3", it is a schedule, and only who or what has each span counts.
    """
    is_schedule = _SPAN.search(briefing.plan_format)
    return (is_schedule and _schedule(briefing, plan)) or " ".join(_WORD.findall(folded(plan)))


def _schedule(briefing: Briefing, plan: str) -> frozenset[tuple[str, int, int]]:
    """Each span with a name from the task on its line. A name with no span may have a lone number.

    A span within an earlier one of the same name is a remark.
    """
    names = {folded(name) for name in _NAME.findall(briefing.query) if name not in briefing.plan_format}
    if not names:
        return frozenset()
    any_name = re.compile(rf"\b(?:{'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})\b")
    spans: dict[str, set[tuple[int, int]]] = {}
    lone: dict[str, int] = {}
    for line in folded(plain_punctuation(plan)).splitlines():
        named = sorted(dict.fromkeys(any_name.findall(line)), key=spans.__contains__)
        for name, (first, last) in zip(named, (map(int, span) for span in _SPAN.findall(line)), strict=False):
            if not any(start <= first and last <= end for start, end in spans.setdefault(name, set())):
                spans[name].add((first, last))
        if len(named) == 1 and (number := _NUMBER.search(line)):
            lone.setdefault(named[0], int(number[0]))
    spans = {name: {(number, number)} for name, number in lone.items()} | spans
    return frozenset((name, *span) for name, own in spans.items() for span in own)

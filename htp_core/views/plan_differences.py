"""How an amended or a repaired plan differs from the earlier one, by line and by word."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from htp_core.phrases import counted
from htp_core.runs import Run
from htp_core.runs.events.common import Answered
from htp_core.runs.events.repairs import Amended, Drafted, Reopened
from htp_core.views.plan_text import PlanLine, plan_lines

_WORD = re.compile(r"[$€£]?\w+(?:[.,:'’]\w+)*%?|\s+|.")
_LEAST_LIKENESS = 0.45
_LOOK_AHEAD = 8
_MOST_ITEMS = 600
"""Of lines in a plan, or of words in a line. Matching can take cubic time, so past it only the ends are matched."""
_MOST_PAIRED_WORDS = 20_000


@dataclass(frozen=True)
class MarkedLine:
    line: PlanLine
    pieces: list[tuple[bool, str]]
    """Its text in stretches, each with whether the other plan lacks it."""


@dataclass(frozen=True)
class LinePair:
    """A line that was removed has no `after`, and one that was added no `before`."""

    before: MarkedLine | None
    after: MarkedLine | None
    changed: bool


@dataclass(frozen=True)
class PlanDifferences:
    wish: str | None
    """None if the plan was repaired, and not amended."""
    reasons: list[str]
    """Why each repair was made."""
    lines: list[LinePair]
    calls_again: int
    calls_at_first: int
    summary: str
    """A sentence on the lines, and one on the calls."""


def plan_differences(run: Run) -> PlanDifferences | None:
    """Against the plan that was last amended, or else the first draft. None if the run has had only one plan."""
    events = [event for event in run.events if isinstance(event, Answered) or not event.scope]
    amended = [at for at, event in enumerate(events) if isinstance(event, Amended)]
    drafted = [at for at, event in enumerate(events) if isinstance(event, Drafted)]
    if run.plan is None or not (amended or drafted):
        return None
    since = amended[-1] if amended else drafted[0]
    earlier, later = events[since], events[since + 1 :]
    reasons = [event.why for event in later if isinstance(event, Reopened)]
    if isinstance(earlier, Amended) and run.finished:
        wish, before, reasons = earlier.say, earlier.plan, []
    elif isinstance(earlier, Drafted) and (reasons or drafted[1:]):
        wish, before = None, earlier.text
    else:
        return None
    again = sum(isinstance(event, Answered) for event in later)
    at_first = sum(isinstance(event, Answered) for event in events[: amended[0] if amended else since])
    lines = compared_lines(before, run.plan)
    changed = sum(pair.changed for pair in lines)
    said = f"{changed:,} of {counted(len(lines), 'line')} changed." if changed else "The words have not changed."
    noun = "planning call" if run.answered_by == "rule-based" else "call"
    calls = (
        f"It took {counted(again, f'new {noun}')}; the {'original' if amended else 'first draft'} took {at_first:,}."
    )
    return PlanDifferences(wish, reasons, lines, again, at_first, f"{said} {calls}")


def differences_text(differences: PlanDifferences) -> str:
    """For a terminal: the lines that differ, with the words marked as `git diff --word-diff` marks them."""

    def written(sign: str, marked: MarkedLine, marks: str, is_paired: bool) -> str:
        words = (marks.format(text) if differs and is_paired else text for differs, text in marked.pieces)
        return " ".join(filter(None, [sign, marked.line.marker, "".join(words)]))

    lines = [
        written(sign, marked, marks, bool(pair.before and pair.after))
        for pair in differences.lines
        for sign, marked, marks in (("-", pair.before, "[-{}-]"), ("+", pair.after, "{{+{}+}}"))
        if pair.changed and marked
    ]
    return "\n".join([*lines, differences.summary])


def compared_lines(before: str, after: str) -> list[LinePair]:
    """Every line of both plans, in order. An item that only has another number is the same."""
    old, new = plan_lines(before), plan_lines(after)
    pairs: list[LinePair] = []
    by_word = sum(len(line.text.split()) for line in [*old, *new]) <= _MOST_PAIRED_WORDS
    for is_same, left, right in _stretches([line.text for line in old], [line.text for line in new]):
        if is_same:
            both = zip(old[left], new[right], strict=True)
            pairs += (LinePair(_whole(one, False), _whole(other, False), False) for one, other in both)
        else:
            pairs += _paired(old[left], new[right]) if by_word else _unpaired(old[left], new[right])
    return pairs


def _stretches(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[bool, slice, slice]]:
    """Each stretch of both, with whether it is the same in them."""
    most = min(len(old), len(new))
    head = next((at for at in range(most) if old[at] != new[at]), most)
    tail = next((at for at in range(most - head) if old[-1 - at] != new[-1 - at]), most - head)
    left, right = old[head : len(old) - tail], new[head : len(new) - tail]
    yield True, slice(head), slice(head)
    if max(len(left), len(right)) > _MOST_ITEMS:
        yield False, slice(head, head + len(left)), slice(head, head + len(right))
    else:
        for tag, start, end, new_start, new_end in SequenceMatcher(None, left, right).get_opcodes():
            yield tag == "equal", slice(head + start, head + end), slice(head + new_start, head + new_end)
    yield True, slice(len(old) - tail, None), slice(len(new) - tail, None)


def _whole(line: PlanLine, differs: bool) -> MarkedLine:
    return MarkedLine(line, [(differs, line.text)])


def _unpaired(old: Sequence[PlanLine], new: Sequence[PlanLine]) -> Iterator[LinePair]:
    yield from (LinePair(_whole(line, True), None, True) for line in old)
    yield from (LinePair(None, _whole(line, True), True) for line in new)


def _paired(old: Sequence[PlanLine], new: Sequence[PlanLine]) -> Iterator[LinePair]:
    """A line stands beside the one that is most like it among the next few, unless a later line is more so."""
    done, new_done = 0, 0
    for at, line in enumerate(old):
        near = range(new_done, min(new_done + at - done + _LOOK_AHEAD, len(new)))[-3 * _LOOK_AHEAD :]
        likeness, back = max(((_likeness(line, new[other]), -other) for other in near), default=(0, 0))
        rivals = old[at + 1 : at + _LOOK_AHEAD]
        if likeness >= _LEAST_LIKENESS and all(_likeness(rival, new[-back]) <= likeness for rival in rivals):
            yield from _unpaired(old[done:at], new[new_done:-back])
            yield _by_word(line, new[-back])
            done, new_done = at + 1, 1 - back
    yield from _unpaired(old[done:], new[new_done:])


def _likeness(one: PlanLine, other: PlanLine) -> float:
    words = [re.findall(r"\w+", line.text.casefold()) for line in (one, other)]
    has_same_label = ":" in one.text and one.text.partition(":")[:2] == other.text.partition(":")[:2]
    return max(SequenceMatcher(None, words[0], words[1]).quick_ratio(), _LEAST_LIKENESS * has_same_label)


def _by_word(before: PlanLine, after: PlanLine) -> LinePair:
    old, new = _WORD.findall(before.text), _WORD.findall(after.text)
    stretches = [(same, "".join(old[left]), "".join(new[right])) for same, left, right in _stretches(old, new)]
    merged: list[tuple[bool, str, str]] = []
    for at, (same, left, right) in enumerate(stretches):
        differs = not same or (left.isspace() and 0 < at < len(stretches) - 1)  # a space joins two changed words
        if differs and merged and merged[-1][0]:
            _, last_left, last_right = merged.pop()
            left, right = last_left + left, last_right + right
        merged.append((differs, left, right))
    return LinePair(
        MarkedLine(before, [(differs, left) for differs, left, _ in merged if left]),
        MarkedLine(after, [(differs, right) for differs, _, right in merged if right]),
        before.text != after.text,
    )

"""The actions in a planner's plan file, and in a model's reply."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from htp_core.files import plain_punctuation
from htp_core.pddl.brackets import without_comments

_NAME = r"\w[\w.-]*+"
_WORDS = rf"{_NAME}(?:[ \t,]++{_NAME})*+"
_BRACKETED = re.compile(rf"\(\s*+({_NAME}(?:[\s,]++{_NAME})*+)\s*+\)")
_ONLY_BRACKETED = re.compile(rf"(?:{_BRACKETED.pattern}[\s,.]*+)++")
_CALL = re.compile(rf"({_NAME})\([ \t]*+((?:{_WORDS})?)[ \t]*+\)[,.]?")
_BARE = re.compile(_WORDS)
_LABEL = re.compile(r"[-*•>#\s]*+(?:(?:step|action)?\s*+(?:(\d{1,9}(?:\.\d++)?)(?:\s*+[:.)]|(?=[\s(]))|:)\s*+)?")
_DURATION = re.compile(r"\[[\d. ]*+\]$")
_OPENING, _CLOSING = re.compile(r"\[(?:pddl )?plan\]"), re.compile(r"\[(?:pddl )?plan end\]")
_FENCE = re.compile(r"^[ \t]*+```[^\n(]*+", re.MULTILINE)
_HEADING = re.compile(r"^[#*_ ]*+(?:\w++ ){0,2}plan[*_ ]*+:?[*_ ]*+$", re.MULTILINE)


class Action(NamedTuple):
    text: str
    name: str = ""
    """Empty for a line of a plan file that is not an action."""
    objects: tuple[str, ...] = ()


class Names(NamedTuple):
    """Those of one problem and its domain."""

    actions: frozenset[str]
    predicates: frozenset[str]
    objects: frozenset[str]


class PlanFile(NamedTuple):
    actions: list[Action]
    is_parallel: bool
    """Whether two steps have the same time."""


def read_plan_file(text: str) -> PlanFile:
    """Every line that is not a comment is a step. Steps that all have a time, as in `0.5: (…)`, go by their times."""
    text = _FENCE.sub("", _OPENING.sub("", _CLOSING.sub("", _cleaned(text))))
    steps = [(time, action) for time, line in _lines(text) for action in _actions_on(line) or [Action(line)]]
    times = [time for time, _ in steps if time is not None]
    if len(times) < len(steps):
        return PlanFile([action for _, action in steps], False)
    return PlanFile(
        [action for _, action in sorted(steps, key=lambda step: step[0] or 0)], len(set(times)) < len(times)
    )


def read_reply(reply: str, names: Names) -> list[Action] | None:
    """The last listing of a plan, without the prose in it. None if there is no plan, and no marked empty one."""
    text = _cleaned(reply.replace("**", ""))
    for listing in _listings(text):
        if found := _meant([line for _, line in _lines(listing)], names):
            return found
        if not listing.strip() and _OPENING.search(text) and _CLOSING.search(text):
            return []
    return None


def write_plan(actions: list[Action]) -> str:
    return "\n".join(["[PLAN]", *(action.text for action in actions), "[PLAN END]"])


def is_closed(reply: str) -> bool:
    return bool(_CLOSING.search(reply.lower()))


def _cleaned(text: str) -> str:
    return plain_punctuation(without_comments(text)).lower().replace("\\_", "_")


def _listings(text: str) -> Iterator[str]:
    """Where the plan may stand, the likeliest first. Reasoning often names actions before it."""
    *closed, rest = _CLOSING.split(text)
    if marked := [part for part in (*closed, rest) if _OPENING.search(part)]:
        yield from (_FENCE.sub("", _OPENING.split(part)[-1]) for part in reversed(marked))
        return
    text = closed[0] if closed else rest
    yield from filter(str.strip, reversed(_FENCE.split(text)[1::2]))
    yield from filter(str.strip, (_HEADING.split(text)[-1], text))


def _lines(text: str) -> Iterator[tuple[float | None, str]]:
    """Each with its time, and without its number, bullet or duration. An action in brackets may span lines."""
    joined = _BRACKETED.sub(lambda found: " ".join(found[0].split()), text)
    for line in filter(None, (line.strip(" \t`\\") for line in joined.splitlines())):
        label = _LABEL.match(line)
        time = float(label[1]) if label and label[1] and ":" in label[0] else None
        if step := _DURATION.sub("", line[label.end() if label else 0 :]).strip(" \t`"):
            yield time, step


def _actions_on(line: str) -> list[Action]:
    """Of a line that holds nothing else."""
    if _ONLY_BRACKETED.fullmatch(line):
        return list(map(_action, _BRACKETED.findall(line)))
    if call := _CALL.fullmatch(line):
        return [_action(f"{call[1]} {call[2]}")]
    return [_action(line.rstrip("."))] if _BARE.fullmatch(line) else []


def _meant(lines: list[str], names: Names) -> list[Action]:
    """An unknown action counts where it has brackets and a line of its own. A fact does not count.

    A sentence may begin with an action's name. So a line without brackets counts only if all its words are known,
    or if the plan is written without brackets throughout.
    """
    found: list[tuple[Action, bool]] = []
    for line in lines:
        if not (alone := _actions_on(line)):
            found += [(each, True) for each in map(_action, _BRACKETED.findall(line)) if each.name in names.actions]
        elif "(" in line:
            found += [(each, True) for each in alone if each.name not in names.predicates - names.actions]
        elif alone[0].name in names.actions:
            found.append((alone[0], False))
    sure = [action for action, has_brackets in found if has_brackets or names.objects.issuperset(action.objects)]
    return [action for action, _ in found] if sure and not any(has for _, has in found) else sure


def _action(words: str) -> Action:
    name, *objects = words.replace(",", " ").split()
    return Action(f"({' '.join([name, *objects])})", name, tuple(objects))

"""Reading a thought and an action from a reply."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass

from htp_core.files import folded
from htp_core.runs import Reply, Unreadable, read_json

SAVE, PLAN = "NotebookWrite", "Planner"

_THOUGHT_LABEL = re.compile(r"[#*_`\s]*+thought(?: \d+)?[*_]*:[*_]*", re.I)
_ACTION_LINE = re.compile(r"^[#*_`> -]*+action(?: \d+)?[*_]*+:[*_`\s]*+", re.I | re.M)
_ACTION_IN_LINE = re.compile(r"\bAction(?: \d+)?[*_]*+:[*_`\s]*+")
_CALL = re.compile(r"(\w++)[*_` ]*+(?:\[((?:[^][]|\[[^][]*+\])*+)\]|\(([^\n]*)\))")
_BARE_CALL = re.compile(r"^[*`> ]*+(?=(\w++) ?\[)", re.M)


@dataclass(frozen=True)
class Action:
    name: str
    """Empty for one that does not exist."""
    argument: str
    """All that is in the brackets. For an action that does not exist, all that was written."""

    def __str__(self) -> str:
        return f"{self.name}[{self.argument}]" if self.name else self.argument

    def arguments(self, expected: int) -> list[str]:
        pieces = self.argument.split(",") if expected > 1 else [self.argument]
        return [bare for piece in pieces if (bare := piece.strip(" \"'"))]

    def is_same(self, other: "Action") -> bool:
        return folded(str(self)).replace(" ", "") == folded(str(other)).replace(" ", "")


@dataclass(frozen=True)
class Move:
    thought: str
    action: Action


class _Move(Reply):
    thought: str = ""
    action: str


def read_move(reply: str, names: Collection[str]) -> Move:
    """The first action counts, since a model that writes on has made up the observation in between."""
    known = {name.lower(): name for name in names}
    thought, written = _split(reply, known)
    if label := _THOUGHT_LABEL.match(thought):
        thought = thought[label.end() :]
    call = _CALL.match(written)
    if call and (name := known.get(call[1].lower())):
        action = Action(name, " ".join((call[2] or call[3] or "").split()))
    else:
        action = Action("", " ".join(written.partition("\n")[0].split()))
    return Move(" ".join(thought.split()).strip("#*_` "), action)


def holds_whole_action(reply: str) -> bool:
    label = _action_label(reply)
    return bool(label and _CALL.match(reply, label.end()))


def write_move(thought: str, action: str) -> str:
    return f"Thought: {thought}\nAction: {action}" if thought else f"Action: {action}"


def _action_label(reply: str) -> re.Match[str] | None:
    return _ACTION_LINE.search(reply) or _ACTION_IN_LINE.search(reply)


def _split(reply: str, known: Collection[str]) -> tuple[str, str]:
    """The text before the action, and the text from the action on."""
    if (label := _action_label(reply)) and label.end() < len(reply):
        return reply[: label.start()], reply[label.end() :]
    with suppress(Unreadable):
        if (read := read_json(reply, _Move)).action.strip():
            return read.thought, read.action.strip()
    for start in _BARE_CALL.finditer(reply):
        if start[1].lower() in known:
            return reply[: start.start()], reply[start.end() :]
    raise Unreadable('There is no action in it. End on a line like "Action: Name[arguments]".')

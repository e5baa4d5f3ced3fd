"""Finding the plan in whatever a model wrote around it."""

import json
import re
from collections.abc import Callable
from contextlib import suppress

from pydantic import AliasChoices, BaseModel, Field, JsonValue

from htp_core import limits
from htp_core.commitment.world import Action
from htp_core.files import plain_punctuation
from htp_core.runs import Unreadable, read_json

MOST_ACTIONS = 200
MOST_LINES = 2_000

Reader = Callable[[str], Action]

_FENCED = re.compile(r"```(?:[\w-]*+[ \t]*+\n)?(.*?)(?:```|\Z)", re.DOTALL)
_HEADING = re.compile(r"^[^\w\n]{0,9}(?:\w++ ){0,4}(?:plan|actions|answer)[* ]{0,3}(?::|$)", re.I | re.M)
_MARKER = re.compile(r"(?:[-*•>]\s|(?:step\s*+|action\s*+)?\(?\d++\s*+[.):-])\s*+", re.IGNORECASE)
_SEPARATOR = re.compile(r"(?<=\))\s*+(?=\()|[,;]|->|→|\.\s|\b(?:and then|then|and)\b", re.IGNORECASE)
_REMARK = re.compile(r"\s(?:#|//|--?\s|\(|\[)|[;:]|(?<=\))")
_INLINE = re.compile(r"\([^()\n]{1,200}\)|`[^`\n]{1,200}`")
_LIKE_AN_ACTION = re.compile(r"\(\w[\w ,-]*\)|(?:go to|move|take|open|close|put|examine)(?: [\w-]+){1,7}", re.I)
_FEW_WORDS = re.compile(r"[\w-]+(?: [\w-]+){0,6}")


class _Plan(BaseModel):
    plan: list[JsonValue] | str = Field(validation_alias=AliasChoices("plan", "actions", "steps", "Plan", "Actions"))


def read_plan(reply: str, read: Reader) -> list[Action]:
    """Prose is passed over. Something that stands where an action should, and is none, stays in as unreadable."""
    reply = plain_punctuation(reply)
    blocks = _FENCED.findall(reply)[::-1][:20]
    for text in (*blocks, reply):
        if (listed := _json_lines(text)) is not None:
            return _every_line(listed, read)
        if text is not reply and _any_readable(actions := _every_line(text.split("\n"), read)):
            return actions
    # A reply that thinks aloud ends on its answer.
    for start in [*[heading.end() for heading in _HEADING.finditer(reply)][::-1][:5], 0]:
        if _any_readable(actions := _among_prose(reply[start:], read)):
            return actions
    inline = [read(found) for found in _INLINE.findall(reply)[:MOST_LINES]]
    return [action for action in inline if action.verb][:MOST_ACTIONS] or actions


def _any_readable(actions: list[Action]) -> bool:
    return any(action.verb for action in actions)


def _json_lines(text: str) -> list[str] | None:
    items: JsonValue = None
    if "{" in text:
        with suppress(Unreadable):
            items = read_json(text, _Plan).plan
    if items is None and text.lstrip().startswith("["):
        with suppress(ValueError, RecursionError):
            items = json.loads(text)
    if isinstance(items, str):
        return items.split("\n")
    return [_flat(item) for item in items] if isinstance(items, list) else None


def _flat(item: JsonValue, depth: int = 2) -> str:
    """An action that came as a list or an object, as one line."""
    if isinstance(item, dict):
        item = [value for name, value in item.items() if name not in ("step", "reason", "note", "comment", "why")]
    if isinstance(item, list):
        return " ".join(_flat(part, depth - 1) for part in item) if depth else ""
    return str(item).encode(errors="replace").decode()


def _every_line(lines: list[str], read: Reader) -> list[Action]:
    actions = []
    for line in map(_bare, lines[:MOST_LINES]):
        is_remark = line.startswith(("#", ";", "//")) or line.endswith(":") or not any(c.isalnum() for c in line)
        if not is_remark:
            actions += _actions_in(line, read) or [Action(line)]
    return actions[:MOST_ACTIONS]


def _among_prose(text: str, read: Reader) -> list[Action]:
    lines = [_bare(line) for line in text.split("\n")[-MOST_LINES:]]
    found = [_actions_in(line, read) for line in lines]
    actions = []
    for index, line in enumerate(lines):
        between_actions = 0 < index < len(lines) - 1 and found[index - 1] and found[index + 1]
        if found[index]:
            actions += found[index]
        elif _LIKE_AN_ACTION.fullmatch(line) or (between_actions and _FEW_WORDS.fullmatch(line)):
            actions.append(Action(line))
    return actions[:MOST_ACTIONS]


def _bare(line: str) -> str:
    line = line.replace("**", "").replace("`", "").strip()
    marker = _MARKER.match(line)
    return line[marker.end() if marker else 0 :][: limits.LABEL_CHARACTERS * 4]


def _actions_in(line: str, read: Reader) -> list[Action]:
    """A line's one action, or its several, or the one before a remark or after a label."""
    if (whole := read(line)).verb:
        return [whole]
    parts = [read(_bare(part)) for part in _SEPARATOR.split(line) if any(c.isalnum() for c in part)]
    if parts and all(part.verb for part in parts):
        return parts
    if len(parts) > 1 and all(part.text.startswith("(") and part.text.endswith(")") for part in parts):
        return parts if all(part.verb or part.text.count(" ") > 1 for part in parts) else parts[:1]
    for piece in (_REMARK.split(line, maxsplit=1)[0], line.rpartition(":")[2]):
        if (action := read(piece)).verb:
            return [action]
    return []

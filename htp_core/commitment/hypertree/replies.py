"""Reading the ways that a reply gives a node, and writing them as a reply."""

import json
from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import AliasChoices, BeforeValidator, Field, JsonValue, model_validator

from htp_core.commitment.hypertree.tree import MOST_PARTS, MOST_WAYS, MOST_WAYS_IN_A_REPLY, Alternative, Node
from htp_core.commitment.reading import MOST_ACTIONS, Reader, read_plan
from htp_core.phrases import shortened
from htp_core.runs import Reply, Unreadable, read_json, to_json

_LONGEST_LABEL = 120
_WAYS = ("ways", "alternatives", "options", "guesses")
_PARTS = ("parts", "subtasks", "sub_tasks", "sub-tasks", "children", "steps")
_ACTIONS = ("actions", "action", "plan")
_LABELS = ("task", "label", "name", "subtask", "goal")


def _as_list(value: object) -> object:
    return [] if value is None else [value] if isinstance(value, dict | str) else value


class _Written(Reply):
    """A way or a part. Either may leave out a level that would have only one entry."""

    task: str | None = Field(default=None, validation_alias=AliasChoices(*_LABELS))
    guess: str | None = None
    ways: "_Several" = Field(default=[], validation_alias=AliasChoices(*_WAYS))
    parts: "_Several" = Field(default=[], validation_alias=AliasChoices(*_PARTS))
    actions: list[JsonValue] | str | None = Field(default=None, validation_alias=AliasChoices(*_ACTIONS))
    is_bare: bool = False

    @model_validator(mode="before")
    @classmethod
    def _bare(cls, data: object) -> object:
        if isinstance(data, str):
            return {"task": data, "is_bare": True}
        return {"actions": data} if isinstance(data, list) else data


_Several = Annotated[list[_Written], BeforeValidator(_as_list)]


class _Answer(Reply):
    ways: _Several

    @model_validator(mode="before")
    @classmethod
    def _is_no_piece(cls, data: object) -> object:
        """Of a reply that is cut off or has a slip, the inner objects are found first."""
        if isinstance(data, dict) and {str(key).lower() for key in data} & {*_LABELS, "guess"}:
            raise ValueError('The outermost object must hold only "ways"')
        return data


def read_ways(reply: str, read: Reader, levels: int) -> list[Alternative]:
    """Raises `Unreadable`. A node's ways after the first few are passed over, as are a plan's last actions."""
    ways = _ways(read_json(reply, _Answer, _outermost).ways, read, levels)
    every = _with_those_below(ways)
    if len(every) > MOST_WAYS_IN_A_REPLY:
        raise Unreadable(f"It has {len(every)} ways in all, and may have {MOST_WAYS_IN_A_REPLY}.")
    if (actions := sum(len(part.actions) for way in every for part in way.parts)) > MOST_ACTIONS:
        raise Unreadable(f"It has {actions} actions in all, and may have {MOST_ACTIONS}.")
    return ways


def write_ways(ways: Sequence[Alternative]) -> str:
    return to_json(ways=[_as_json(way) for way in ways])


def _outermost(found: Any) -> object:
    if not isinstance(found, dict):
        return {"ways": [found] if all(isinstance(each, str) for each in found) else found}
    keyed = {str(key).strip().lower(): value for key, value in found.items()}
    if named := [key for key in _WAYS if key in keyed]:
        return {"ways": keyed[named[0]]}
    return {"ways": [found]} if keyed.keys() & {*_PARTS, *_ACTIONS} else found


def _ways(written: Sequence[_Written], read: Reader, levels: int) -> list[Alternative]:
    if levels < 1:
        raise Unreadable("It is nested too deep. Give the innermost parts actions, and no ways.")
    return [_way(each, read, levels) for each in written[:MOST_WAYS]]


def _way(written: _Written, read: Reader, levels: int) -> Alternative:
    if written.parts and all(_is_action(part, read) for part in written.parts):
        written = written.model_copy(update={"parts": [], "actions": [part.task for part in written.parts]})
    if len(written.parts) > MOST_PARTS:
        raise Unreadable(f"A way has {len(written.parts)} parts, and may have {MOST_PARTS}.")
    if not (written.parts or written.actions or written.ways or written.task):
        raise Unreadable('A way has neither "parts" nor "actions".')
    own = [written.model_copy(update={"parts": []})] if written.actions or not written.parts else []
    return Alternative(_line(written.guess), [_part(part, read, levels) for part in (*own, *written.parts)])


def _part(written: _Written, read: Reader, levels: int) -> Node:
    label, listed = _line(written.task), written.task if _is_action(written, read) else written.actions
    if listed and (written.ways or written.parts):
        raise Unreadable(f"“{label or 'A part'}” has both actions and ways. Give it one or the other.")
    if listed:
        if not (actions := read_plan(json.dumps({"plan": listed}), read)):
            raise Unreadable(f"The actions of “{label or 'a part'}” hold no action.")
        return Node(label or _line(", ".join(action.text for action in actions)), actions)
    if not (label := label or _line(written.guess)):
        raise Unreadable('A part has neither a "task" nor "actions".')
    ways = written.ways or ([_Written(parts=written.parts)] if written.parts else [])
    return Node(label, ways=_ways(ways, read, levels - 1))


def _is_action(written: _Written, read: Reader) -> bool:
    """Whether a part is a bare string that reads as an action."""
    return written.is_bare and read(written.task or "").verb is not None


def _line(text: str | None) -> str:
    return shortened(" ".join((text or "").split()), _LONGEST_LABEL)


def _with_those_below(ways: Sequence[Alternative]) -> list[Alternative]:
    return [*ways, *(below for way in ways for part in way.parts for below in _with_those_below(part.ways))]


def _as_json(way: Alternative) -> dict[str, object]:
    parts = [
        {"task": part.label, "actions": [action.text for action in part.actions]}
        if part.actions
        else {"task": part.label, "ways": [_as_json(below) for below in part.ways]}
        for part in way.parts
    ]
    return {"guess": way.guess, "parts": parts}

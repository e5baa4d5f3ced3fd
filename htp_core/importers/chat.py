"""Chat messages with `Thought:`, `Action:` and `Observation:`, as agents' training sets and prompts hold them."""

import re
from collections.abc import Iterator
from typing import Any

from pydantic import AliasChoices, BaseModel, Field

from htp_core.errors import InputError
from htp_core.files import Unusable
from htp_core.importers.episodes import EpisodeBuilder
from htp_core.importers.importer import Importer, Log
from htp_core.runs import Run

_AGENT = ("assistant", "gpt")
_ACTION = re.compile(r"^\W*Action\W*?:\W*?(?=\w)(.*)", re.MULTILINE | re.IGNORECASE)
_TURN = re.compile(r"^\W*(?:Thought|Action)\W*?:", re.MULTILINE | re.IGNORECASE)
_LABEL = re.compile(r"^\s*(?:Thought|Observation):\s*", re.IGNORECASE)
_CALLS = "Calls are inferred: one for each of the assistant's messages."


class _Message(BaseModel):
    role: str = Field(validation_alias=AliasChoices("role", "from"))
    content: str = Field(validation_alias=AliasChoices("content", "value"))


class _Record(BaseModel):
    messages: list[_Message] = Field(validation_alias=AliasChoices("messages", "conversations"))
    id: str | int | None = None
    model: str = ""
    success: bool | None = None


def _is_message(value: Any) -> bool:
    return isinstance(value, dict) and ({"role", "content"} <= value.keys() or {"from", "value"} <= value.keys())


def _chats(value: Any, name: str = "") -> Iterator[tuple[str, Any]]:
    """Every list of messages, named by the keys and the indices that lead to it."""
    if isinstance(value, Unusable) or (isinstance(value, dict) and value.keys() & {"messages", "conversations"}):
        yield name or "0", value
    elif isinstance(value, list) and any(map(_is_message, value)):
        yield name or "0", {"messages": value}
    elif isinstance(value, list | dict):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _chats(inner, f"{name}/{key}".lstrip("/"))


def _all_chats(log: Log) -> Iterator[tuple[str, Any]]:
    return _chats(log.rows[0] if len(log.rows) == 1 else log.rows)


def _recognises(log: Log) -> bool:
    return "action:" in log.text.lower() and any(isinstance(chat, dict) for _, chat in _all_chats(log))


def _read(log: Log) -> Iterator[Run | Unusable]:
    return log.each(_Record, _episode, _all_chats(log))


def _episode(log: Log, name: str, record: _Record) -> Run:
    messages = record.messages
    acting = (at for at, each in enumerate(messages) if each.role in _AGENT and _TURN.search(each.content))
    if not (first := next(acting, 0)):
        raise InputError(f"{log.name}, episode {name}: no message of the assistant has an `Action:` after a task.")
    opening = _LABEL.sub("", messages[first - 1].content)
    episode = EpisodeBuilder(log, name if record.id is None else str(record.id), opening, record.model)
    for at, message in enumerate(messages[first:], first):
        if message.role not in _AGENT:
            continue
        episode.call(message.content, messages[at - 1].content)
        action = _ACTION.search(message.content)
        if thought := _LABEL.sub("", message.content[: action.start() if action else None]).strip():
            episode.think(thought)
        if action:
            answer = [each.content for each in messages[at + 1 : at + 2] if each.role not in _AGENT]
            episode.act(action[1].strip(), _LABEL.sub("", "".join(answer)))
    return episode.finish(record.model_dump(), "chat", record.success, _CALLS)


CHAT = Importer("chat messages with an Action line", _recognises, _read)

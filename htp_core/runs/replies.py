"""Finding the JSON in a reply, inside fences or prose, and checking it against the shape that it must have."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Annotated, Any, TypeVar

import json_repair
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from htp_core.files import plain_punctuation
from htp_core.runs.questions import Unreadable

Shape = TypeVar("Shape", bound=BaseModel)

_OBJECT_START = re.compile(r'\{\s*"')
_TRAILING_COMMA = re.compile(r",\s*+(?=[\]}])")
_TOKEN = re.compile(r'"(?:[^"\\\n]|\\.){0,2000}+"|[][{}]')
_MOST_STARTS = 2_000
_MOST_MENDED = 50
_LONGEST_MENDED = 20_000


def read_json(reply: str, shape: type[Shape], loosely: Callable[[Any], object] = lambda found: found) -> Shape:
    """The last JSON object in the reply that has this shape: a reply that corrects itself ends on its answer.

    If none has it, slips of syntax are mended, and `loosely` may bring what plainly means the same into the shape.
    """
    problem = None
    for candidate in chain(_as_written(reply), map(loosely, _mended(reply))):
        try:
            return shape.model_validate(candidate)
        except ValidationError as error:
            problem = problem or describe(error)
    if _OBJECT_START.search(reply) and not holds_whole_json(reply):
        raise Unreadable('The JSON is not closed: its first "{" has no "}".')
    if problem is None:
        raise Unreadable("The reply holds no JSON object.")
    raise Unreadable(_broken_syntax(reply) or f"The JSON has the wrong shape: {problem}.")


def holds_whole_json(reply: str) -> bool:
    """Whether the first object that a reply opens is also closed."""
    start = _OBJECT_START.search(reply)
    return start is not None and any(_closed(reply[start.start() :]))


def to_json(**fields: object) -> str:
    return json.dumps(fields, ensure_ascii=False)


def describe(error: ValueError) -> str:
    """The first thing wrong with some data, and where."""
    if not isinstance(error, ValidationError):
        return str(error)
    first = error.errors()[0]
    place = ".".join(str(part) for part in first["loc"])
    cause = first["msg"].removeprefix("Value error, ")
    return f"{place}: {cause[0].lower()}{cause[1:]}" if place else cause


def _broken_syntax(reply: str) -> str | None:
    """Of an object with broken syntax only pieces are read, and what is wrong with those would mislead its author."""
    starts = [text for text in islice(_closed(reply), _MOST_MENDED) if _OBJECT_START.match(text)]
    try:
        json.loads(_TRAILING_COMMA.sub("", starts[-1]) if starts else "{}", strict=False)
    except json.JSONDecodeError as error:
        return f"The JSON is not well formed, just after: {' '.join(error.doc[: error.pos].split())[-50:]}"
    except (ValueError, RecursionError):
        return None
    return None


def _as_written(reply: str) -> Iterator[dict[str, Any]]:
    for text in (reply, _TRAILING_COMMA.sub("", plain_punctuation(reply))):
        yield from reversed(list(_objects(text)))


def _mended(reply: str) -> Iterator[object]:
    """Only what its author closed: to complete a reply that breaks off would be to answer for them."""
    for text in reversed(list(islice(_closed(plain_punctuation(reply)), _MOST_MENDED))):
        with suppress(ValueError, RecursionError):
            found = json_repair.loads(text) if len(text) <= _LONGEST_MENDED else None
            json.dumps(found, ensure_ascii=False).encode()
            if found and ('"' in text or "'" in text or ":" in text):  # a bare [label] is no list
                yield found


def _closed(text: str) -> Iterator[str]:
    """Each outermost object or list, up to the bracket of its own kind that closes it."""
    start, depth = 0, 0
    for token in _TOKEN.finditer(text):
        if not depth and token[0] in "{[":
            start, depth = token.start(), 1
        elif depth and token[0] in ("{}" if text[start] == "{" else "[]"):
            depth += 1 if token[0] in "{[" else -1
            if not depth:
                yield text[start : token.end()]


def _objects(text: str) -> Iterator[dict[str, Any]]:
    decoder, end = json.JSONDecoder(strict=False), 0
    for start in islice(_OBJECT_START.finditer(text), _MOST_STARTS):
        if start.start() < end:
            continue
        try:
            found, end = decoder.raw_decode(text, start.start())
            json.dumps(found, ensure_ascii=False).encode()  # half a surrogate pair could not be stored
        except (ValueError, RecursionError):
            continue
        yield found


class Reply(BaseModel):
    """The base of the shapes that replies must have."""

    model_config = ConfigDict(coerce_numbers_to_str=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _keys_in_any_case(cls, data: object) -> object:
        """Or a "Confidence" would be passed over, and its default taken."""
        return {str(key).strip().lower(): value for key, value in data.items()} if isinstance(data, dict) else data


def _as_fraction(value: object) -> object:
    """A confidence or score from 0 to 1, also where a model wrote 80 or "80%"."""
    try:
        number = float(str(value).strip().removesuffix("%"))
    except ValueError:
        return value
    return number / 100 if 1 < number <= 100 or str(value).strip().endswith("%") else number


Confidence = Annotated[float, BeforeValidator(_as_fraction), Field(ge=0, le=1)]

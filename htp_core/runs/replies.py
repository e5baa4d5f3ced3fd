"""Finding the JSON in a reply, inside fences or prose, and checking it against the shape that it must have."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from htp_core.files import plain_punctuation
from htp_core.runs.questions import Unreadable

Shape = TypeVar("Shape", bound=BaseModel)

_OBJECT_START = re.compile(r'\{\s*"')
_TRAILING_COMMA = re.compile(r",\s*+(?=[\]}])")
_MOST_STARTS = 2_000


def read_json(reply: str, shape: type[Shape]) -> Shape:
    """The last JSON object in the reply that has this shape: a reply that corrects itself ends on its answer."""
    problem = None
    for text in (reply, _TRAILING_COMMA.sub("", plain_punctuation(reply))):
        for candidate in reversed(list(_objects(text))):
            try:
                return shape.model_validate(candidate)
            except ValidationError as error:
                problem = problem or describe(error)
    raise Unreadable(f"The JSON has the wrong shape: {problem}." if problem else "The reply holds no JSON object.")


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

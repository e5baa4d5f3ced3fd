"""The calls and tokens of each answerer."""

from collections.abc import Iterable
from typing import TypedDict

from htp_core.runs.events.common import Answered


class Usage(TypedDict):
    answered_by: str
    is_model: bool
    api_calls: int
    input_tokens: int | None
    output_tokens: int | None


def usage_of(answers: Iterable[Answered]) -> list[Usage]:
    return summed(
        Usage(
            answered_by=each.by.label,
            is_model=each.by.kind == "model",
            api_calls=1,
            input_tokens=each.input_tokens,
            output_tokens=each.output_tokens,
        )
        for each in answers
    )


def summed(parts: Iterable[Usage]) -> list[Usage]:
    """One for each answerer, in order of appearance."""
    groups: dict[tuple[str, bool], list[Usage]] = {}
    for part in parts:
        groups.setdefault((part["answered_by"], part["is_model"]), []).append(part)
    return [
        Usage(
            answered_by=name,
            is_model=is_model,
            api_calls=sum(each["api_calls"] for each in own),
            input_tokens=total([each["input_tokens"] for each in own]),
            output_tokens=total([each["output_tokens"] for each in own]),
        )
        for (name, is_model), own in groups.items()
    ]


def total(counts: list[int | None]) -> int | None:
    """Unknown if any part is: a partial sum would pass for the whole."""
    known = [count for count in counts if count is not None]
    return sum(known) if known and len(known) == len(counts) else None

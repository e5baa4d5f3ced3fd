"""One bad record of a file is set aside with its cause, and the others are used."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import ParamSpec, TypeVar

from htp_core.errors import InputError

T = TypeVar("T")
P = ParamSpec("P")

_MOST_UNASKED = 3


@dataclass(frozen=True)
class Unusable:
    """It stands in the record's place, so that the others keep their rows."""

    id: str
    cause: str
    """It names the file and the place."""
    asked: bool = True
    """False for a task that the user did not choose, or that no plan is for."""


def attempt(id: str, read: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T | Unusable:
    try:
        return read(*args, **kwargs)
    except InputError as error:
        return Unusable(id, str(error))


def required(record: T | Unusable) -> T:
    if isinstance(record, Unusable):
        raise InputError(record.cause)
    return record


def usable(records: Iterable[T | Unusable]) -> list[T]:
    return [record for record in records if not isinstance(record, Unusable)]


def some_usable(records: Sequence[T | Unusable]) -> list[T | Unusable]:
    """The records, unless none can be used."""
    causes = list(dict.fromkeys(record.cause for record in records if isinstance(record, Unusable)))
    if causes and not usable(records):
        rest = f" None of the {len(records):,} can be used." if len(records) > 2 else ""
        raise InputError(" ".join(causes[:2]) + rest)
    return list(records)


def remarks_on(records: Iterable[object]) -> list[str]:
    """A line for each record that was asked for and is left out, and for the first few of the other bad ones."""
    bad = [record for record in records if isinstance(record, Unusable)]
    unasked = [f"Not needed, and not usable: {record.cause}" for record in bad if not record.asked]
    if len(unasked) > _MOST_UNASKED:
        unasked[_MOST_UNASKED:] = [f"Not needed, and not usable: {len(unasked) - _MOST_UNASKED:,} more."]
    return [f"Left out: {record.cause}" for record in bad if record.asked] + unasked

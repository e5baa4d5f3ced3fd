"""A table of the methods, domains, worlds, strategies, boards or kinds of run that the product knows."""

from collections.abc import Iterator, Mapping
from pkgutil import resolve_name
from typing import Any, TypeVar, cast

from htp_core.errors import InputError

T = TypeVar("T")

_REGISTRIES: list["Registry[Any]"] = []


class Registry(Mapping[str, T]):
    """A line holds an entry, or its place as "module:NAME", which is imported when the entry is first used."""

    def __init__(self, noun: str, lines: dict[str, T | str]) -> None:
        self.noun, self.lines = noun, lines
        _REGISTRIES.append(self)

    def __getitem__(self, name: str) -> T:
        if isinstance(line := self.lines[name], str):
            self.lines[name] = resolve_name(line)
        return cast(T, self.lines[name])

    def __contains__(self, name: object) -> bool:
        return name in self.lines

    def __iter__(self) -> Iterator[str]:
        return iter(self.lines)

    def __len__(self) -> int:
        return len(self.lines)

    def named(self, name: str) -> T:
        """The entry for a name that a user or a file gave."""
        if name not in self.lines:
            raise InputError(f"There is no {self.noun} '{name}'. Choose from {', '.join(self)}.")
        return self[name]


def import_all_entries() -> None:
    for registry in _REGISTRIES:  # the list grows as entries bring registries of their own
        list(registry.values())

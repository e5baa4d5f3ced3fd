"""Recognising a world's names however they are spelled: `Room 1`, `room-1` and `room1` are all `room_1`."""

import re
from collections.abc import Iterable
from functools import lru_cache

from htp_core.files.text import to_ascii

_WORD = re.compile(r"[a-z0-9]+")
_FILLER = re.compile("an?|at|back|direction|going|heading|in|inside|into|of|on|onto|receptacle|room|the|up|via")


def words_of(text: str) -> list[str]:
    return _WORD.findall(to_ascii(text).lower())


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """The same for all spellings of a name."""
    return "".join(words_of(name))


def pddl_name(name: str) -> str:
    return "_".join(words_of(name))


def is_reserved(name: str) -> bool:
    return key(name) in ("from", "to", "room", "receptacle")


class Names:
    def __init__(self, names: Iterable[str]) -> None:
        self._by_key = {key(name): name for name in names}
        self._longest = max(map(len, self._by_key))

    def find(self, words: list[str], lenient: bool) -> list[tuple[str, str]] | None:
        """Each name in the words, with "from" or "to" if it follows one. None if a word is left unexplained."""
        found, start, role = [], 0, ""
        while start < len(words):
            name, end = self._longest_name(words, start)
            if name:
                found.append((name, role))
                role = ""
            elif words[start] in ("from", "to"):
                role = words[start]
            elif not lenient and not _FILLER.fullmatch(words[start]):
                return None
            start = end
        return found

    def _longest_name(self, words: list[str], start: int) -> tuple[str | None, int]:
        """A name in its own words wins over one pieced together, so that `1 2` is not the room `12`."""
        matches, joined = [], ""
        for end in range(start + 1, len(words) + 1):
            joined += words[end - 1]
            if len(joined) > self._longest:
                break
            if name := self._by_key.get(joined):
                matches.append((words_of(name) == words[start:end], end, name))
        _, end, name = max(matches, default=(False, start + 1, None))
        return name, end

"""Node patterns such as `{{Block}} on top of {{Block}}`, and matching labels against them."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from htp_core.files import plain_punctuation

_PLACEHOLDER = re.compile(r"\{+([^{}]*)\}+|(?<=\s)([A-Z])(?![\w'-])|^([B-HJ-Z]|A(?= (?:to|from|and|or|on|in) ))(?=\s)")


@dataclass(frozen=True)
class Pattern:
    text: str
    literals: tuple[str, ...]
    """The fixed words around the placeholders: one more than there are placeholders."""
    names: tuple[str, ...]

    @classmethod
    def parse(cls, text: str, letters: Collection[str] | None = None) -> "Pattern":
        """A bare capital, as in `from A to B`, is a placeholder too, unless `letters` is given and lacks it."""
        text = tidy(text)
        literals, names, start = [], [], 0
        for found in _PLACEHOLDER.finditer(text):
            letter = found[2] or found[3]
            if letter and letters is not None and letter not in letters:
                continue
            literals.append(text[start : found.start()])
            names.append(letter or found[1].strip())
            start = found.end()
        return cls(text, (*literals, text[start:]), tuple(names))

    def specificity(self, label: str) -> int:
        """How closely a label that matches is described: the more fixed words, the closer."""
        return len(self.text) + 1 if same_label(label, self.text) else sum(map(len, self.literals))

    def match(self, label: str) -> dict[str, str] | None:
        """What each placeholder stands for in the label. A name that is used twice stands for nothing definite."""
        found = self._regex.fullmatch(_plain(label))
        if found is None:
            return None
        uses = Counter(self.names)
        return {name: value for name, value in zip(self.names, found.groups(), strict=True) if uses[name] == 1}

    def fill(self, values: Mapping[str, str]) -> str | None:
        """The label with these values put in, or None if one is missing."""
        if not all(name in values for name in self.names):
            return None
        return self.literals[0] + "".join(
            values[n] + after for n, after in zip(self.names, self.literals[1:], strict=True)
        )

    def shown(self, values: Mapping[str, str] | None = None) -> str:
        """For a prompt: with these values put in, and the name of any other placeholder in capitals."""
        return self.fill({name: name.upper() or "…" for name in self.names} | dict(values or {})) or ""

    @cached_property
    def first_word(self) -> str | None:
        """That of every label that matches, if they all have the same."""
        word, space, _ = plain_punctuation(self.literals[0]).partition(" ")
        return word.lower() if word.isascii() and (space or not self.names) else None

    @cached_property
    def _regex(self) -> re.Pattern[str]:
        first, *rest = (re.escape(plain_punctuation(literal)) for literal in self.literals)
        # Atomic groups keep the time linear, however many placeholders there are.
        middle = "".join(f"(?>(.+?){literal})" for literal in rest[:-1])
        return re.compile(first + middle + (f"(.+){rest[-1]}" if rest else ""), re.IGNORECASE)


def tidy(label: str) -> str:
    """A label without the brackets around it, and with single spaces."""
    label = " ".join(label.split())
    bracketed = label.startswith("[") and label.endswith("]")
    return label[1:-1].strip() if bracketed else label


def first_word(label: str) -> str | None:
    """None beyond ASCII, where letters can match that differ in lower case."""
    word = _plain(label).partition(" ")[0]
    return word.lower() if word.isascii() else None


def same_label(one: str, other: str) -> bool:
    return label_key(one) == label_key(other)


def label_key(label: str) -> str:
    return plain_punctuation(tidy(label)).casefold()


@lru_cache(maxsize=4096)  # each label is tried against every rule
def _plain(label: str) -> str:
    return plain_punctuation(tidy(label))

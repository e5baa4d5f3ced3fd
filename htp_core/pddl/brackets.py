"""A PDDL file as nested groups of words, each with its line."""

import re
from typing import NamedTuple

from htp_core import limits
from htp_core.errors import InputError
from htp_core.files import check_length

_COMMENT = re.compile(r";[^\n]*")
_TOKEN = re.compile(r"[()]|\??[^\s()?]+|\?")


class Source(NamedTuple):
    text: str
    place: str
    """What a message calls it, such as the file's name."""

    def error(self, line: int, cause: str) -> InputError:
        return InputError(f"{self.place}, line {line}: {cause}.")


class Word(NamedTuple):
    text: str
    line: int


class Group(NamedTuple):
    parts: list["Group | Word"]
    line: int

    @property
    def head(self) -> str:
        return self.parts[0].text if self.parts and isinstance(self.parts[0], Word) else ""

    @property
    def inner(self) -> list["Group"]:
        return [part for part in self.parts if isinstance(part, Group)]


def without_comments(text: str) -> str:
    return _COMMENT.sub("", text)


def definition(source: Source, kind: str) -> Group:
    """The file's one `(define (domain …) …)` or `(define (problem …) …)`, in lower case."""
    check_length(source.text, limits.PDDL_CHARACTERS, source.place)
    parts = [part for part in _parts(source) if not (isinstance(part, Group) and part.head == "in-package")]
    whole = next((part for part in parts if isinstance(part, Group) and part.head == "define"), None)
    found = whole.inner[0].head if whole and whole.inner else ""
    if whole is None or found != kind:
        other = f" This is a {found} file." if found in ("domain", "problem") else ""
        raise InputError(f"{source.place}: found no (define ({kind} ...)).{other}")
    if stray := next((part for part in parts if part is not whole), None):
        raise source.error(stray.line, "this stands outside the (define ...), so a bracket may be misplaced")
    return whole


def _parts(source: Source) -> list[Group | Word]:
    open_groups = [Group([], 0)]
    for line, text in enumerate(without_comments(source.text).lower().split("\n"), 1):
        for token in _TOKEN.findall(text):
            if token == "(":
                open_groups[-1].parts.append(group := Group([], line))
                open_groups.append(group)
                if len(open_groups) > limits.NESTING:
                    raise source.error(line, f"brackets are nested deeper than the limit of {limits.NESTING}")
            elif token != ")":
                open_groups[-1].parts.append(Word(token, line))
            elif open_groups.pop().line == 0:
                raise source.error(line, "a closing bracket has no partner")
    if len(open_groups) > 1:
        raise source.error(open_groups[-1].line, "a bracket that opens here is never closed")
    return open_groups[0].parts

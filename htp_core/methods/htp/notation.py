"""Reading a rule library in the notation of the paper's Appendix E.1."""

import re
import threading
from collections.abc import Iterator

from cachetools import LRUCache, cached

from htp_core import limits
from htp_core.errors import InputError
from htp_core.methods.htp.library import Declared, Rule, RuleLibrary
from htp_core.methods.htp.patterns import Pattern
from htp_core.runs.pacing import checkpoint

_HEADING = re.compile(
    r"[#*\s]*(rules?|d[ie]visible(?: nodes?)?|leaf(?: nodes?)?|leaves)\s*(?:\([^()]*\))?[:*\s]*", re.I
)
_BULLET = re.compile(r"\s*(?:\d+[.)]|[-*•])?\s*")
_ARROW = re.compile(r"(?<!\s)\s*+(?:-{1,2}>|[–—]>|=>|→|⟶)\s*")
_NODE = re.compile(r"\[([^\[\]]*)\]")
_GROUP = re.compile(r"(?<!\{)\{++[^{}]*+\}+")
_SEPARATORS = " \t\u00a0;,."
_KEPT_CHARACTERS = 1_100_000


class NotationError(InputError):
    def __init__(self, name: str, line: int, cause: str) -> None:
        super().__init__(name, line, cause)
        self.name, self.line, self.cause = name, line, cause

    def __str__(self) -> str:
        return f"{self.name}, line {self.line}: {self.cause}"


class _Slip(Exception):
    """What is wrong with one line."""


def _size(library: RuleLibrary) -> int:
    """With room for what it learns about labels as it is used."""
    return len(library.text) + _KEPT_CHARACTERS // 32


@cached(LRUCache(_KEPT_CHARACTERS, _size), lock=threading.Lock())
def parse_library(text: str, name: str = "The rule library") -> RuleLibrary:
    if len(text) > limits.LIBRARY_CHARACTERS:
        last = text.count("\n", 0, limits.LIBRARY_CHARACTERS) + 1
        raise NotationError(name, last, f"the library passes the limit of {limits.LIBRARY_CHARACTERS:,} characters.")
    rules: list[Rule] = []
    declared: dict[str, list[Declared]] = {"d": [], "l": []}
    section = None
    for number, line in enumerate(text.splitlines(), 1):
        checkpoint()
        try:
            if len(line) > limits.RULE_CHARACTERS:
                raise _Slip(f"longer than the limit of {limits.RULE_CHARACTERS:,} characters.")
            code, comment = _split_comment(line)
            code = _BULLET.sub("", code, count=1).rstrip(_SEPARATORS)
            title, colon, rest = code.partition(":")
            if heading := _HEADING.fullmatch(line) or _HEADING.fullmatch(title + colon):
                section, code = heading[1][0].lower(), rest.strip(_SEPARATORS + "*")
            if not code or code.startswith("```") or (section is None and not rules and _is_title(code)):
                continue
            if section in declared and not _ARROW.search(code):
                declared[section].extend(_declarations(code, comment, number))
            else:
                rules.append(_rule(code, comment, number))
            if max(len(rules), *map(len, declared.values())) > limits.RULES:
                raise _Slip(f"more entries than the limit of {limits.RULES:,}.")
        except _Slip as slip:
            raise NotationError(name, number, str(slip)) from None
    if not rules:
        raise NotationError(name, 1, "there is no rule. A rule looks like [Plan] -> [First part][Second part].")
    return RuleLibrary(text, tuple(rules), tuple(declared["d"]), tuple(declared["l"]))


def _is_title(code: str) -> bool:
    return "[" not in code and "]" not in code and not _ARROW.search(code)


def _split_comment(line: str) -> tuple[str, str]:
    """A `#` starts a comment, except inside a node such as `[Learn C#]`."""
    depth = 0
    for index, character in enumerate(line):
        depth += (character in "[{") - (character in "]}")
        if character == "#" and depth <= 0:
            return line[:index], line[index + 1 :].strip(" ;")
    return line, ""


def _rule(code: str, comment: str, line: int) -> Rule:
    start = _NODE.match(code)
    if start is None:
        raise _Slip("a rule starts with one node in square brackets, as in [Plan] -> [First part][Second part].")
    arrow = _ARROW.match(code, start.end())
    if arrow is None:
        raise _Slip(f"expected -> after {start[0]}.")
    head, body = _pattern(start[1]), code[arrow.end() :]
    between = _NODE.sub(" ", body)
    if "[" in between or "]" in between:
        raise _Slip("a square bracket has no partner.")
    if between.count("{") != between.count("}"):
        raise _Slip("a {{ has no }} to close it, or the other way round.")
    if stray := _GROUP.sub("", between).strip(_SEPARATORS):
        raise _Slip(f"'{stray[:40]}' stands outside any [node] or {{{{group}}}}. A comment starts with #.")
    children = tuple(_pattern(label, head.names) for label in _NODE.findall(body))
    description = " ".join(re.sub(r"[{}]", " ", between).split()).strip(_SEPARATORS + "…")
    if not children and not description:
        raise _Slip("nothing follows the arrow.")
    return Rule(head, children, "{" in between, description, f"[{head.text}] -> {body}", comment, line)


def _declarations(code: str, comment: str, line: int) -> Iterator[Declared]:
    between = _NODE.sub(" ", code)
    if stray := _GROUP.sub("", between).strip(_SEPARATORS):
        raise _Slip(f"'{stray[:40]}' is not a node. Write each as [node], with ; between them.")
    for label in _NODE.findall(code):
        pattern = _pattern(label)
        yield Declared(pattern.text, pattern, line)
    for words in _GROUP.findall(between):
        example = _NODE.search(comment)
        yield Declared(words, _pattern(example[1]) if example else None, line)


def _pattern(label: str, letters: tuple[str, ...] | None = None) -> Pattern:
    if not label.strip():
        raise _Slip("a node is empty.")
    if len(label) > limits.LABEL_CHARACTERS:
        raise _Slip(f"a node is longer than the limit of {limits.LABEL_CHARACTERS} characters.")
    pattern = Pattern.parse(label, letters)
    if any("{" in literal or "}" in literal for literal in pattern.literals):
        raise _Slip(f"a placeholder in [{label[:40]}] is not closed.")
    return pattern

"""Names that PDDL allows and tarski's grammar does not, such as `max` or `1st`, are spelled otherwise for it."""

import re

_KEYWORDS = re.compile(
    "domain|problem|define|assign|increase|decrease|scale-up|scale-down|max|min|a?sin|a?cos|a?tan|sqrt|exp|abs"
    "|preference|minimize|maximize|is-violated|at-end|always|sometime|within|at-most-once|sometime-after"
    "|sometime-before|always-within|hold-during|hold-after|int|real|float|number|or|imply|exists|forall|when|either"
)
_MARK = "spelt--"
_PLAIN = re.compile(r"[a-z][a-z0-9_-]*")
_NAME = re.compile(r"(\??)(\w[\w.-]*)")
_SPELT = re.compile(f"{_MARK}([0-9a-f]+)")


def for_tarski(word: str) -> str:
    name = _NAME.fullmatch(word)
    if not name or (_PLAIN.fullmatch(name[2]) and not _KEYWORDS.fullmatch(name[2]) and _MARK not in word):
        return word
    return f"{name[1]}{_MARK}{name[2].encode().hex()}"


def as_written(text: str) -> str:
    return _SPELT.sub(lambda found: bytes.fromhex(found[1]).decode(errors="replace"), text)

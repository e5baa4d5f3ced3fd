"""Finding a PDDL domain and problem in whatever a model wrote around them."""

import re
from collections.abc import Iterator
from contextlib import suppress

from pydantic import JsonValue, RootModel

from htp_core.runs import Unreadable, read_json

_DEFINE = re.compile(r"\(\s*+define\s*+\(\s*+(domain|problem)\b", re.IGNORECASE)
_BRACKET_OR_COMMENT = re.compile(r";[^\n]*+|[()]")


def read_pddl(reply: str, shown_domain: str) -> tuple[str, str]:
    """The last domain and problem in a reply. One that leaves the domain out keeps the one that it was shown."""
    with suppress(Unreadable):
        values = read_json(reply, RootModel[dict[str, JsonValue]]).root.values()
        texts = [value for value in values if isinstance(value, str) and _DEFINE.search(value)]
        reply = "\n".join(texts) or reply
    files = dict(_definitions(reply))
    return files.get("domain", shown_domain if "problem" in files else ""), files.get("problem", "")


def _definitions(reply: str) -> Iterator[tuple[str, str]]:
    starts = list(_DEFINE.finditer(reply))
    for start, end in zip(starts, [*(later.start() for later in starts[1:]), len(reply)], strict=False):
        yield start[1].lower(), _up_to_last_bracket(reply[start.start() : end].partition("```")[0])


def _up_to_last_bracket(text: str) -> str:
    """A definition without the prose after it. One whose brackets do not match is left for the solver to judge."""
    depth = 0
    for mark in _BRACKET_OR_COMMENT.finditer(text):
        depth += (mark[0] == "(") - (mark[0] == ")")
        if depth == 0:
            return text.strip() if "(:" in text[mark.end() :] else text[: mark.end()]
    return text.strip()

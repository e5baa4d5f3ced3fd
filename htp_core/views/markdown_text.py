"""Any text as Markdown that shows that text, for files. Streamlit replaces more, and has `ui.text.plain`."""

import re

_SIGNS = re.compile(r"[\\`*_\[\]<|~${]|&(?=#?\w+;)")
_STARTS_A_BLOCK = re.compile(r"^\d+(?=[.)](?:\s|$))|^(?=[-+=#>:])")
_ADDRESS = re.compile(r"\w://|www\.|\S@\w|mailto:|xmpp:", re.IGNORECASE)
"""Some viewers make a link of an address even when it is escaped, but none does so in code."""


def inert_line(text: str) -> str:
    """Markdown that shows this text on one line, in a table's cell too."""
    return starting_no_block(escaped(" ".join(text.split())))


def starting_no_block(line: str) -> str:
    """The line, with a backslash where its start would be read as a list, a heading or a quote."""
    return _STARTS_A_BLOCK.sub(r"\g<0>\\", line)


def beside(one: str, other: str) -> str:
    """Two pieces of code that touched would be read as neither."""
    return one + " " * (one.endswith("`") and other.startswith("`")) + other


def escaped(text: str) -> str:
    """Markdown that shows this text within a line."""
    words = re.split(r"([\s|`]+)", text)
    written = ""
    for word in words:
        written = beside(written, code_span(word) if _ADDRESS.search(word) else _SIGNS.sub(r"\\\g<0>", word))
    return written


def code_span(text: str) -> str:
    fence, space = fence_for(text, 1), " " * ("`" in text)
    return f"{fence}{space}{text}{space}{fence}"


def fence_for(text: str, least: int) -> str:
    """More backticks in a row than the text has anywhere."""
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])

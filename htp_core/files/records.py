"""JSON and JSON Lines."""

import json
import re
from pathlib import Path
from typing import Any

from htp_core import limits
from htp_core.errors import InputError
from htp_core.files.text import read_text

_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\\n]++|\\.)*+"?|[\[\]{}]')


def read_records(path: Path) -> Any:
    return parse_records(read_text(path), path.name)


def parse_records(text: str, name: str) -> Any:
    """The value of a JSON document, or the list of the values in JSON Lines."""
    if not text.strip():
        raise InputError(f"{name}: the file is empty.")
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if len(lines) > 1 and _is_json(lines[0][1]):
        return [parse_json(line, name, number) for number, line in lines]
    return parse_json(text, name)


def parse_json(text: str, name: str, first_line: int = 1) -> Any:
    _refuse_deep_nesting(text, name, first_line)
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        place = f"{name}, line {error.lineno + first_line - 1}, column {error.colno}"
        cause = "JSON needs straight quotes" if text[error.pos : error.pos + 1] in ("“", "”") else error.msg
        raise InputError(f"{place}: not valid JSON ({cause}).") from error
    except ValueError as error:
        raise InputError(f"{name}, line {first_line}: a number is too long to read.") from error


def _is_json(line: str) -> bool:
    try:
        parse_json(line, "")
    except InputError:
        return False
    return True


def _refuse_deep_nesting(text: str, name: str, first_line: int) -> None:
    if text.count("[") + text.count("{") <= limits.NESTING:
        return
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        mark = text[token.start()]
        depth += (mark in "[{") - (mark in "]}")
        if depth > limits.NESTING:
            line = first_line + text.count("\n", 0, token.start())
            raise InputError(f"{name}, line {line}: nested deeper than the limit of {limits.NESTING} levels.")

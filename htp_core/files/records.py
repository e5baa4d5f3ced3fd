"""JSON, JSON Lines and Parquet."""

import json
import re
from pathlib import Path
from typing import Any

from htp_core import limits
from htp_core.errors import InputError
from htp_core.files.parquet import PARQUET_MAGIC, parquet_as_json
from htp_core.files.text import decode, read_bytes, unpack_whole
from htp_core.files.unusable import Unusable, attempt, required

_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\\n]++|\\.)*+"?|[\[\]{}]')
_SURROGATE = re.compile(r"\\ud[89a-f]", re.IGNORECASE)
_ESCAPE = re.compile(r"\\(?:\\|ud[89ab]\w\w\\ud[c-f]\w\w|(ud[89a-f]\w\w))", re.IGNORECASE)
_JSON_START = re.compile(r'\s*+(?:```(?:json\w*)?\s*+|//[^\n]*+\s*+)*+(?:\{|\[\s*+(?:[\[\]{"\d]|null|$)|null\b)')
_SLIPS = {
    "“": "JSON needs straight quotes",
    "”": "JSON needs straight quotes",
    "'": "JSON needs double quotes",
    "/": "JSON has no comments",
    "#": "JSON has no comments",
    "`": "remove the Markdown fence around it",
}


def read_records(path: Path) -> Any:
    return parse_records(read_data(path), path.name)


def read_data(path: Path) -> str:
    """The text of a file that may hold records. For Parquet, that is its rows as JSON."""
    return decode(unpack_data(read_bytes(path), path.name), path.name)


def unpack_data(data: bytes, name: str, most: int = limits.UNPACKED_BYTES) -> bytes:
    data = unpack_whole(data, name, most)
    return parquet_as_json(data, name, most) if data.startswith(PARQUET_MAGIC) else data


def is_json_like(text: str) -> bool:
    """Whether a text is meant as JSON, valid or not. One that starts with `[PLAN]` is not."""
    return bool(_JSON_START.match(text))


def parse_records(text: str, name: str) -> Any:
    """The value of a JSON document, or the list of the values in JSON Lines."""
    value = _parse(text, name)
    return list(map(required, value)) if isinstance(value, list) else value


def parse_rows(text: str, name: str) -> list[Any]:
    """The same, always as a list. A broken line of JSON Lines is `Unusable`."""
    value = _parse(text, name)
    return value if isinstance(value, list) else [value]


def _parse(text: str, name: str) -> Any:
    if not text.strip():
        raise InputError(f"{name}: the file is empty.")
    check_values(text, name)
    numbered = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if not _are_json_lines([line for _, line in numbered], text):
        return parse_json(text, name)
    return [attempt(str(row), parse_json, line, name, number) for row, (number, line) in enumerate(numbered, 1)]


def _are_json_lines(lines: list[str], text: str) -> bool:
    if len(lines) < 2:
        return False
    return _is_json(lines[0]) or (
        all(line.startswith("{") for line in lines) and any(map(_is_json, lines)) and not _is_json(text)
    )


def parse_json(text: str, name: str, first_line: int = 1) -> Any:
    _refuse_deep_nesting(text, name, first_line)
    if _SURROGATE.search(text):  # half a pair is no character, and could be neither stored nor printed
        text = _ESCAPE.sub(lambda escape: "\\ufffd" if escape[1] else escape[0], text)
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        place = f"{name}, line {error.lineno + first_line - 1}, column {error.colno}"
        raise InputError(f"{place}: not valid JSON ({_cause(error)}).") from error
    except ValueError as error:
        raise InputError(f"{name}, line {first_line}: a number is too long to read.") from error


def check_values(text: str, place: str) -> None:
    """Commas and brackets are counted, even those inside text, so that nothing has to be parsed first."""
    if text.count(",") > limits.VALUES or text.count("[") + text.count("{") > limits.VALUES:
        raise InputError(f"{place}: more values than the limit of {limits.VALUES:,}.")


def _cause(error: json.JSONDecodeError) -> str:
    found = error.doc[error.pos : error.pos + 1]
    if found in ("]", "}") and error.doc[: error.pos].rstrip().endswith(","):
        return "no comma may stand before a closing bracket"
    if error.msg.startswith("Unterminated string"):
        return "the text that starts here never ends, so the file may be cut short"
    return _SLIPS.get(found, error.msg)


def _is_json(line: str) -> bool:
    return not isinstance(attempt("", parse_json, line, ""), Unusable)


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

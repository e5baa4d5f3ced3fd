"""A reply's JSON and Markdown tables, put as plain lines such as `Day 1-3: Porto`."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from htp_core.domains.trip.problem import Trip
from htp_core.files import plain_punctuation

_JSON_START = re.compile(r'\{\s*+"|\[\s*+[{\[]')
_MOST_DOCUMENTS = 500
_DEEPEST = 8
_LONGEST_LINE = 2_000
_DAYS = re.compile(r"(?:days?[ _]?)?\[?(\d{1,4})(?:(?: ?(?:-+|to|,) ?(?:day ?)?\d{1,4})*)\]?", re.IGNORECASE)
_START, _END = re.compile(r"start|from|first|begin|arriv|origin"), re.compile(r"end|\bto\b|last|depart|leav|until")
_DATES, _LENGTH = re.compile(r"day|date|range|when|period"), re.compile(r"durat|length|night|total|num|count|spent")
_PLACE = re.compile(r"place|cit[yi]|locat|destination|where")


def plain_lines(trip: Trip, text: str) -> Iterator[str]:
    header: list[str] = []
    for line in _without_json(trip, plain_punctuation(text)).replace("*", "").splitlines():
        line = " ".join(line[:_LONGEST_LINE].split())
        cells = [cell.strip() for cell in line.strip("|").split("|")]
        if len(cells) > 1 and not re.search(r"\d", line) and re.search(r"\w", line) and not trip.cities_in(line):
            header = cells
        yield (len(cells) == len(header) and _record_line(trip, dict(zip(header, cells, strict=True)))) or line


def _without_json(trip: Trip, text: str) -> str:
    parts, done, at = [], 0, 0
    for _ in range(_MOST_DOCUMENTS):
        if not (start := _JSON_START.search(text, at)):
            break
        try:
            value, at = json.JSONDecoder().raw_decode(text, start.start())
        except (ValueError, RecursionError):
            at = start.start() + 1
            continue
        parts += [text[done : start.start()], *_json_lines(trip, value, "", _DEEPEST)]
        done = at
    return "\n".join([*parts, text[done:]])


def _json_lines(trip: Trip, value: Any, label: str, depth: int) -> Iterator[str]:
    """`label` is the key above the value, which may be its city or its days."""
    if depth == 0:
        return
    if isinstance(value, dict):
        if line := _record_line(trip, {"when" if _DAYS.fullmatch(label) else "place ": label} | value):
            yield line
        else:
            for key, part in value.items():
                yield from _json_lines(trip, part, key, depth - 1)
    elif isinstance(value, list) and any(isinstance(part, dict | list) for part in value):
        yield from [] if _DAYS.fullmatch(label) else ["Itinerary:"]
        for part in value:
            yield from _json_lines(trip, part, label, depth - 1)
    elif _DAYS.fullmatch(label):
        yield f"Day {_span(label)}: {_text(value)}"
    elif trip.cities_in(label) and isinstance(value, list | str) and _span(value):
        yield f"Day {_span(value)}: {label}"
    elif isinstance(value, list) and (days := _span([part for part in value if isinstance(part, int)])):
        yield f"Day {days}: {_text([part for part in value if isinstance(part, str)])}"
    else:
        yield from map(str, value if isinstance(value, list) else [value])


def _record_line(trip: Trip, record: Mapping[str, Any]) -> str:
    """The line for an object or a table's row, or nothing unless it has both days and a city."""
    cells = {key.lower().replace("_", " "): cell for key, cell in record.items() if not isinstance(cell, dict)}
    spans = {key: span for key, cell in cells.items() if not _LENGTH.search(key) and (span := _span(cell))}
    first, last = ([span for key, span in spans.items() if side.search(key)] for side in (_START, _END))
    # A lone number under `days` is a length.
    dates = [span for key, span in spans.items() if "-" in span or (_DATES.search(key) and "days" not in key)]
    days = _span(f"{first[0]}-{last[0]}") if first and last else max(dates, key=lambda span: "-" in span, default="")

    places = {key: _text(cell) for key, cell in cells.items() if _is_flat(cell) and trip.cities_in(_text(cell))}
    start, end = ([text for key, text in places.items() if side.search(key)] for side in (_START, _END))
    named = [text for key, text in places.items() if _PLACE.search(key) and text not in start]
    if start and (end or named) and "-" not in days:
        place = f"Fly from {start[0]} to {(end or named)[0]}"
    else:
        place = " ".join((named[:1] if "-" in days else []) or places.values())
    return f"Day {days}: {place}" if days and place else ""


def _span(cell: Any) -> str:
    """`3`, `Day 3 to 5` and `[3, 4, 5]` as `3` or `3-5`, and anything else as nothing."""
    text = re.sub(r" ?\(.*", "", _text(cell).strip()) if _is_flat(cell) else ""
    days = re.findall(r"\d+", text) if _DAYS.fullmatch(text) else []
    return "-".join(days[:1] + days[1:][-1:])


def _is_flat(cell: Any) -> bool:
    return not any(isinstance(part, dict | list) for part in (cell if isinstance(cell, list) else [cell]))


def _text(cell: Any) -> str:
    return (", ".join(map(str, cell)) if isinstance(cell, list) else str(cell))[:_LONGEST_LINE]

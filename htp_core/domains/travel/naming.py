"""A model's or a student's words in the benchmark's wording. This changes a choice's spelling, never the choice."""

import re
from collections.abc import Sequence

from htp_core.domains.travel.itinerary import MEALS, Day, cities_of, ends, filled, pieces
from htp_core.domains.travel.sandbox import Place, Sandbox
from htp_core.methods.htp import label_key

_FLIGHT = re.compile(r"flight(?: number| no\.?)?[\s:#,]*([A-Z]{1,3}\d+)\b[\s,]*", re.I)
_DRIVE = re.compile(r"self[- ]driv(?:ing|e)\b|driv(?:ing|e)\b", re.I)
_REMARK = r"(?: ?\([^()]*\))*(?:(?: ?[;,|]| -+) ?(?:cost|price|total|\$).*)?\.?"
_TRAILING_REMARK = re.compile(r"(?: \([^()]*\)| (?:\||-+) \$.*|\.)$")


def standard_day(sandbox: Sandbox, day: Day) -> dict[str, str]:
    cells = dict(day)
    place = re.sub(r"^(?:from )?(.+?) (?:to|->|→) ", r"from \1 to ", day["current_city"][:300], count=1, flags=re.I)
    cells["current_city"] = place = re.sub(r" ?\([^()]*\)", "", place).rstrip(".")
    towns = [sandbox.town(city) for city in reversed(cities_of(cells))]
    if text := filled(day, "transportation"):
        cells["transportation"] = _journey(text, place)
    if text := filled(day, "accommodation"):
        cells["accommodation"] = _place(text, [row for town in towns for row in town.stays])
    if text := filled(day, "attraction"):
        sights = [row for town in towns for row in town.attractions]
        cells["attraction"] = "".join(f"{_place(piece, sights)};" for piece in pieces(text))
    for meal in MEALS:
        if text := filled(day, meal):
            cells[meal] = _place(text, [row for town in towns for row in town.restaurants])
    return cells


def _journey(text: str, place: str) -> str:
    text = _TRAILING_REMARK.sub("", text)
    if flight := _FLIGHT.match(text):
        text = f"Flight Number: {flight[1]}, {text[flight.end() :]}".rstrip(", ")
    elif drive := _DRIVE.match(text):
        text = f"Self-driving{text[drive.end() :]}"
    return f"{text}, {place}" if ends(place) and not ends(text) and " to " not in text else text


def _place(text: str, rows: Sequence[Place]) -> str:
    """`Name, City` for a row's whole name in any case or punctuation, with or without its city and a price after it."""
    written = label_key(text.strip("*"))
    for row in sorted(rows, key=lambda row: -len(row.name)):
        name = label_key(row.name)
        if written.startswith(name) and re.fullmatch(
            rf"(?: \(\$[^()]*\))?(?:, ?{re.escape(label_key(row.city))})?{_REMARK}", written[len(name) :]
        ):
            return row.text if row.name.isprintable() else text
    return text

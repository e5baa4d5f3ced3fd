"""A plan as days of cells, in the benchmark's submission format and as text."""

import re
from collections.abc import Mapping, Sequence

from htp_core.domains.travel.sandbox import Mode

Day = Mapping[str, str]

MEALS = ("breakfast", "lunch", "dinner")
SLOTS = ("transportation", "breakfast", "attraction", "lunch", "dinner", "accommodation")
NOTHING = "-"

_DAY = re.compile(r"[#*_>\s-]*day\s*(\d{1,3})\b", re.I)
_CELL = re.compile(
    r"[#*_>•\s-]*(current[ _]city|transport(?:ation)?|breakfast|attractions?|lunch|dinner|accommodations?)"
    r"[*_ ]*:(?:\*\*|__)?(.*)",
    re.I,
)
_NOTHING = re.compile(r"(?:[-–—]*|none|n/a)\.?|[-–—] \(.*\)", re.I)
_FROM_TO = re.compile(r"from\s++(.{1,200}?)\s+to\s+([^,]+)")
_LONGEST_CELL = 2_000


def slot_named(word: str) -> str:
    word = word.lower().replace(" ", "_").removesuffix("s")
    return "transportation" if word == "transport" else word


def cell_text(text: str) -> str:
    return NOTHING if _NOTHING.fullmatch(text.strip()) else text.strip()


def parse_plan(text: str) -> list[dict[str, str]]:
    """The days in a plan's text, each with every cell. Where the text starts over at day 1, the last plan counts."""
    plans: list[list[dict[str, str]]] = [[]]
    day: dict[str, str] = {}
    for line in text.split("\n"):
        if heading := _DAY.match(line):
            day = {"days": str(int(heading[1]))}
        elif day and (cell := _CELL.fullmatch(line.rstrip())):
            if len(day) == 1:
                if day["days"] == "1":
                    plans.append([])
                plans[-1].append(day)
                day.update(current_city="", **dict.fromkeys(SLOTS, NOTHING))
            slot, value = slot_named(cell[1]), cell_text(cell[2])
            if slot == "attraction" and value != NOTHING:
                value = "".join(f"{piece};" for piece in pieces(value))
            day[slot] = value
    return plans[-1]


def write_plan(days: Sequence[Day]) -> str:
    """In the wording of the HyperTree paper's Appendix E.4."""
    blocks = []
    for number, day in enumerate(days, 1):
        cells = {slot: day.get(slot) or NOTHING for slot in SLOTS}
        cells["attraction"] = "; ".join(pieces(cells["attraction"]))
        lines = [f"{slot.capitalize()}: {text}" for slot, text in cells.items()]
        blocks.append("\n".join([f"Day {number}:", f"Current City: {day.get('current_city', '')}", *lines]))
    return "Travel Plan:\n" + "\n\n".join(blocks)


def filled(day: Day, slot: str) -> str:
    """A cell's text, or nothing if it is missing or holds a dash."""
    text = day.get(slot, "")
    return "" if text == NOTHING else text


def pieces(attractions: str) -> list[str]:
    return [piece.strip() for piece in attractions.split(";") if piece.strip()]


def without_state(city: str) -> str:
    """`San Angelo(Texas)` is San Angelo."""
    before, bracket, after = city.partition("(")
    return before if bracket and ")" in after else city


def name_and_city(text: str) -> tuple[str, str]:
    name, comma, city = text.rpartition(",")
    return (name.strip(), without_state(city.strip()).strip()) if comma and city else (NOTHING, NOTHING)


def ends(text: str) -> tuple[str, str] | None:
    """The cities in `from A to B`."""
    found = _FROM_TO.search(text[:_LONGEST_CELL])
    return (without_state(found[1]), without_state(found[2])) if found else None


def cities_of(day: Day) -> tuple[str, ...]:
    """The city of a day, or the two of a travel day."""
    text = day.get("current_city", "")
    return ends(text) or (without_state(text),)


def mode_of(text: str) -> Mode | None:
    in_order: tuple[Mode, ...] = ("Taxi", "Self-driving", "Flight")
    return next((mode for mode in in_order if mode.lower() in text.lower()), None)

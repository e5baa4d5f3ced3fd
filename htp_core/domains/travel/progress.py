"""The itinerary so far. A sub-task's result is lines such as `Day 2 Lunch: Name, City`, which fill its cells."""

import re
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, replace

from htp_core import limits
from htp_core.domains.travel.booking import Booking
from htp_core.domains.travel.itinerary import MEALS, NOTHING, SLOTS, Day, cell_text, mode_of, pieces, slot_named
from htp_core.domains.travel.knowledge import Knowledge
from htp_core.domains.travel.naming import standard_day
from htp_core.domains.travel.offers import BY_ROAD
from htp_core.domains.travel.route import Route
from htp_core.domains.travel.sandbox import Problem

Cell = tuple[int, str]
"""A day and a slot."""
Cells = Mapping[Cell, str]

_SLOT = rf"transport(?:ation)?|attractions?|accommodations?|{'|'.join(MEALS)}"
_LINE = re.compile(
    r"[\s*•-]*(?:(?:day|night)s? ?(?P<first>\d{1,2})(?: ?(?:[-–—,&]|to|and) ?(?:day |night )?(?P<last>\d{1,2})\b)*"
    rf"(?: ?\([^()]*\))?[\s,:*–—-]*)?(?:(?P<slot>{_SLOT})[\s*]*(?:[:,]|[-–—] )[\s*]*)?(?P<text>.*)",
    re.I,
)
_TALLY = re.compile(r"[\s*•-]*(spent|cuisines)\b", re.I)


def tallies(results: Iterable[str]) -> dict[str, str]:
    """The last line that was written on what is "spent", and on the "cuisines", right or wrong."""
    lines = (line for result in results for line in result.splitlines())
    return {found[1].lower(): line[: limits.LABEL_CHARACTERS] for line in lines if (found := _TALLY.match(line))}


def without_tallies(result: str) -> str:
    return "\n".join(line for line in result.split("\n") if not _TALLY.match(line))


def read_cells(result: str, own: list[Cell]) -> dict[Cell, str]:
    """The cells that a result fills, out of those that are its sub-task's own."""
    cells: dict[Cell, str] = {}
    one_slot, lines = (
        len({slot for _, slot in own}) == 1,
        without_tallies(result).split("\n"),
    )
    for found in filter(None, map(_LINE.fullmatch, lines)):
        slot = slot_named(found["slot"] or "")
        days = range(int(found["first"]), int(found["last"] or found["first"]) + 1) if found["first"] else None
        if not (slot or one_slot) or not (days or (one_slot and (slot or len(lines) == 1))):
            continue
        for cell in own:
            if slot in ("", cell[1]) and (days is None or cell[0] in days):
                more = cell[1] == "attraction" and cells.get(cell, NOTHING) != NOTHING
                cells[cell] = f"{cells[cell]}; {found['text']}" if more else cell_text(found["text"])
    return cells


def write_cells(cells: Cells) -> str:
    return "\n".join(f"Day {day} {slot.capitalize()}: {text}" for (day, slot), text in cells.items())


@dataclass(frozen=True)
class Progress:
    knowledge: Knowledge
    route: Route
    cells: Cells

    @property
    def problem(self) -> Problem:
        return self.knowledge.problem

    def plus(self, cells: Cells) -> "Progress":
        return replace(self, cells={**self.cells, **cells})

    def days(self) -> list[Day]:
        days: list[Day] = []
        for number in range(1, self.problem.request.days + 1):
            day = {slot: self.cells.get((number, slot), NOTHING) for slot in SLOTS}
            day["attraction"] = ";".join(pieces(day["attraction"]))
            days.append(standard_day(self.problem.sandbox, day | {"current_city": self.route.place(number)}))
        return days

    def journeys(self, days: Container[int]) -> list[str]:
        """Those that were chosen for these days, each with the time that it takes by road."""
        lines = []
        for start, end, day in self.route.legs:
            if day in days and (text := self.cells.get((day, "transportation"))):
                road = self.problem.sandbox.road(start, end)
                unsaid = road and mode_of(text) in BY_ROAD and road.duration not in text
                lines.append(
                    f"Day {day}: {text[: limits.LABEL_CHARACTERS]}" + (f", {road.duration}" if road and unsaid else "")
                )
        return lines

    def booking(self) -> Booking:
        return Booking(self.problem.request, self.problem.sandbox, self.days())

    @property
    def left(self) -> float:
        return self.problem.request.budget - self.booking().cost

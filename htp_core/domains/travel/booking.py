"""What a plan's cells refer to in the sandbox, and what they cost, by the benchmark's way of looking things up."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from htp_core.domains.travel.itinerary import MEALS, SLOTS, Day, ends, filled, name_and_city, pieces
from htp_core.domains.travel.request import Request
from htp_core.domains.travel.sandbox import Flight, Mode, Place, Restaurant, Sandbox, Stay, matching


@dataclass(frozen=True)
class Item:
    """One thing that a plan names."""

    day: int
    slot: str
    text: str
    rows: Sequence[Place | Flight] = ()
    """What it matches in the sandbox. The first row counts."""
    cost: float | None = None
    exists: bool | None = True
    """None for a flight that there is no table to look up in."""
    seen: bool = True
    """False for what the official checks skip: an attraction with no `;` after it, or a journey of no known kind."""

    @property
    def city(self) -> str:
        return name_and_city(self.text)[1]

    def fault(self, what: str) -> str:
        return f"Day {self.day}, {self.slot}: {self.text} {what}."


@dataclass(frozen=True)
class Booking:
    request: Request
    sandbox: Sandbox
    days: Sequence[Day]

    @cached_property
    def items(self) -> list[Item]:
        return [
            item
            for number, day in enumerate(self.days, 1)
            for slot in SLOTS
            if filled(day, slot)
            for item in self._read(number, day, slot)
        ]

    def of(self, *slots: str) -> list[Item]:
        return [item for item in self.items if item.slot in slots]

    def stays(self) -> list[tuple[Item, Stay]]:
        return [(item, item.rows[0]) for item in self.items if item.rows and isinstance(item.rows[0], Stay)]

    def meals(self) -> list[tuple[Item, Restaurant]]:
        return [(item, item.rows[0]) for item in self.items if item.rows and isinstance(item.rows[0], Restaurant)]

    @property
    def cost(self) -> float:
        return sum(item.cost or 0 for item in self.items)

    def _read(self, number: int, day: Day, slot: str) -> Iterator[Item]:
        text, people = day[slot], self.request.people_number
        name, city = name_and_city(text)
        if slot == "transportation":
            yield self._journey(number, text, ends(text) or ends(day.get("current_city", "")) or ("", ""))
        elif slot == "attraction":
            *closed, last = text.split(";")
            for piece, seen in [(piece, True) for piece in closed] + [(piece, False) for piece in pieces(last)]:
                name, city = name_and_city(piece)
                sights = matching(self.sandbox.town(city).attractions, name)
                yield Item(number, slot, piece, sights, exists=bool(sights), seen=seen)
        elif slot in MEALS:
            tables = matching(self.sandbox.town(city).restaurants, name)
            yield Item(number, slot, text, tables, tables[0].price * people if tables else None, bool(tables))
        else:
            beds = matching(self.sandbox.town(city).stays, name)
            yield Item(number, slot, text, beds, beds[0].nightly(people) if beds else None, bool(beds))

    def _journey(self, day: int, text: str, leg: tuple[str, str]) -> Item:
        slot, people = "transportation", self.request.people_number
        if "flight number" in text.lower():
            if self.sandbox.flights is None:
                return Item(day, slot, text, exists=None)
            number = text.partition("Flight Number: ")[2].split(",")[0]
            flights = [flight for flight in self.sandbox.flights_between(*leg) if flight.number == number]
            return Item(day, slot, text, flights, flights[0].price * people if flights else None, bool(flights))
        by_road: tuple[Mode, ...] = ("Self-driving", "Taxi")
        for mode in by_road:
            if mode.lower() in text.lower():
                road = self.sandbox.road(*leg)
                return Item(day, slot, text, cost=road.cost(mode, people) if road else None, exists=road is not None)
        return Item(day, slot, text, exists=False, seen=False)


@dataclass(frozen=True)
class Finding:
    """What one check found."""

    fine: str
    """What to say if it found no fault."""
    faults: Sequence[str] = ()
    overlooked: Sequence[str] = ()
    """Real faults that the official check lets through."""

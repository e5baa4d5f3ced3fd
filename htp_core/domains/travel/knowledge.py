"""The knowledge base as text. A baseline gets all of its parts at once, and a sub-task of HTP those that it needs.

Without aids the rows are the task's own, in their own order. With aids they are priced for the party, sorted by
price and cut short, and there are tables that look ahead.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import permutations

from htp_core.domains.travel.itinerary import MEALS
from htp_core.domains.travel.offers import Journey, journeys
from htp_core.domains.travel.request import Request, counted, dollars
from htp_core.domains.travel.sandbox import Problem, Restaurant, Stay, bookable
from htp_core.runs import render

ASPECTS = ("Transportation", "Accommodation", "Attraction", "Dining")

# How many rows the aids keep.
_FLIGHTS = 3
_SPARE_RESTAURANTS = 4
_PER_CUISINE = 2
_ATTRACTIONS = 6


@dataclass(frozen=True)
class Knowledge:
    problem: Problem
    aids: bool

    @property
    def request(self) -> Request:
        return self.problem.request

    @property
    def cities(self) -> list[str]:
        return self.problem.sandbox.destinations(self.request)

    @property
    def payers(self) -> int:
        """For how many people a price is shown."""
        return self.request.people_number if self.aids else 1

    def everything(self) -> str:
        flights = (self.flight_table(*leg, day) for leg in self._legs() for day in self._days_of(*leg))
        tables = (table(city) for city in self.cities for table in (self.stay_table, self.meal_table, self.sight_list))
        parts = [*map(self.rules, ("Plan", *ASPECTS)), *self.leg_lines(), *flights, *tables]
        return "\n".join(filter(None, dict.fromkeys([*parts, self.visit_table(), self.cuisine_table()])))

    def rules(self, aspect: str) -> str:
        return render(__package__, "ground_rules", aspect=aspect, aids=self.aids, request=self.request)

    def journeys(self, start: str, end: str, day: int) -> list[Journey]:
        found = journeys(self.problem, start, end, day)
        cheapest = sorted((each for each in found if each.flight), key=lambda each: each.cost)[:_FLIGHTS]
        return [*(each for each in found if not each.flight), *cheapest] if self.aids else found

    def price(self, journey: Journey) -> str:
        return dollars(journey.cost if self.aids else journey.fare)

    def leg_lines(self) -> list[str]:
        return list(filter(None, (self.leg_line(*leg) for leg in self._legs())))

    def leg_line(self, start: str, end: str) -> str:
        """The road between two cities, and the days that have flights."""
        road = self.problem.sandbox.road(start, end)
        ways = [f"{j.mode.lower()} {self.price(j)}" for j in self.journeys(start, end, 1) if not j.flight]
        said = [f"{' or '.join(ways)}, {road.duration}"] if road else []
        for day in self._days_of(start, end):
            if flights := [each for each in self.journeys(start, end, day) if each.flight]:
                said.append(f"flights on day {day}" + (f" from {self.price(flights[0])}" if self.aids else ""))
        return f"From {start} to {end}: {'; '.join(said)}." if said else ""

    def flight_table(self, start: str, end: str, day: int) -> str:
        found = self.journeys(start, end, day)
        rows = [[j.flight.number, self.price(j), f"{j.flight.leaves}-{j.flight.lands}"] for j in found if j.flight]
        when = f" on day {day}" if self.request.date else ""
        return _table(f"Flights from {start} to {end}{when}", ["number", "price", "times"], rows) if rows else ""

    def stays(self, city: str) -> list[Stay]:
        rows = bookable(self.problem.sandbox.town(city).stays)
        return sorted(rows, key=lambda stay: stay.nightly(self.payers)) if self.aids else rows

    def stay_table(self, city: str) -> str:
        columns = ["name", "a night", "sleeps", "minimum nights", "room type", "house rules"]
        matters = [True, True, False, True, bool(self.request.room_type), bool(self.request.house_rule)]

        def shown(cells: Sequence[str]) -> list[str]:
            return [cell for cell, show in zip(cells, matters, strict=True) if show or not self.aids]

        def row(stay: Stay) -> list[str]:
            figures = [dollars(stay.nightly(self.payers)), f"{stay.occupancy:g}", f"{stay.minimum_nights:g}"]
            return shown([stay.name, *figures, stay.room_type, stay.house_rules])

        return _table(f"Stays in {city}", shown(columns), map(row, self.stays(city)))

    def restaurants(self, city: str) -> list[Restaurant]:
        rows, request = bookable(self.problem.sandbox.town(city).restaurants), self.request
        if not self.aids:
            return rows
        rows.sort(key=lambda row: row.price)
        shown = set(rows[: len(MEALS) * (request.days - 1 - request.visiting_city_number) + _SPARE_RESTAURANTS])
        for cuisine in request.cuisine:
            shown.update([row for row in rows if row.serves([cuisine])][:_PER_CUISINE])
        return [row for row in rows if row in shown]

    def meal_table(self, city: str) -> str:
        asked = self.request.cuisine
        columns = ["name", "a meal", "requested cuisines" if self.aids else "cuisines"][
            : 2 if self.aids and not asked else 3
        ]
        rows = (
            [r.name, dollars(r.price * self.payers), (", ".join(r.serves(asked)) or "-") if self.aids else r.cuisines]
            for r in self.restaurants(city)
        )
        return _table(f"Restaurants in {city}", columns, (row[: len(columns)] for row in rows))

    def sights(self, city: str) -> list[str]:
        names = [place.name for place in bookable(self.problem.sandbox.town(city).attractions)]
        return names[: max(_ATTRACTIONS, self.request.days)] if self.aids else names

    def sight_list(self, city: str) -> str:
        return f"Attractions in {city}: {'; '.join(self.sights(city)) or 'none'}"

    def stay_cost(self, city: str, nights: int) -> float:
        """Of the cheapest stay that suits the party."""
        suitable = (stay for stay in self.stays(city) if stay.suits(self.request, nights))
        return min((stay.nightly(self.request.people_number) for stay in suitable), default=math.inf) * nights

    def visit_cost(self, city: str, nights: int) -> float:
        """That, and the cheapest meals for the days without travel."""
        prices, meals = sorted(row.price for row in self.restaurants(city)), len(MEALS) * (nights - 1)
        eating = sum(prices[:meals]) * self.request.people_number if len(prices) >= meals else math.inf
        return self.stay_cost(city, nights) + eating

    def visit_table(self) -> str:
        if not self.aids or len(self.cities) < 2:
            return ""
        lengths = range(1, self.request.days - self.request.visiting_city_number + 1)
        rows = ([city, *(_or_dash(self.visit_cost(city, nights)) for nights in lengths)] for city in self.cities)
        title = "The least that a suitable stay and meals of any cuisine can cost; - is impossible"
        return _table(title, ["city", *(counted(nights, "night") for nights in lengths)], rows)

    def cuisine_cost(self, city: str, cuisine: str) -> float:
        prices = (row.price for row in self.restaurants(city) if row.serves([cuisine]))
        return min(prices, default=math.inf) * self.request.people_number

    def cuisine_table(self) -> str:
        asked = self.request.cuisine
        if not self.aids or len(self.cities) < 2 or not asked:
            return ""
        rows = ([city, *(_or_dash(self.cuisine_cost(city, name)) for name in asked)] for city in self.cities)
        return _table("The cheapest meal of each requested cuisine", ["city", *asked], rows)

    def _legs(self) -> Iterable[tuple[str, str]]:
        return permutations([self.request.org, *self.cities], 2)

    def _days_of(self, start: str, end: str) -> Sequence[int]:
        home, days = self.request.org, self.request.days
        return [1] if start == home else [days] if end == home else range(2, days)


def _or_dash(cost: float) -> str:
    return dollars(cost) if cost < math.inf else "-"


def _table(title: str, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [" | ".join(row) for row in rows]
    return "\n".join([f"{title} ({' | '.join(columns)}):", *lines]) if lines else f"{title}: none."

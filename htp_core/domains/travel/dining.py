"""The sub-task of a city's meals, which shares the requested cuisines with the other cities."""

import math
from collections.abc import Sequence

from htp_core.domains.travel.itinerary import MEALS, NOTHING
from htp_core.domains.travel.progress import Cell, Cells
from htp_core.domains.travel.request import dollars
from htp_core.domains.travel.sandbox import Restaurant
from htp_core.domains.travel.subtasks import InCity


class Dining(InCity):
    def _needed(self) -> list[Cell]:
        return [(day, meal) for day in self.full_days for meal in MEALS]

    def _meals(self) -> list[Cell]:
        """Those that are needed, then dinner on arrival and breakfast before leaving."""
        return [*self._needed(), (self.nights.start, "dinner"), (self.nights.stop, "breakfast")]

    def _unserved(self) -> list[str]:
        served = {name for _, row in self.progress.booking().meals() for name in row.serves(self.request.cuisine)}
        return [name for name in self.request.cuisine if name not in served]

    def _price_later(self, cuisine: str) -> float:
        """What it may cost in a later city. A visit of one night has too few meals to count on."""
        route = self.progress.route
        later = [city for city, nights in zip(route.cities, route.nights, strict=True) if nights > 1]
        later = [city for city in later if route.cities.index(city) > self.index]
        if self.known.aids:
            return min((self.known.cuisine_cost(city, cuisine) for city in later), default=math.inf)
        # Other cities are out of sight, so what is among the dearest third here is left to them.
        prices = sorted(row.price * self.request.people_number for row in self._offers().values())
        return prices[len(prices) * 2 // 3] if later and prices else math.inf

    def _offers(self) -> dict[str, Restaurant]:
        rows, payers = self.known.restaurants(self.city), self.known.payers
        return {f"{row.name} ({dollars(row.price * payers)}; {row.cuisines})": row for row in rows}

    def own(self) -> list[Cell]:
        return [(day, meal) for day in self.days for meal in MEALS]

    def rows(self) -> list[str]:
        return [self.known.meal_table(self.city), self.known.cuisine_table()]

    def earlier(self) -> list[str]:
        return self.progress.journeys(self.days)

    def hint(self) -> str:
        meals = ", ".join(f"day {day} {meal}" for day, meal in self._meals())
        return f"Pick a restaurant for each meal in turn: {meals}. The last two are optional."

    def options(self, picks: Sequence[str]) -> list[str]:
        return [label for label in self._offers() if label not in picks] if len(picks) < len(self._meals()) else []

    def best(self) -> list[str]:
        """The cheapest meals that cover each cuisine which is no cheaper in a later city."""
        offers = self._offers()
        if "cost" not in self.weighs:
            return list(offers)[: len(self._needed())]
        due = [name for name in self._unserved() if self.known.cuisine_cost(self.city, name) <= self._price_later(name)]
        # A knapsack: the cheapest picks for each set of cuisines covered and each number of meals.
        cheapest: dict[tuple[frozenset[str], int], tuple[float, list[str]]] = {(frozenset(), 0): (0, [])}
        most = len(self._meals())
        for label, row in offers.items():
            for (covered, count), (cost, picks) in list(cheapest.items()):
                key = (covered.union(row.serves(due)), count + 1)
                if count < most and cost + row.price < cheapest.get(key, (math.inf,))[0]:
                    cheapest[key] = (cost + row.price, [*picks, label])
        needed = len(self._needed())
        return cheapest[max(cheapest, key=lambda key: (min(key[1], needed), len(key[0]), -cheapest[key][0]))][1]

    def cells(self, picks: Sequence[str]) -> Cells:
        offers, meals = self._offers(), self._meals()
        chosen = {meal: offers[pick].text for meal, pick in zip(meals, picks, strict=False)}
        return {cell: chosen[cell] for cell in self.own() if cell in chosen} or {meals[0]: NOTHING}

    def steps(self, picks: Sequence[str]) -> dict[tuple[str, ...], str]:
        offers, unserved = self._offers(), self._unserved()
        here = [name for name in unserved if any(offers[pick].serves([name]) for pick in picks)]
        missing = [name for name in unserved if name not in here]
        cuisine = f"Served here: {', '.join(here) or 'none'}. Still to come: {', '.join(missing) or 'none'}."
        return {("cuisine",): cuisine if unserved else "None is wanted here.", ("cost",): self.spending(picks)}

    def tallies(self, picks: Sequence[str]) -> list[str]:
        offers, unserved = self._offers(), self._unserved()
        had = [c for c in self.request.cuisine if c not in unserved or any(offers[pick].serves([c]) for pick in picks)]
        return [f"Cuisines so far: {', '.join(had) or 'none'}"] * bool(self.request.cuisine) + super().tallies(picks)

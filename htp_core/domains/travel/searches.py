"""The search tools of two-stage mode. They serve the rows that other methods are given at once, and no others."""

from collections.abc import Collection, Iterable, Sequence
from datetime import date
from itertools import permutations

from htp_core.domains.travel.itinerary import without_state
from htp_core.domains.travel.knowledge import ASPECTS, Knowledge
from htp_core.domains.travel.offers import BY_ROAD
from htp_core.files import folded
from htp_core.methods.react.tools import ActionError, SearchTools, Table
from htp_core.phrases import shortened
from htp_core.runs import render

_ANY_DATE = "2022-03-16"


class TravelSearches(SearchTools):
    parameters = {
        "CitySearch": ("state",),
        "FlightSearch": ("origin", "destination", "date"),
        "RoadSearch": ("origin", "destination", "mode"),
        "AccommodationSearch": ("city",),
        "RestaurantSearch": ("city",),
        "AttractionSearch": ("city",),
    }

    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge, self._request, self._sandbox = knowledge, knowledge.request, knowledge.problem.sandbox

    def manual(self) -> str:
        return render(__package__, "react/searches")

    def ground_rules(self) -> str:
        return "\n".join(map(self._knowledge.rules, ("Plan", *ASPECTS)))

    def search(self, name: str, arguments: Sequence[str]) -> Table:
        knowledge = self._knowledge
        match name, arguments:
            case "CitySearch", [state]:
                return self._cities(_one_of(filter(None, self._sandbox.states.values()), state, "state"))
            case "FlightSearch", [start, end, day]:
                return self._flights(self._city(start), self._city(end), self._date(day))
            case "RoadSearch", [start, end, mode]:
                return self._road(self._city(start), self._city(end), mode)
        city = self._city(arguments[0])
        kind, text, rows = {
            "AccommodationSearch": ("Stays", knowledge.stay_table(city), len(knowledge.stays(city))),
            "RestaurantSearch": ("Restaurants", knowledge.meal_table(city), len(knowledge.restaurants(city))),
            "AttractionSearch": ("Attractions", knowledge.sight_list(city), len(knowledge.sights(city))),
        }[name]
        return _table(f"{kind} in {city}", text, rows if city in knowledge.cities else 0)

    def titles(self) -> list[str]:
        every = ((name, each) for name in self.parameters for each in self._arguments(name, self._knowledge.cities))
        return list(dict.fromkeys(table.title for search in every if (table := self.search(*search)).rows))

    def suggestions(self, name: str, fetched: Collection[str]) -> list[Sequence[str]]:
        told = not self._request.tours_a_state or self._cities(self._request.dest).title in fetched
        return self._arguments(name, self._knowledge.cities if told else [])

    def _arguments(self, name: str, cities: Sequence[str]) -> list[Sequence[str]]:
        legs = permutations([self._request.org, *cities], 2)
        match name:
            case "CitySearch":
                return [[self._request.dest]] if self._request.tours_a_state else []
            case "FlightSearch":
                return [[*leg, day] for leg in legs for day in self._dates(*leg)]
            case "RoadSearch":
                return [[*leg, mode.lower()] for leg in legs for mode in BY_ROAD]
        return [[city] for city in cities]

    def _dates(self, start: str, end: str) -> Sequence[str]:
        """On which a trip can fly this leg. In a task that has no dates, a leg has the same flights on every day."""
        home, dates = self._request.org, self._request.date[: self._request.days]
        return (dates[:1] if start == home else dates[-1:] if end == home else dates[1:-1]) if dates else [_ANY_DATE]

    def _city(self, written: str) -> str:
        cities = [self._request.org, *self._knowledge.cities]
        return written if written in cities else _one_of(cities, without_state(written), "city")

    def _date(self, written: str) -> str:
        try:
            return written if written in self._request.date else date.fromisoformat(written).isoformat()
        except ValueError:
            raise ActionError(f"'{shortened(written, 40)}' is not a date. Write it as YYYY-MM-DD.") from None

    def _cities(self, state: str) -> Table:
        """The aids' tables that compare the cities come with their list."""
        knowledge, title = self._knowledge, f"Cities in {state}"
        cities = [city for city in knowledge.cities if self._sandbox.states.get(city) == state]
        parts = [f"{title}: {'; '.join(cities)}", knowledge.visit_table(), knowledge.cuisine_table()]
        return _table(title, "\n".join(filter(None, parts)), len(cities))

    def _flights(self, start: str, end: str, when: str) -> Table:
        dates = self._request.date
        title = f"Flights from {start} to {end}" + (f" on {when}" if dates else "")
        if dates and when not in self._dates(start, end):
            return _table(title, "", 0)
        day = dates.index(when) + 1 if dates else 1
        rows = sum(bool(journey.flight) for journey in self._knowledge.journeys(start, end, day))
        return _table(title, self._knowledge.flight_table(start, end, day), rows)

    def _road(self, start: str, end: str, written: str) -> Table:
        mode = next((mode for mode in BY_ROAD if mode.lower() == written.lower().replace(" ", "-")), None)
        if mode is None:
            raise ActionError(f"The mode must be self-driving or taxi, not '{shortened(written, 40)}'.")
        title, road = f"{mode} from {start} to {end}", self._sandbox.road(start, end)
        if road is None:
            return _table(title, "", 0)
        journey = next(each for each in self._knowledge.journeys(start, end, 1) if each.mode == mode)
        return _table(title, f"{title}: {self._knowledge.price(journey)}, {road.duration}.", 1)


def _table(title: str, text: str, rows: int) -> Table:
    return Table(title, text if rows else f"{title}: none.", rows)


def _one_of(names: Iterable[str], written: str, kind: str) -> str:
    for name in names:
        if folded(name) == folded(written.strip()):
            return name
    raise ActionError(f"The data has no {kind} called '{shortened(written, 40)}'.")

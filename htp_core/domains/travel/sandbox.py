"""The places and journeys that exist, and what they cost a party."""

import math
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, TypeVar

from pydantic import Field

from htp_core.domains.travel.request import Request
from htp_core.runs import Task
from htp_core.runs.events.base import Frozen

Mode = Literal["Self-driving", "Taxi", "Flight"]
MODES: tuple[Mode, ...] = ("Self-driving", "Taxi", "Flight")
ROOM_TYPES = {"entire room": "Entire home/apt", "private room": "Private room", "shared room": "Shared room"}


class Place(Frozen):
    name: str
    city: str

    @property
    def text(self) -> str:
        """As a plan names it."""
        return f"{self.name}, {self.city}"


class Restaurant(Place):
    price: float
    cuisines: str

    def serves(self, wanted: Collection[str]) -> list[str]:
        return [cuisine for cuisine in wanted if cuisine in self.cuisines]


class Stay(Place):
    price: float
    room_type: str
    house_rules: str
    minimum_nights: float
    occupancy: float = Field(gt=0)

    def nightly(self, people: int) -> float:
        return self.price * math.ceil(people / self.occupancy)

    def allows(self, house_rule: str | None) -> bool:
        return house_rule is None or f"No {house_rule}" not in self.house_rules

    def is_a(self, room_type: str | None) -> bool:
        if room_type == "not shared room":
            return self.room_type != "Shared room"
        return room_type is None or self.room_type == ROOM_TYPES[room_type]

    def suits(self, request: Request, nights: int) -> bool:
        return self.minimum_nights <= nights and self.allows(request.house_rule) and self.is_a(request.room_type)


class Flight(Frozen):
    number: str
    start: str
    end: str
    date: str
    price: float
    leaves: str
    lands: str


class Road(Frozen):
    start: str
    end: str
    duration: str
    km: float

    def cost(self, mode: Mode, people: int) -> int:
        if mode == "Taxi":
            return int(self.km) * math.ceil(people / 4)
        return int(self.km * 0.05) * math.ceil(people / 5)


P = TypeVar("P", bound=Place)


@dataclass(frozen=True)
class Town:
    """One city's rows."""

    restaurants: list[Restaurant] = field(default_factory=list)
    stays: list[Stay] = field(default_factory=list)
    attractions: list[Place] = field(default_factory=list)


class Sandbox(Frozen):
    states: dict[str, str]
    """Each known city, with its state."""
    restaurants: tuple[Restaurant, ...] = ()
    stays: tuple[Stay, ...] = ()
    attractions: tuple[Place, ...] = ()
    roads: tuple[Road, ...] = ()
    """Only those that take less than a day."""
    flights: tuple[Flight, ...] | None = ()
    """None where nothing is known of flights, so that they can be neither confirmed nor ruled out."""

    def town(self, city: str) -> Town:
        return self._towns.get(city) or Town()

    def road(self, start: str, end: str) -> Road | None:
        return self._roads.get((start, end))

    def flights_between(self, start: str, end: str) -> list[Flight]:
        return self._flights.get((start, end), [])

    def around(self, origin: str, cities: Collection[str]) -> "Sandbox":
        """The rows for a trip to these cities. A party eats and goes out in its own city too, but never stays."""
        every = list(dict.fromkeys([origin, *cities]))
        return Sandbox(
            states={city: self.states[city] for city in every if city in self.states},
            restaurants=tuple(row for city in every for row in self.town(city).restaurants),
            stays=tuple(row for city in cities for row in self.town(city).stays),
            attractions=tuple(row for city in every for row in self.town(city).attractions),
            roads=tuple(road for start in every for end in every if (road := self.road(start, end))),
        )

    def with_flights(self, flights: tuple[Flight, ...] | None) -> "Sandbox":
        """Unlike `model_copy`, this leaves the indexes behind."""
        return Sandbox(**{name: getattr(self, name) for name in Sandbox.model_fields} | {"flights": flights})

    def destinations(self, request: Request) -> list[str]:
        """The cities that the trip may visit."""
        if not request.tours_a_state:
            return [request.dest]
        return [city for city, state in self.states.items() if state == request.dest and city != request.org]

    @cached_property
    def _towns(self) -> dict[str, Town]:
        towns = defaultdict[str, Town](Town)
        for restaurant in self.restaurants:
            towns[restaurant.city].restaurants.append(restaurant)
        for stay in self.stays:
            towns[stay.city].stays.append(stay)
        for attraction in self.attractions:
            towns[attraction.city].attractions.append(attraction)
        return towns

    @cached_property
    def _roads(self) -> dict[tuple[str, str], Road]:
        return {(road.start, road.end): road for road in reversed(self.roads)}

    @cached_property
    def _flights(self) -> dict[tuple[str, str], list[Flight]]:
        between: dict[tuple[str, str], list[Flight]] = {}
        for flight in self.flights or ():
            between.setdefault((flight.start, flight.end), []).append(flight)
        return between


class Problem(Frozen):
    """The `data` of a travel task."""

    request: Request
    sandbox: Sandbox

    @classmethod
    def of(cls, task: Task) -> "Problem":
        return cls.model_validate(task.data)

    def as_task(self, id: str, query: str, source: str) -> Task:
        data, difficulty = self.model_dump(mode="json"), f"{self.request.days} days"
        return Task(domain="travel", id=id, query=query, data=data, difficulty=difficulty, source=source)


def matching(rows: Sequence[P], name: str) -> list[P]:
    """The benchmark's look-up: a name matches every row of the city that contains it, and the first one counts."""
    return [row for row in rows if name in row.name]


def bookable(rows: Sequence[P]) -> list[P]:
    """A city's rows, without those that a plan cannot name: on one line, and so that the look-up finds them."""
    return [
        row for row in rows if row.name.isprintable() and ";" not in row.name and matching(rows, row.name)[0] is row
    ]

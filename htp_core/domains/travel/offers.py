"""The journeys that exist between two cities."""

from dataclasses import dataclass

from htp_core.domains.travel.request import Request
from htp_core.domains.travel.sandbox import Flight, Mode, Problem

BY_ROAD: tuple[Mode, ...] = ("Self-driving", "Taxi")


@dataclass(frozen=True)
class Journey:
    mode: Mode
    text: str
    """As a plan words it."""
    cost: float
    """For the whole party."""
    fare: float
    """For one seat, or one car."""
    flight: Flight | None = None


def journeys(problem: Problem, start: str, end: str, day: int) -> list[Journey]:
    """By road, then the day's flights."""
    people, date, leg = problem.request.people_number, problem.request.date_of(day), f"from {start} to {end}"
    road = problem.sandbox.road(start, end)
    found = [
        Journey(mode, f"{mode}, {leg}, duration: {road.duration}", road.cost(mode, people), road.cost(mode, 1))
        for mode in BY_ROAD
        if road
    ]
    for flight in problem.sandbox.flights_between(start, end):
        text = f"Flight Number: {flight.number}, {leg}, Departure Time: {flight.leaves}, Arrival Time: {flight.lands}"
        if date in (None, flight.date):
            found.append(Journey("Flight", text, flight.price * people, flight.price, flight))
    return found


def wanted(request: Request, mode: Mode) -> bool:
    return request.transportation != f"no {mode.lower()}"

"""The sub-tasks of self-guided planning: a leg, and a city's stay, attractions and dining.

Each is a series of picks. A student clicks them, rules make them, and a model writes the cells that they fill.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from htp_core.domains.travel.itinerary import NOTHING, mode_of
from htp_core.domains.travel.knowledge import Knowledge
from htp_core.domains.travel.offers import Journey, wanted
from htp_core.domains.travel.progress import Cell, Cells, Progress
from htp_core.domains.travel.request import Request, counted, dollars
from htp_core.domains.travel.sandbox import MODES, Mode, Stay


@dataclass(frozen=True)
class Subtask(ABC):
    progress: Progress
    index: int
    """Which leg or which city of the route, from 0."""
    weighs: frozenset[str]
    """The leaves that the outline has for it. Rules weigh a constraint or a price only if it is among them."""

    @property
    def request(self) -> Request:
        return self.progress.problem.request

    @property
    def known(self) -> Knowledge:
        return self.progress.knowledge

    @property
    @abstractmethod
    def days(self) -> range: ...

    @abstractmethod
    def own(self) -> list[Cell]:
        """The cells that it may fill."""

    @abstractmethod
    def rows(self) -> list[str]:
        """Its parts of the knowledge base."""

    def earlier(self) -> list[str]:
        """The earlier choices that bear on it."""
        return []

    @abstractmethod
    def hint(self) -> str: ...

    @abstractmethod
    def options(self, picks: Sequence[str]) -> list[str]: ...

    @abstractmethod
    def best(self) -> list[str]:
        """The rule-based picks."""

    @abstractmethod
    def cells(self, picks: Sequence[str]) -> Cells: ...

    @abstractmethod
    def steps(self, picks: Sequence[str]) -> dict[tuple[str, ...], str]:
        """A line for the parts under the sub-task's node, by the labels that lead down to each."""

    def tallies(self, picks: Sequence[str]) -> list[str]:
        """The lines with which a result ends."""
        return [f"Spent so far: {dollars(self.progress.plus(self.cells(picks)).booking().cost)}"]

    def spending(self, picks: Sequence[str]) -> str:
        left = self.progress.plus(self.cells(picks)).left
        return f"{dollars(self.progress.left - left)}, which leaves {dollars(left)}."


class Leg(Subtask):
    def _ends(self) -> tuple[str, str, int]:
        return self.progress.route.legs[self.index]

    def _offers(self) -> dict[str, Journey]:
        return {f"{j.text} ({self.known.price(j)})": j for j in self.known.journeys(*self._ends())}

    def _earlier(self) -> list[Mode]:
        modes = (mode_of(item.text) for item in self.progress.booking().of("transportation"))
        return [mode for mode in dict.fromkeys(modes) if mode]

    def _fits(self, mode: Mode) -> bool:
        earlier = self._earlier()
        drives = "Self-driving" in earlier if earlier else self.progress.route.drives
        return drives in (None, mode == "Self-driving")

    @property
    def days(self) -> range:
        return range(self._ends()[2], self._ends()[2] + 1)

    def own(self) -> list[Cell]:
        return [(self._ends()[2], "transportation")]

    def rows(self) -> list[str]:
        start, end, day = self._ends()
        return [self.known.leg_line(start, end), self.known.flight_table(start, end, day)]

    def earlier(self) -> list[str]:
        return self.progress.journeys(range(1, self.days.start))

    def hint(self) -> str:
        return "Pick one journey."

    def options(self, picks: Sequence[str]) -> list[str]:
        return [] if picks else list(self._offers())

    def best(self) -> list[str]:
        offers = self._offers()

        def faults(label: str) -> list[float]:
            j = offers[label]
            found = {
                "preference": not wanted(self.request, j.mode),
                "non-conflicting": not self._fits(j.mode),
                "cost": j.cost,
            }
            return [fault for leaf, fault in found.items() if leaf in self.weighs]

        return sorted(offers, key=faults)[:1]

    def cells(self, picks: Sequence[str]) -> Cells:
        return dict.fromkeys(self.own(), self._offers()[picks[0]].text if picks else NOTHING)

    def steps(self, picks: Sequence[str]) -> dict[tuple[str, ...], str]:
        offers, steps = self._offers(), dict[tuple[str, ...], str]()
        for mode in MODES:
            costs = [journey.cost for journey in offers.values() if journey.mode == mode]
            steps[mode, "availability"] = "Available." if costs else "Not available."
            if not costs:
                continue
            if not wanted(self.request, mode):
                steps[mode, "preference"] = f"The request is {self.request.transportation}."
            taken = bool(picks) and offers[picks[0]].mode == mode
            steps[mode, "cost"] = f"Taken: {self.spending(picks)}" if taken else f"{dollars(min(costs))}."
            if not self._fits(mode):
                steps[mode, "non-conflicting"] = "It does not go with the other legs."
        return steps


class InCity(Subtask):
    @property
    def city(self) -> str:
        return self.progress.route.cities[self.index]

    @property
    def nights(self) -> range:
        """From the day of arrival up to the day of departure."""
        legs = self.progress.route.legs
        return range(legs[self.index][2], legs[self.index + 1][2])

    @property
    def days(self) -> range:
        return range(self.nights.start, self.nights.stop + 1)

    @property
    def full_days(self) -> range:
        return self.nights[1:]


class Lodging(InCity):
    def _offers(self) -> dict[str, Stay]:
        def label(stay: Stay) -> str:
            sleeps = "" if self.known.aids else f" for {stay.occupancy:g}"
            price = f"{dollars(stay.nightly(self.known.payers))} a night{sleeps}"
            return (
                f"{stay.name} ({price}; minimum nights: {stay.minimum_nights:g}; {stay.room_type}; {stay.house_rules})"
            )

        return {label(stay): stay for stay in self.known.stays(self.city)}

    def own(self) -> list[Cell]:
        return [(day, "accommodation") for day in self.nights]

    def rows(self) -> list[str]:
        return [self.known.stay_table(self.city)]

    def hint(self) -> str:
        return f"Pick one stay for {counted(len(self.nights), 'night')} in {self.city}."

    def options(self, picks: Sequence[str]) -> list[str]:
        return [] if picks else list(self._offers())

    def best(self) -> list[str]:
        offers, request = self._offers(), self.request

        def faults(label: str) -> list[float]:
            stay = offers[label]
            found = {
                "minimum stay": stay.minimum_nights > len(self.nights),
                "house rule": not stay.allows(request.house_rule),
                "room type": not stay.is_a(request.room_type),
                "cost": stay.nightly(request.people_number),
            }
            return [fault for leaf, fault in found.items() if leaf in self.weighs]

        return sorted(offers, key=faults)[:1]

    def cells(self, picks: Sequence[str]) -> Cells:
        return dict.fromkeys(self.own(), self._offers()[picks[0]].text if picks else NOTHING)

    def steps(self, picks: Sequence[str]) -> dict[tuple[str, ...], str]:
        rule, room, stays = self.request.house_rule, self.request.room_type, self._offers().values()
        short = [stay for stay in stays if stay.minimum_nights <= len(self.nights)]
        allowed = [stay for stay in short if stay.allows(rule)]
        typed = [stay for stay in allowed if stay.is_a(room)]
        return {
            ("minimum stay",): f"{len(short)} of {len(stays)} can be had for {counted(len(self.nights), 'night')}.",
            ("house rule",): f"Allowing {rule} leaves {len(allowed)}." if rule else "None is asked for.",
            ("room type",): f"Asking for '{room}' leaves {len(typed)}." if room else "None is asked for.",
            ("cost",): f"{self._offers()[picks[0]].name}: {self.spending(picks)}" if picks else "No stay is listed.",
        }


class Sightseeing(InCity):
    def _names(self) -> list[str]:
        return self.known.sights(self.city)

    def _days(self) -> range:
        """A visit of one night has no day without travel."""
        return self.full_days or self.nights

    def own(self) -> list[Cell]:
        return [(day, "attraction") for day in self.days]

    def rows(self) -> list[str]:
        return [self.known.sight_list(self.city)]

    def hint(self) -> str:
        return f"Pick an attraction for {', then '.join(f'day {day}' for day in self._days())}."

    def options(self, picks: Sequence[str]) -> list[str]:
        return [name for name in self._names() if name not in picks] if len(picks) < len(self._days()) else []

    def best(self) -> list[str]:
        return self._names()[: len(self._days())]

    def cells(self, picks: Sequence[str]) -> Cells:
        chosen = {(day, "attraction"): f"{name}, {self.city}" for day, name in zip(self._days(), picks, strict=False)}
        return chosen or {(self._days()[0], "attraction"): NOTHING}

    def steps(self, picks: Sequence[str]) -> dict[tuple[str, ...], str]:
        return {(): f"One a day in {self.city}: {'; '.join(picks) or 'none is listed'}."}

    def tallies(self, picks: Sequence[str]) -> list[str]:
        return []

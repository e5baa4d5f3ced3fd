"""The sub-tasks of self-guided planning: a leg, and a city's stay, attractions and dining.

Each is a series of picks. A student clicks them, rules make them, and a model writes the cells that they fill.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from htp_core.domains.travel.itinerary import NOTHING, mode_of
from htp_core.domains.travel.offers import Journey, journeys, stay_table, table, wanted
from htp_core.domains.travel.progress import Cell, Cells, Progress
from htp_core.domains.travel.request import Request, counted, dollars
from htp_core.domains.travel.sandbox import MODES, Mode, Stay, Town, bookable
from htp_core.runs import render

_ATTRACTIONS_SHOWN = 6


@dataclass(frozen=True)
class Subtask(ABC):
    progress: Progress
    index: int
    """Which leg or which city of the route, from 0."""

    @property
    def request(self) -> Request:
        return self.progress.problem.request

    @abstractmethod
    def own(self) -> list[Cell]:
        """The cells that it may fill."""

    @abstractmethod
    def knowledge(self) -> str: ...

    @abstractmethod
    def instruction(self) -> str: ...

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

    def spending(self, picks: Sequence[str]) -> str:
        left = self.progress.plus(self.cells(picks)).left
        return f"{dollars(self.progress.left - left)}, which leaves {dollars(left)}."


class Leg(Subtask):
    def _ends(self) -> tuple[str, str, int]:
        return self.progress.route.legs[self.index]

    def _offers(self) -> dict[str, Journey]:
        return {f"{j.text} ({dollars(j.cost)})": j for j in journeys(self.progress.problem, *self._ends())}

    def _earlier(self) -> list[Mode]:
        modes = (mode_of(item.text) for item in self.progress.booking().of("transportation"))
        return [mode for mode in dict.fromkeys(modes) if mode]

    def _fits(self, mode: Mode) -> bool:
        earlier = self._earlier()
        return (mode == "Self-driving") == ("Self-driving" in earlier if earlier else self.progress.route.drives)

    def own(self) -> list[Cell]:
        return [(self._ends()[2], "transportation")]

    def knowledge(self) -> str:
        start, end, day = self._ends()
        rows = ([journey.text, dollars(journey.cost)] for journey in self._offers().values())
        earlier = f" Other legs took: {', '.join(self._earlier())}." if self._earlier() else ""
        offers = table(f"Journeys from {start} to {end} on day {day}", ["journey", "for the party"], rows)
        return f"{offers}\nThe trip is to go by {self.progress.route.way}.{earlier}"

    def instruction(self) -> str:
        return render(__package__, "htp/leg", day=self._ends()[2])

    def hint(self) -> str:
        return "Pick one journey."

    def options(self, picks: Sequence[str]) -> list[str]:
        return [] if picks else list(self._offers())

    def best(self) -> list[str]:
        offers = self._offers()
        faults = {
            label: (not wanted(self.request, j.mode), not self._fits(j.mode), j.cost) for label, j in offers.items()
        }
        return sorted(offers, key=faults.__getitem__)[:1]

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
    def town(self) -> Town:
        return self.progress.problem.sandbox.town(self.city)

    @property
    def nights(self) -> range:
        """From the day of arrival up to the day of departure."""
        legs = self.progress.route.legs
        return range(legs[self.index][2], legs[self.index + 1][2])

    @property
    def full_days(self) -> range:
        return self.nights[1:]


class Lodging(InCity):
    def _offers(self) -> dict[str, Stay]:
        people = self.request.people_number
        return {
            f"{s.name} ({dollars(s.nightly(people))} a night; minimum nights: {s.minimum_nights:g}; "
            f"{s.room_type}; {s.house_rules})": s
            for s in sorted(bookable(self.town.stays), key=lambda stay: stay.nightly(people))
        }

    def own(self) -> list[Cell]:
        return [(day, "accommodation") for day in self.nights]

    def knowledge(self) -> str:
        return stay_table(self.request, self.city, list(self._offers().values()))

    def instruction(self) -> str:
        first, last = self.nights[0], self.nights[-1]
        days = f"Days {first}-{last}" if last > first else f"Day {first}"
        return render(__package__, "htp/lodging", nights=counted(len(self.nights), "night"), city=self.city, days=days)

    def hint(self) -> str:
        return f"Pick one stay for {counted(len(self.nights), 'night')} in {self.city}."

    def options(self, picks: Sequence[str]) -> list[str]:
        return [] if picks else list(self._offers())

    def best(self) -> list[str]:
        offers = self._offers()
        return sorted(offers, key=lambda label: not offers[label].suits(self.request, len(self.nights)))[:1]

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
        return [place.name for place in bookable(self.town.attractions)][: max(_ATTRACTIONS_SHOWN, len(self.nights))]

    def _days(self) -> range:
        """A visit of one night has no day without travel."""
        return self.full_days or self.nights

    def own(self) -> list[Cell]:
        return [(day, "attraction") for day in range(self.nights.start, self.nights.stop + 1)]

    def knowledge(self) -> str:
        return f"Attractions in {self.city}, all free: {'; '.join(self._names()) or 'none'}"

    def instruction(self) -> str:
        return render(__package__, "htp/sightseeing", days=self._days(), city=self.city)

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

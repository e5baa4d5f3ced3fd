"""A partly filled calendar, and where one more city could go. It never tries two placements at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from htp_core.domains.trip.problem import Stay, Trip
from htp_core.runs.pacing import checkpoint


@dataclass(frozen=True)
class Gap:
    """Free days, from the flight day of the stay before to that of the stay after. None is an end of the trip."""

    first: int
    last: int
    before: str | None
    after: str | None


@dataclass(frozen=True)
class Calendar:
    trip: Trip
    stays: tuple[Stay, ...]
    """In order of their dates."""

    def adding(self, stay: Stay) -> "Calendar":
        return Calendar(self.trip, tuple(sorted((*self.stays, stay))))

    @cached_property
    def waiting(self) -> list[str]:
        placed = {stay.city for stay in self.stays}
        return [city for city in self.trip.lengths if city not in placed]

    @cached_property
    def options(self) -> dict[str, list[Stay]]:
        """For each waiting city, the stays that break nothing and leave gaps that other stays add up to."""
        return {city: [stay for stay, lack in self._fitting(city) if not lack] for city in self.waiting}

    def why_not(self, city: str) -> str:
        """Why a city has no option."""
        if city not in self.waiting:
            return f"{city} already has its dates."
        if lack := next((lack for _, lack in self._fitting(city)), None):
            return f"{city} fits the free days, but {lack}."
        return f"No run of free days suits the {self.trip.lengths[city]} days in {city}."

    def loose_end(self) -> str | None:
        """An edge of the free days that no waiting city can take."""
        stays = [stay for options in self.options.values() for stay in options]
        for gap in (gap for gap in self._between if gap.first < gap.last):
            if all(stay.first != gap.first for stay in stays):
                place = f"follow {gap.before} on day {gap.first}" if gap.before else "start the trip"
                return f"No city that is left can {place}."
            if all(stay.last != gap.last for stay in stays):
                place = f"lead to {gap.after} on day {gap.last}" if gap.after else "end the trip"
                return f"No city that is left can {place}."
        return None

    def clash(self) -> str | None:
        """The first thing that is already wrong with the stays that are placed."""
        return next((text for _, text in self.clashes()), None)

    def clashes(self) -> Iterator[tuple[str, str]]:
        """Each city whose dates break a constraint, and how. Of two neighbours, it is the later."""
        trip = self.trip
        for stay in self.stays:
            needs = f"{stay.city} needs {trip.lengths[stay.city]} days"
            if not 1 <= stay.first <= stay.last <= trip.days:
                yield stay.city, f"{needs} between day 1 and day {trip.days}."
            elif stay.length != trip.lengths[stay.city]:
                yield stay.city, f"{needs}, and has {stay.length}."
            if not trip.keeps_appointment(stay):
                yield stay.city, f"The dates for {stay.city} miss its appointment."
        for gap in self._between:
            if gap.before and gap.after and gap.last < gap.first:
                yield gap.after, f"{gap.before} and {gap.after} overlap."
            if gap.before and gap.after and gap.last == gap.first and (gap.before, gap.after) not in trip.flights:
                yield gap.after, f"There is no direct flight from {gap.before} to {gap.after}."

    @cached_property
    def _between(self) -> list[Gap]:
        ends: list[tuple[int, str | None]] = [(1, None), *((stay.last, stay.city) for stay in self.stays)]
        starts: list[tuple[int, str | None]] = [*((s.first, s.city) for s in self.stays), (self.trip.days, None)]
        return [Gap(first, last, before, after) for (first, before), (last, after) in zip(ends, starts, strict=True)]

    def _fitting(self, city: str) -> Iterator[tuple[Stay, str | None]]:
        """Each stay for which the days add up, with what is wrong with its flights."""
        return ((stay, self._lacking(before, city, after)) for stay, before, after in self.placings(city))

    def placings(self, city: str) -> Iterator[tuple[Stay, list[str], list[str]]]:
        """Each stay for which the days add up, with the cities that could come before it and after it."""
        checkpoint()
        trip, nights = self.trip, self.trip.lengths[city] - 1
        others = [other for other in self.waiting if other != city]
        sums = 1  # bit n is set if some of the other waiting cities add up to n nights
        for other in others:
            sums |= sums << (trip.lengths[other] - 1)
        for gap in self._between:
            spare = gap.last - gap.first - nights
            for lead in range(spare + 1):
                if sums >> lead & 1 and sums >> (spare - lead) & 1:
                    stay = trip.stay(city, gap.first + lead)
                    if trip.keeps_appointment(stay):
                        before = others if lead else [gap.before] if gap.before else []
                        after = others if lead < spare else [gap.after] if gap.after else []
                        yield stay, before, after

    def _lacking(self, before: Sequence[str], city: str, after: Sequence[str]) -> str | None:
        """A stay needs a flight in from one of the cities that could come before it, and one out to another."""
        ins = {other for other in before if (other, city) in self.trip.flights}
        outs = {other for other in after if (city, other) in self.trip.flights}
        if before and not ins:
            return f"there is no direct flight to it from {_any_of(before)}"
        if after and not outs:
            return f"there is no direct flight from it to {_any_of(after)}"
        if ins == outs and len(ins) == 1:
            return f"it could be reached and left only through {ins.pop()}"
        return None


def _any_of(cities: Sequence[str]) -> str:
    return cities[0] if len(cities) == 1 else "any city that is left"

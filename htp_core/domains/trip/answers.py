"""Rule-based answers: the most constrained city first, and a look at each waiting city on its own."""

from collections.abc import Sequence

from cachetools import LRUCache

from htp_core.domains.trip.calendar import Calendar
from htp_core.domains.trip.outline import Reader, city_nodes, dates_label, is_group
from htp_core.domains.trip.plans import stated_stays, write_plan
from htp_core.domains.trip.problem import Stay
from htp_core.methods.htp import Blame, Hyperchain, Judgement, Proposal, RuleBased, Solution, Work

_CALENDARS_KEPT = 64
"""One can take 300 kB, and a wide search makes thousands."""


class TripAnswers(RuleBased):
    outline_holds_plan = True

    def __init__(self, reader: Reader) -> None:
        self._reader, self._trip = reader, reader.trip
        self._calendars: LRUCache[Hyperchain, Calendar] = LRUCache(_CALENDARS_KEPT)

    def select(self, chain: Hyperchain) -> tuple[int, str]:
        if groups := [leaf for leaf in chain.open if is_group(chain, leaf)]:
            return groups[0], "All the cities are listed before any gets its dates."
        options = self._calendar(chain).options
        cities = {leaf: self._city(chain, leaf) for leaf in chain.open}
        leaf = min(
            cities, key=lambda leaf: (cities[leaf] not in self._trip.windows, len(options.get(cities[leaf], ())))
        )
        city, count = cities[leaf], len(options.get(cities[leaf], ()))
        if city in self._trip.windows:
            return leaf, f"{city} has an appointment, which pins its dates down."
        places = {0: "no place", 1: "only one place"}.get(count, f"the fewest places ({count})")
        return leaf, f"{city} has {places} left in the calendar."

    def propose(self, chain: Hyperchain, leaf: int) -> Sequence[Proposal]:
        if is_group(chain, leaf):
            return [Proposal(tuple(self._reader.group(chain, leaf)))]
        calendar = self._calendar(chain)
        joins = {stay: _joins(calendar, stay) for stay in calendar.options.get(self._city(chain, leaf), ())}
        # Each end that is joined is one flight fewer still to find, and doubles the confidence.
        total = sum(2 ** len(ends) for ends in joins.values())
        return [
            Proposal((dates_label(stay),), 2 ** len(ends) / total, self._why(stay, ends))
            for stay, ends in sorted(joins.items(), key=lambda joined: -len(joined[1]))
        ]

    def why_stuck(self, chain: Hyperchain, leaf: int) -> str:
        return self._calendar(chain).why_not(self._city(chain, leaf))

    def judge(self, chain: Hyperchain) -> Judgement:
        calendar = self._calendar(chain)
        if clash := calendar.clash():
            return Judgement(0, clash)
        if unlisted := self._unlisted(chain):
            return Judgement(0, f"{unlisted[0]} is missing from the outline.")
        if not calendar.waiting:
            return Judgement(1, "Every city has its dates, and direct flights join them.")
        counts = {city: len(stays) for city, stays in calendar.options.items()}
        tightest = min(counts, key=counts.__getitem__)
        if not counts[tightest]:
            return Judgement(0, calendar.why_not(tightest))
        if loose_end := calendar.loose_end():
            return Judgement(0, loose_end)
        # The more places each waiting city has, the likelier it is that they all find one.
        score = 1.0
        for count in counts.values():
            score *= 1 - 0.5 ** (count + 1)
        places = "one place" if counts[tightest] == 1 else f"{counts[tightest]} places"
        return Judgement(score, f"Every city that is left still fits; the tightest, {tightest}, has {places}.")

    def solve(self, outline: Hyperchain, group: int, work: Work) -> Solution:
        """Confirm a group's dates and flights. A city that the outline left undated takes its first free place."""
        calendar = self._calendar(outline)
        nodes = {self._city(outline, node): node for node in outline.children(group)}
        cities = self._reader.group(outline, group) if outline.is_leaf(group) else list(nodes)
        for city in sorted(calendar.waiting, key=lambda city: city not in self._trip.windows):
            if options := calendar.options[city]:
                calendar = calendar.adding(options[0])
        steps, result = {}, []
        for index, stay in enumerate(calendar.stays):
            if stay.city in cities:
                result.append(f"Day {stay.first}-{stay.last}: {stay.city}")
                if node := nodes.get(stay.city):
                    arrival = f"fly in from {calendar.stays[index - 1].city}" if index else "start here"
                    steps[(outline.children(node) or (node,))[0]] = [arrival]
        return Solution(steps, "\n".join(result))

    def write_plan(self, outline: Hyperchain, work: Work) -> str:
        if not work.solutions:
            return write_plan(self._reader.stays(outline))
        lines = (line for solution in work.solutions.values() for line in solution.result.splitlines())
        return write_plan(sorted({stay for line in lines for stay in stated_stays(self._trip, line)}))

    def review(self, outline: Hyperchain) -> Blame:
        """The first city whose dates clash, and with it those that were dated later, and so were fitted around it."""
        city, why = next(self._calendar(outline).clashes(), (None, ""))
        if city is None:
            return super().review(outline)
        cities = set(city_nodes(outline))
        dated = [node for node in outline.edges if node in cities]
        first = next(at for at, node in enumerate(dated) if self._city(outline, node) in self._trip.cities_in(why))
        return Blame(dated[first:], why)

    def _why(self, stay: Stay, joins: Sequence[str]) -> str:
        reason = "for the appointment" if stay.city in self._trip.windows else " and ".join(joins)
        return f"days {stay.first}-{stay.last}, {reason or 'with free days on both sides'}"

    def _unlisted(self, chain: Hyperchain) -> list[str]:
        if any(is_group(chain, leaf) for leaf in chain.open):
            return []
        listed = {self._city(chain, node) for node in city_nodes(chain)}
        return [city for city in self._trip.lengths if city not in listed]

    def _city(self, chain: Hyperchain, node: int) -> str:
        return self._reader.city(chain.label(node))

    def _calendar(self, chain: Hyperchain) -> Calendar:
        if chain not in self._calendars:
            self._calendars[chain] = Calendar(self._trip, self._reader.stays(chain))
        return self._calendars[chain]


def _joins(calendar: Calendar, stay: Stay) -> list[str]:
    """In words, each end of a stay that meets a placed stay or an end of the trip."""
    before = {1: "to start the trip"} | {placed.last: f"after {placed.city}" for placed in calendar.stays}
    after = {calendar.trip.days: "to end the trip"} | {s.first: f"before {s.city}" for s in calendar.stays}
    return [end for end in (before.get(stay.first), after.get(stay.last)) if end]

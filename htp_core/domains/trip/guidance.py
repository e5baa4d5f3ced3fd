"""How HTP divides a trip, and works out its groups of cities."""

from collections.abc import Sequence

from htp_core.domains.trip.checker import CONSTRAINTS
from htp_core.domains.trip.outline import Reader, city_nodes, dates, is_group
from htp_core.domains.trip.plans import stated_stays
from htp_core.methods.htp import Assignment, Guidance, Hyperchain, RuleLibrary, Solution, Work, parse_library
from htp_core.runs import Session, Unreadable, prompt_files, render
from htp_core.runs.events.planning import Check


class TripGuidance(Guidance):
    in_order = False
    plan_needs_steps = False

    def __init__(self, reader: Reader) -> None:
        self._reader, self._trip = reader, reader.trip
        self.worked_example = render(__package__, "example", plan=render(__package__, "htp/worked_example"))

    def library(self, session: Session) -> RuleLibrary:
        return parse_library(prompt_files(__package__)["htp/library.txt"])

    def check_branch(self, chain: Hyperchain, leaf: int, children: Sequence[str]) -> None:
        for label in children:
            if not is_group(chain, leaf):
                dates(label)
            elif label.lower().startswith(("day ", "cities with")):  # the library would not take it for a city
                raise Unreadable(f"[{label}] must be the bare name of a city. Dates come later.")
            else:
                self._reader.city(label)

    def is_subtask(self, outline: Hyperchain, node: int) -> bool:
        return is_group(outline, node)

    def assignment(self, outline: Hyperchain, node: int, work: Work) -> Assignment:
        def check(solution: Solution) -> None:
            for line in solution.result.splitlines():
                if line.strip() and not stated_stays(self._trip, line):
                    raise Unreadable(f"'{line[:80]}' must give one of the trip's cities its days: 'Day 3-7: <city>'.")

        dated = render(__package__, "htp/dates", stays=self._reader.stays(outline))
        return Assignment(render(__package__, "htp/assignment"), dated, check)

    def deciders(self, outline: Hyperchain, check: Check) -> Sequence[int]:
        named = self._trip.cities_in(check.detail) if check.group == CONSTRAINTS else []
        return [node for node in city_nodes(outline) if self._reader.city(outline.label(node)) in named]

"""How HTP divides a trip, and works out its groups of cities."""

from collections.abc import Sequence

from htp_core.domains.trip.checker import CONSTRAINTS
from htp_core.domains.trip.outline import Reader, city_nodes, dates, is_group, reworded_dates
from htp_core.methods.htp import (
    ROOT,
    Assignment,
    Example,
    Guidance,
    Hyperchain,
    RuleLibrary,
    Work,
    parse_library,
)
from htp_core.runs import Session, Unreadable, prompt_files, render
from htp_core.runs.events.planning import Check

_EXAMPLE = "3 days in Bern, 2 in Ghent, and 4 in Turin with a fair there from day 4 to day 7"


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

    def offers_choice(self, chain: Hyperchain, leaf: int) -> bool:
        return not is_group(chain, leaf)

    def reworded(self, chain: Hyperchain, leaf: int, children: Sequence[str]) -> Sequence[str]:
        return children if is_group(chain, leaf) else reworded_dates(children)

    def example(self, chain: Hyperchain, leaf: int) -> Example:
        if not is_group(chain, leaf):
            return Example(_EXAMPLE, "Bern", [["day 2 to 4"], ["day 1 to 3"]])
        fixed = leaf == chain.children(ROOT)[0]
        return Example(_EXAMPLE, chain.label(leaf), [["Turin"] if fixed else ["Bern", "Ghent"]])

    def is_subtask(self, outline: Hyperchain, node: int) -> bool:
        return is_group(outline, node)

    def assignment(self, outline: Hyperchain, node: int, work: Work) -> Assignment:
        stays = [stay for city in city_nodes(outline) if (stay := self._reader.stay(outline, city))]
        dated = render(__package__, "htp/dates", stays=stays)
        return Assignment(render(__package__, "htp/assignment"), earlier=dated)

    def deciders(self, outline: Hyperchain, check: Check) -> Sequence[int]:
        named = self._trip.cities_in(check.detail) if check.group == CONSTRAINTS else []
        return [node for node in city_nodes(outline) if self._reader.city(outline.label(node)) in named]

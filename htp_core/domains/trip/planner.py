"""What the general method needs to know about one trip."""

from collections.abc import Sequence
from importlib.resources import files

from htp_core.domains.trip.answers import TripAnswers
from htp_core.domains.trip.checker import CONSTRAINTS
from htp_core.domains.trip.outline import Reader, city_nodes, dates, is_group
from htp_core.domains.trip.plans import TITLE, flown_stays, stated_stays, write_plan
from htp_core.domains.trip.problem import Stay, read_trip
from htp_core.hypertree.library import RuleLibrary
from htp_core.hypertree.notation import parse_library
from htp_core.hypertree.planner import Assignment, Planner, Solution, SolutionMenu, Work
from htp_core.hypertree.structure import Hyperchain
from htp_core.runs.events.planning import Check
from htp_core.runs.header import Task
from htp_core.runs.prompts import render
from htp_core.runs.questions import Unreadable
from htp_core.runs.session import Session

_CONVENTIONS = (
    "Visit each city once. The day of a flight counts for both cities, so each stay starts on the day that the one "
    'before it ends: 3 days from day 4 are days 4 to 6. A flight "A and B" goes both ways, and "from A to B" one way.'
)
_EXAMPLE_TASK = (
    "Plan a trip of 7 days through 3 cities. Spend 3 days in Bern. Spend 2 days in Ghent. Spend 4 days in Turin. "
    "Be in Turin from day 4 to day 7 for a fair.\nThese are the only direct flights:\nBern and Ghent, Bern and Turin."
)
_EXAMPLE_OUTLINE = """\
[Plan]
  [Cities with fixed dates]
    [Turin]
      The fair fills all 4 days: day 4 to 7.
  [Cities with open dates]
    [Bern]
      Only Bern has a flight to Turin, so its 3 days end on day 4: day 2 to 4.
    [Ghent]
      Day 1 to 2 is left, and there is a flight from Ghent to Bern."""


class TripPlanner(Planner):
    in_order = False
    plan_needs_steps = False
    plan_format = (
        "Write the stays in order of their dates, with a flight line between each two, in this wording:\n"
        f"{TITLE}\n"
        "**Day 1-3:** Arriving in <city> and visit <city> for 3 days.\n"
        "**Day 3:** Fly from <city> to <next city>.\n"
        "**Day 3-4:** Visit <next city> for 2 days."
    )
    example = f"{_EXAMPLE_TASK}\n{write_plan([Stay(1, 2, 'Ghent'), Stay(2, 4, 'Bern'), Stay(4, 7, 'Turin')])}"
    worked_example = f"{_EXAMPLE_TASK}\n{_EXAMPLE_OUTLINE}"

    def __init__(self, task: Task) -> None:
        self._trip = read_trip(task.query, f"Task {task.id}")
        self._reader = Reader(self._trip)
        self.rule_based = self._answers = TripAnswers(self._reader)
        self.query = f"{task.query}\n\n{_CONVENTIONS}"

    def library(self, session: Session) -> RuleLibrary:
        return parse_library((files(__package__) / "library.txt").read_text(encoding="utf-8"))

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

        stays = "; ".join(f"day {stay.first}-{stay.last} {stay.city}" for stay in self._reader.stays(outline))
        return Assignment(
            instruction=render(__package__, "assignment"),
            knowledge=f"The dates in the whole outline: {stays or 'none yet'}.",
            by_rules=lambda: self._answers.solve(outline, node),
            check=check,
            menu=SolutionMenu(
                hint="The dates were chosen in the outline. This step only adds the flights between them.",
                options=lambda picks: [] if picks else ["Keep the outline's dates"],
                solution=lambda picks: self._answers.solve(outline, node),
            ),
        )

    def read_plan(self, reply: str) -> str:
        stays = stated_stays(self._trip, reply) or flown_stays(self._trip, reply)
        if not stays and reply.strip() != TITLE:
            raise Unreadable("The reply gives no city of the trip a range of days, as in '**Day 1-3:** Visit <city>'.")
        return write_plan(sorted(stays, key=lambda stay: (stay.first, stay.last)))

    def deciders(self, outline: Hyperchain, check: Check) -> Sequence[int]:
        named = self._trip.cities_in(check.detail) if check.group == CONSTRAINTS else []
        return [node for node in city_nodes(outline) if self._reader.city(outline.label(node)) in named]

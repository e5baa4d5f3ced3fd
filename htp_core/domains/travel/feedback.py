"""What a method is told with `--feedback checker`: the cost of each day, and the verdict on a whole plan."""

import re
from collections.abc import Sequence

from htp_core.domains.travel.booking import Booking
from htp_core.domains.travel.checker import check_plan
from htp_core.domains.travel.itinerary import parse_plan
from htp_core.domains.travel.naming import standard_day
from htp_core.domains.travel.request import dollars
from htp_core.domains.travel.sandbox import Problem
from htp_core.methods.feedback import Checker, Observation
from htp_core.phrases import listed, shortened
from htp_core.runs import Task

_CELL_START = re.compile(
    r"[|;,.]? ?\b(current city|transport(?:ation)?|breakfast|attractions?|lunch|dinner|accommodations?) ?:", re.I
)


def feedback(task: Task) -> Checker:
    problem = Problem.of(task)
    return Checker(lambda plan: check_plan(task, plan).verdict, lambda steps: _cost_of_day(problem, steps))


def _cost_of_day(problem: Problem, steps: Sequence[str]) -> Observation:
    """A step is a day on one line."""
    cells = _CELL_START.sub(r"\n\1:", steps[-1]).partition("\n")[2]
    days = parse_plan("\n".join(["Day 1:", *(cell.strip(" |") for cell in cells.splitlines())]))
    if not days:
        return Observation("No day can be read in this step, so its cost is unknown.")
    day = Booking(problem.request, problem.sandbox, [standard_day(problem.sandbox, days[0])])
    unpriced = [shortened(item.text, 60) for item in day.items if item.cost is None and item.slot != "attraction"]
    without = f", without {listed(unpriced, 5)}, for which no price is listed" if unpriced else ""
    return Observation(f"This day costs {dollars(day.cost)}{without}.")

"""The contest's chart: failed attempts against calls, for students, rule-based strategies and the paper."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Literal

from cachetools import LRUCache, cached

from htp_core.analysis.published import published
from htp_core.classroom.contest import WORLD, Contest
from htp_core.classroom.exercises import Cost, rules_cost
from htp_core.classroom.roster import Student
from htp_core.live.messages import Point, Standings

_STRATEGIES = {
    "conservative-planner": ("Conservative", "none"),
    "aggressive-planner": ("Aggressive", "accurate"),
    "hybrid-fixed-planner": ("Hybrid", "accurate"),
}
"""Each with its name, and the priors that it plays with."""


def standings(contest: Contest, students: Sequence[Student], names: Mapping[str, str]) -> Standings:
    """Only those who have solved every map can be unbeaten, since only they have all done the same work."""
    maps, points = len(contest.tasks), []
    for student in students:
        if results := contest.results(student):
            point = _point("student", names[student.id], [result.cost for result in results])
            points.append(point | {"id": student.id, "unsolved": sum(not result.solved for result in results)})
    complete = [point for point in points if point["maps"] == maps and not point["unsolved"]]
    costs = {(point["calls"], point["failed"]) for point in complete}
    for point in complete if len(students) > 1 else ():
        own = point["calls"], point["failed"]
        point["unbeaten"] = not any(other != own and other[0] <= own[0] and other[1] <= own[1] for other in costs)
    others, paper = _yardsticks(contest)
    playing = sum(bool(contest.begun(student)) for student in students)
    return {"maps": maps, "playing": playing, "points": [*others, *points], "paper": paper}


@cached(LRUCache(2), key=lambda contest: contest.id)
def _yardsticks(contest: Contest) -> tuple[list[Point], str]:
    points = []
    for strategy, (name, priors) in _STRATEGIES.items():
        points.append(_point("strategy", name, [rules_cost(task, strategy) for task in contest.tasks]))
        [row] = published("commitment", world=WORLD, strategy=strategy, priors=priors)
        points.append(points[-1] | {"kind": "paper", "calls": row["api_calls"], "failed": row["failed_attempts"]})
    return points, f"The paper's {row['model']}, on its own 100 maps (its Table {row['table']})"


def _point(kind: Literal["student", "strategy"], name: str, costs: Sequence[Cost]) -> Point:
    calls, failed = fmean(cost.calls for cost in costs), fmean(cost.failed for cost in costs)
    return Point(kind=kind, id="", name=name, calls=calls, failed=failed, maps=len(costs), unsolved=0, unbeaten=False)

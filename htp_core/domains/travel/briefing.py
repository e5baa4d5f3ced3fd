"""What every method is told about a TravelPlanner task."""

from htp_core.domains.travel.itinerary import parse_plan, write_plan
from htp_core.domains.travel.naming import standard_day
from htp_core.domains.travel.offers import everything
from htp_core.domains.travel.sandbox import Problem
from htp_core.methods.briefing import Briefing
from htp_core.runs import Task, Unreadable, render


def briefing(task: Task, aids: bool = False) -> Briefing:
    problem = Problem.of(task)

    def read_plan(reply: str) -> str:
        if days := parse_plan(reply):
            return write_plan([standard_day(problem.sandbox, day) for day in days])
        raise Unreadable('There is no plan in it. Start each day with a line like "Day 1:", then "Current City: ...".')

    return Briefing(
        query=task.query,
        plan_format=render(__package__, "plan_format"),
        example=render(__package__, "example", worked=False),
        read_plan=read_plan,
        knowledge=lambda: f"{render(__package__, 'ground_rules')}\n\n{everything(problem)}",
    )

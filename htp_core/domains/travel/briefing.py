"""What every method is told about a TravelPlanner task."""

from functools import cache

from htp_core.domains.travel.itinerary import SLOTS, parse_plan, write_plan
from htp_core.domains.travel.knowledge import Knowledge
from htp_core.domains.travel.naming import standard_day
from htp_core.domains.travel.sandbox import Problem
from htp_core.methods.briefing import Briefing, Stepping
from htp_core.runs import Task, Unreadable, render


def briefing(task: Task, aids: bool = False) -> Briefing:
    problem, plan_format = Problem.of(task), render(__package__, "plan_format")

    def read_plan(reply: str) -> str:
        if days := parse_plan(reply):
            return write_plan([standard_day(problem.sandbox, day) for day in days])
        raise Unreadable('There is no plan in it. Start each day with a line like "Day 1:", then "Current City: ...".')

    def is_whole(reply: str) -> bool:
        """A day's stay is its last line."""
        return min(len(parse_plan(reply)), reply.count("Accommodation")) >= problem.request.days

    return Briefing(
        query=task.query,
        plan_format=plan_format,
        example=render(__package__, "example", worked=False),
        read_plan=read_plan,
        knowledge=cache(Knowledge(problem, aids).everything),
        plan_is_whole=is_whole,
        most_steps=len(SLOTS) * problem.request.days,
        stepping=Stepping(
            step='the next whole day of the plan, in the format below but with " | " in place of each line break.\n'
            + plan_format,
            state="the day and the city that are reached, the money spent, the nights in the present stay, "
            "and the wishes that are still open, in one or two sentences.",
            most=problem.request.days,
            free_text=True,
        ),
    )

"""What every method is told about a trip."""

from htp_core.domains.trip.plans import TITLE, flown_stays, stated_stays, write_plan
from htp_core.domains.trip.problem import Stay, read_trip
from htp_core.methods.briefing import Briefing, Stepping
from htp_core.runs import Task, Unreadable, render

_EXAMPLE = [Stay(1, 2, "Ghent"), Stay(2, 4, "Bern"), Stay(4, 7, "Turin")]
_STEPS_A_CITY = 3
"""Its dates, its flight, and one to spare."""


def briefing(task: Task, aids: bool = False) -> Briefing:
    trip = read_trip(task.query, f"Task {task.id}")

    def read_plan(reply: str) -> str:
        """The plan stays as it was written, since the official scorer judges its wording too."""
        if not (stated_stays(trip, reply) or flown_stays(trip, reply)) and reply.strip() != TITLE:
            raise Unreadable("The reply gives no city of the trip a range of days, as in '**Day 1-3:** Visit <city>'.")
        return reply.strip()

    def is_whole(reply: str) -> bool:
        return any(stay.last == trip.days for stay in stated_stays(trip, reply.rpartition("\n")[0]))

    return Briefing(
        query="\n\n".join([task.query, render(__package__, "conventions"), *[render(__package__, "advice")] * aids]),
        plan_format=render(__package__, "plan_format", title=TITLE),
        example=render(__package__, "example", plan=write_plan(_EXAMPLE)),
        read_plan=read_plan,
        plan_is_whole=is_whole,
        most_steps=_STEPS_A_CITY * len(trip.lengths),
        stepping=Stepping(
            step='the next city of the trip with its days, worded as "<city>, days <first>-<last>".',
            state="the city and the day that the trip has reached, and the cities that are left, in one sentence.",
            most=len(trip.lengths),
            free_text=True,
        ),
    )

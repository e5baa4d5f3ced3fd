"""What every method is told about a PDDL problem."""

from htp_core import limits
from htp_core.domains.pddl.checker import actions_in, too_long
from htp_core.domains.pddl.tasks import simulator_of
from htp_core.methods.briefing import Briefing, Stepping
from htp_core.pddl.plans import is_closed, write_plan
from htp_core.runs import Task, Unreadable, render

_LEAST_STEPS = 20
_STEPS_A_GOAL = 6


def briefing(task: Task, aids: bool = False) -> Briefing:
    problem = simulator_of(task)

    def read_plan(reply: str) -> str:
        if (actions := actions_in(problem, reply)) is None:
            raise Unreadable("No action was found. Write one action a line, in brackets, as in (name object object).")
        if cause := too_long(actions):
            raise Unreadable(cause)
        return write_plan(actions)

    room = _STEPS_A_GOAL * len(problem.goal) + len(problem.names.objects)
    return Briefing(
        query=render(__package__, "query", pddl=task.query),
        plan_format=render(__package__, "plan_format"),
        example=render(__package__, "example", worked=False),
        read_plan=read_plan,
        plan_is_whole=is_closed,
        most_steps=min(max(room, _LEAST_STEPS), limits.NESTING),
        stepping=Stepping(
            step="one action of the domain with its objects, written as (name object object).",
            state="every fact that differs from :init: (fact) if it has become true, (not (fact)) if it no longer is.",
        ),
    )

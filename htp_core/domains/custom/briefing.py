"""What every method is told about a problem of the user's own."""

import re
from functools import cache

from htp_core.domains.custom.tasks import open_knowledge
from htp_core.methods.briefing import Briefing, Stepping
from htp_core.runs import Task, Unreadable, render

_ALL_FENCED = re.compile(r"```[^\n]*\n((?:(?!```).)*)```", re.S)
_MOST_STEPS = 12
"""Nothing tells the size of such a problem. `--tree-depth` gives more room."""


def briefing(task: Task, aids: bool = False) -> Briefing:
    return Briefing(
        query=task.query,
        plan_format=render(__package__, "plan_format"),
        example=render(__package__, "example", worked=False),
        read_plan=_read_plan,
        knowledge=cache(lambda: open_knowledge(task, aids).text),
        stepping=Stepping(most=_MOST_STEPS, free_text=True),
    )


def _read_plan(reply: str) -> str:
    fenced = _ALL_FENCED.fullmatch(reply.strip())
    plan = (fenced[1] if fenced else reply).strip()
    if not plan:
        raise Unreadable("The plan is empty.")
    return plan

"""ALFWorld as an agent has it: the rules, and the parts that rules, formalizers and students use."""

from functools import partial

from htp_core.commitment import WorldBriefing
from htp_core.runs import Task, render
from htp_core.worlds.alfworld.commands import Told, command, read
from htp_core.worlds.alfworld.observer import listed_in
from htp_core.worlds.alfworld.refusals import explain
from htp_core.worlds.alfworld.room import read_goal, trace

_render = partial(render, __package__)


def briefing(task: Task) -> WorldBriefing:
    """An imported task holds only its opening."""
    opening = task.data.get("opening")
    told = Told(receptacles=listed_in(opening)) if isinstance(opening, str) else Told.model_validate(task.data)
    goal = read_goal(task.query)
    return WorldBriefing(
        rules=_render("rules", placing=command("move", "OBJECT", "RECEPTACLE", placing=told.placing).text),
        read=partial(read, told),
        trace=partial(trace, goal),
        explain=partial(explain, told),
    )

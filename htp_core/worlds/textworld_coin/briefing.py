"""The coin game as an agent has it: the rules, and the parts that rules, formalizers and students use."""

from functools import partial

from htp_core.commitment import WorldBriefing
from htp_core.runs import Task, render
from htp_core.worlds.textworld_coin.commands import read
from htp_core.worlds.textworld_coin.house import trace
from htp_core.worlds.textworld_coin.refusals import explain

_render = partial(render, __package__)


def briefing(task: Task) -> WorldBriefing:
    return WorldBriefing(rules=_render("rules"), read=read, trace=trace, explain=explain)

"""Coin Collector as an agent has it: the rules, and the parts that rules, formalizers and students use."""

from collections.abc import Sequence
from functools import partial

from htp_core.commitment.knowledge import OPPOSITE, Knowledge, turned
from htp_core.commitment.names import pddl_name
from htp_core.commitment.situation import assumed_by
from htp_core.commitment.world import Action, Pddl, Step, WorldBriefing, certain
from htp_core.runs import Task, render
from htp_core.worlds.coin import baselines
from htp_core.worlds.coin.actions import read, trace
from htp_core.worlds.coin.problem import Told, move, take
from htp_core.worlds.coin.routes import likeliest_route
from htp_core.worlds.grid import OFFSETS

_render = partial(render, __package__)


def briefing(task: Task) -> WorldBriefing:
    told = Told.model_validate(task.data)
    return WorldBriefing(
        rules=_render("rules"),
        action_format=_render("action_format"),
        read=partial(read, told),
        places=len(told.rooms),
        trace=partial(trace, told),
        route=lambda knowledge, priors, informed: likeliest_route(told, knowledge, priors if informed else ()),
        baselines={
            "oracle-bfs": lambda knowledge, random: certain(likeliest_route(told, knowledge, ())),
            "frontier-bfs": partial(baselines.frontier_bfs, told),
            "aggressive-bfs": partial(baselines.aggressive_bfs, told),
            "probability": baselines.Probability(told),
        },
        pddl=Pddl(_render("action_heads"), partial(read, told, from_solver=True), partial(_pddl, told)),
        choices=partial(_choices, told),
    )


def _choices(told: Told, knowledge: Knowledge, steps: Sequence[Step]) -> list[Action]:
    room = steps[-1].after if steps else knowledge.room
    if room == told.coin:
        return [take(room)]
    passed = {room, *(step.before for step in steps)}
    came_by = steps[-1].needs.direction if steps and steps[-1].needs else None
    ways = [way for way in OFFSETS if OPPOSITE[way] != came_by]
    return [move(room, end, way) for end in told.rooms if end not in passed for way in ways]


def _pddl(told: Told, knowledge: Knowledge, steps: Sequence[Step]) -> tuple[str, str]:
    problem = _render(
        "problem",
        name=pddl_name,
        turned=turned,
        told=told,
        knowledge=knowledge,
        assumed=assumed_by(steps, knowledge),
        subgoal=None if any(step.wins for step in steps) else steps[-1].after if steps else knowledge.room,
    )
    return _render("domain"), problem

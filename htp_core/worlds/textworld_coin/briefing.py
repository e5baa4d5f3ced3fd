"""The coin game as an agent has it: the rules, and the parts that rules, formalizers and students use."""

from collections.abc import Sequence
from functools import partial

from htp_core.commitment import (
    OPPOSITE,
    Action,
    Knowledge,
    Pddl,
    Step,
    WorldBriefing,
    assumed_by,
    certain,
    connection,
    pddl_name,
    turned,
)
from htp_core.runs import Task, render
from htp_core.worlds.textworld_coin.commands import TAKE, command, read, read_from_solver, way_of
from htp_core.worlds.textworld_coin.games import ROOMS
from htp_core.worlds.textworld_coin.house import Walk, side, trace
from htp_core.worlds.textworld_coin.refusals import explain
from htp_core.worlds.textworld_coin.routes import likeliest_route

_render = partial(render, __package__)


def briefing(task: Task) -> WorldBriefing:
    return WorldBriefing(
        rules=_render("rules"),
        read=read,
        places=ROOMS[-1],
        trace=trace,
        explain=explain,
        route=lambda known, priors, informed: likeliest_route(known),
        baselines=dict.fromkeys(("oracle-bfs", "frontier-bfs"), lambda known, random: certain(likeliest_route(known))),
        pddl=Pddl(_render("action_heads"), read_from_solver, _pddl),
        choices=_choices,
    )


def _choices(known: Knowledge, steps: Sequence[Step]) -> list[Action]:
    walk, actions = Walk(known, [step.action for step in steps]), [TAKE]
    for way in OPPOSITE:
        actions += [command("move", way)] * (not walk.is_shut(way))
        actions += [command("open", way)] * (walk.is_shut(way) or not walk.is_exit(way))
    return actions


def _pddl(known: Knowledge, steps: Sequence[Step]) -> tuple[str, str]:
    walk, assumed = Walk(known), assumed_by(steps, known)
    connections = [fact for fact in known.facts if fact.kind == "connection"]
    opened, entered = [], []
    for action in (step.action for step in steps):
        if way := way_of(action):
            passage = connection(walk.room, walk.beyond(way), way)
            connections += [passage] * (passage not in connections and turned(passage) not in connections)
            opened += [passage] * (action.verb == "open")
            entered += [passage.subject] * (action.verb == "move")
        walk.take(action)
    shut = {door.side for door in known.doors} - set(known.open)
    problem = _render(
        "problem",
        name=pddl_name,
        turned=turned,
        known=known,
        rooms=dict.fromkeys([known.room, *(room for fact in connections for room in (fact.place, fact.subject))]),
        connections=connections,
        closed=[fact for fact in connections if fact.direction and side(fact.place, fact.direction) in shut] + opened,
        coins=[fact for fact in (*known.facts, *assumed) if fact.kind == "item"],
        assumed=assumed,
        opened=opened,
        entered=entered,
        room=walk.room,
        wins=any(step.wins for step in steps),
    )
    return _render("domain"), problem

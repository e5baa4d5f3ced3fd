"""The household as an agent has it: the rules, and the parts that rules, formalizers and students use."""

from collections.abc import Sequence
from functools import partial
from random import Random

from htp_core.commitment import Action, Knowledge, Pddl, Step, WorldBriefing, assumed_by, certain, pddl_name
from htp_core.runs import Task, render
from htp_core.worlds.household.actions import read, trace
from htp_core.worlds.household.problem import Told, command
from htp_core.worlds.household.routes import likeliest_route

_render = partial(render, __package__)


def briefing(task: Task) -> WorldBriefing:
    told = Told.model_validate(task.data)

    def as_far_as_is_known(knowledge: Knowledge, random: Random) -> list[Action]:
        return certain(likeliest_route(told, knowledge, common_sense=False))

    return WorldBriefing(
        rules=_render("rules"),
        action_format=_render("action_format"),
        read=partial(read, told),
        places=len(told.rooms) + len(told.receptacles),
        trace=partial(trace, told),
        route=lambda knowledge, priors, informed: likeliest_route(told, knowledge, common_sense=informed),
        baselines=dict.fromkeys(("oracle-bfs", "frontier-bfs"), as_far_as_is_known),
        pddl=Pddl(_render("action_heads"), partial(read, told, from_solver=True), partial(_pddl, told)),
        choices=partial(_choices, told),
    )


def _choices(told: Told, knowledge: Knowledge, steps: Sequence[Step]) -> list[Action]:
    room = steps[-1].after if steps else knowledge.room
    done = [step.action for step in steps]
    going = [action for action in done if action.verb in ("enter", "approach")]
    at = knowledge.at if not going else going[-1].names[0] if going[-1].verb == "approach" else None
    handling = [action for action in done if action.verb in ("take", "move")]
    holding = knowledge.holding if not handling else told.item if handling[-1].verb == "take" else None
    actions = []
    if at:
        shut = at not in knowledge.open and command("open", at) not in done
        if shut and (at in knowledge.openable or at not in knowledge.place_of):
            actions.append(command("open", at))
        if not (shut and at in knowledge.openable):
            if holding is None:
                actions.append(command("take", told.item, at))
            elif at == told.target or holding != told.item:
                actions.append(command("move", holding, at))
    actions += [command("approach", name) for name in told.receptacles if name != at]
    return actions + [command("enter", other) for other in told.rooms if other != room]


def _pddl(told: Told, knowledge: Knowledge, steps: Sequence[Step]) -> tuple[str, str]:
    def named(verb: str) -> list[str]:
        return list(dict.fromkeys(step.action.names[-1] for step in steps if step.action.verb == verb))

    closed = dict.fromkeys([*(name for name in knowledge.openable if name not in knowledge.open), *named("open")])
    problem = _render(
        "problem",
        name=pddl_name,
        told=told,
        knowledge=knowledge,
        assumed=assumed_by(steps, knowledge),
        closed=closed,
        wins=any(step.wins for step in steps),
        room=steps[-1].after if steps else knowledge.room,
        approached=named("approach"),
        opened=named("open"),
        takes=any(step.action.verb == "take" for step in steps),
    )
    return _render("domain"), problem

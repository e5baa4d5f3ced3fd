"""ALFWorld as an agent has it: the rules, and the parts that rules, formalizers and students use."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import count

from htp_core.commitment import Action, Knowledge, Pddl, Step, WorldBriefing, assumed_by, certain, pddl_name
from htp_core.runs import Task, render
from htp_core.worlds.alfworld.commands import APPLIANCES, RESULTS, Told, command, kind_of, read
from htp_core.worlds.alfworld.observer import listed_in
from htp_core.worlds.alfworld.refusals import explain
from htp_core.worlds.alfworld.room import Goal, Room, knows_spot, read_goal, spot_of, trace
from htp_core.worlds.alfworld.routes import likeliest_route

_render = partial(render, __package__)


def briefing(task: Task) -> WorldBriefing:
    """An imported task holds only its opening."""
    opening = task.data.get("opening")
    told = Told(receptacles=listed_in(opening)) if isinstance(opening, str) else Told.model_validate(task.data)
    goal = read_goal(task.query)
    for_any_goal = WorldBriefing(
        rules=_render("rules", placing=command("move", "OBJECT", "RECEPTACLE", placing=told.placing).text),
        action_format=_render("action_format"),
        read=partial(read, told),
        places=max(len(told.receptacles), WorldBriefing.places),
        trace=partial(trace, goal),
        explain=partial(explain, told),
        pddl=Pddl(_render("action_heads"), partial(read, told, from_solver=True), _pddl),
        choices=partial(_choices, told, goal),
        choices_hint="Going to a receptacle that is already within reach is rejected: “look” shows which are.",
    )
    if goal is None:
        why = f"Rules read only the goals of ALFWorld's six types of task, and not “{task.query}”"
        return replace(for_any_goal, why_no_rules=why)
    route = partial(likeliest_route, told, goal)
    return replace(
        for_any_goal,
        route=lambda known, priors, informed: route(known, informed),
        baselines=dict.fromkeys(("oracle-bfs", "frontier-bfs"), lambda known, random: certain(route(known, False))),
    )


def _choices(told: Told, goal: Goal | None, known: Knowledge, steps: Sequence[Step]) -> list[Action]:
    done = [step.action for step in steps]
    room = Room(known, done)
    actions = [action for name in sorted(room.in_reach) for action in _at(name, told, goal, known, room)]
    if room.at and not knows_spot(known, room.at):
        actions.append(command("look"))
    since_going = next((done[index:] for index in reversed(range(len(done))) if done[index].verb == "go"), done)
    fresh = [action for action in actions if action.verb not in ("look", "examine") or action not in since_going]
    others = [name for name in told.receptacles if name not in room.in_reach]
    return [*dict.fromkeys(fresh), *(command("go", name) for name in sorted(others, key=known.has_seen))]


def _at(name: str, told: Told, goal: Goal | None, known: Knowledge, room: Room) -> list[Action]:
    """What there is to do at one receptacle. Only the goal's kinds of object are on offer, if the goal can be read."""

    def objects(kind: str | None) -> list[str]:
        seen = [item for item, place in room.lying if place == name and kind in (None, kind_of(item))]
        guess = next(item for number in count(1) if (item := f"{kind} {number}") not in room.objects)
        return [*seen, guess] if kind and not known.has_seen(name) else seen

    held, is_unmet = room.holding, not room.has_met(name) and name not in room.open
    actions = [command(verb, held, name) for verb, kind in APPLIANCES.items() if held and kind == kind_of(name)]
    actions += [command("examine", name)] * (is_unmet and name != room.at)
    actions += [command("open", name)] * (is_unmet or room.is_shut(name))
    if room.is_shut(name):
        return actions
    if held:
        actions.append(command("move", held, name, placing=told.placing))
    else:
        actions += [command("take", item, name) for item in objects(goal.item if goal else None)]
    lamps = (
        objects(goal.lamp) if goal and goal.lamp else [item for item in objects(None) if "lamp" in item and not goal]
    )
    return actions + [command("use", lamp) for lamp in lamps if "on" not in room.states.get(lamp, ())]


def _pddl(known: Knowledge, steps: Sequence[Step]) -> tuple[str, str]:
    """The problem holds only what the steps touch, and its goal is the state that they lead to."""
    room, looked = Room(known), []
    for step in steps:
        room.apply(step.action)
        looked += [room.at] * (step.action.verb == "look")

    def named(verb: str, index: int = -1) -> list[str]:
        return list(dict.fromkeys(step.action.names[index] for step in steps if step.action.verb == verb))

    touched = dict.fromkeys([*(name for step in steps for name in step.action.names), known.at, known.holding])
    facts = [fact for fact in known.facts if fact.kind == "item" and fact.subject in touched]
    touched |= dict.fromkeys(fact.place for fact in facts)
    receptacles = [name for name in touched if name and known.place_of.get(name) == known.room]
    problem = _render(
        "problem",
        name=pddl_name,
        named=named,
        known=known,
        after=room,
        receptacles=receptacles,
        items=[name for name in touched if name and name not in receptacles],
        spots={name: [other for other in receptacles if other in spot_of(known, name)] for name in receptacles},
        appliances=[(verb, name) for verb, kind in APPLIANCES.items() for name in receptacles if kind_of(name) == kind],
        closed=[name for name in receptacles if Room(known).is_shut(name) or name in named("open")],
        facts=facts,
        assumed=assumed_by(steps, known),
        looked=looked,
        placed=[(item, place) for item, place in room.lying if item in named("move", 0)],
        treated=[
            (state, item) for verb, state in RESULTS.items() for item in named(verb, 0) if state in room.states[item]
        ],
    )
    return _render("domain"), problem

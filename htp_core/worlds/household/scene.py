"""The household as an agent has it: the rules, the commands, and the names in one problem."""

import re
from collections.abc import Sequence
from functools import partial

from htp_core.commitment.knowledge import Knowledge, connection
from htp_core.commitment.names import Names, pddl_name, words_of
from htp_core.commitment.situation import assumed_by
from htp_core.commitment.world import Action, Baseline, Route, Step, certain
from htp_core.runs.events.episodes import Fact, Prior
from htp_core.runs.header import Task
from htp_core.runs.prompts import render
from htp_core.worlds.household.problem import Told, command
from htp_core.worlds.household.routes import likeliest_route

_VERBS = {
    **{verb: verb for verb in ("look", "inventory", "examine", "open", "close", "take", "move")},
    **dict.fromkeys(("go", "goto", "walk", "enter", "approach"), "go"),
    **dict.fromkeys(("pick", "pickup"), "take"),
    **dict.fromkeys(("put", "place"), "move"),
}
_RUN_TOGETHER = re.compile(r"^(goto|open|close|take|pickup|put|move)(room|receptacle|location|object)\b")
_render = partial(render, "htp_core.worlds.household")


class HouseScene:
    example = "Write each action as in the rules, with the task's names in place of the capitals."
    action_heads = (
        "(go-to-room ?from ?to)\n(go-to-receptacle ?receptacle ?room)\n(open ?receptacle)\n"
        "(take ?object ?receptacle)\n(move ?object ?receptacle)\n"
        "Either kind of going leaves the receptacle that the agent was at: (forall ...) in an effect is allowed."
    )

    def __init__(self, task: Task) -> None:
        self._told = told = Told.model_validate(task.data)
        self._names = Names([*told.rooms, *told.receptacles, *told.objects])
        self.rules = _render("rules")
        self.places = len(told.rooms) + len(told.receptacles)

    def read(self, text: str, from_solver: bool = False) -> Action:
        first, *rest = _RUN_TOGETHER.sub(r"\1 \2", " ".join(words_of(text))).split() or [""]
        verb, found = _VERBS.get(first), self._names.find(rest, lenient=from_solver)
        if verb is None or found is None:
            return Action(text.strip())
        objects = [name for name, _ in found if name in self._told.objects]
        goes = verb == "go" or (verb == "move" and not objects)
        named = [name for name, role in found if not (goes and role == "from")]
        rooms = [name for name in named if name in self._told.rooms]
        receptacles = [name for name in named if name in self._told.receptacles]
        # A formalizer's going may name where it starts from. In plain words, a second place is a second action.
        if not from_solver and (max(len(rooms), len(receptacles), len(objects)) > 1 or (goes and objects)):
            return Action(text.strip())
        if goes and rooms and (not receptacles or "room" in rest[:2]):
            return command("enter", rooms[-1])
        if goes and receptacles:
            return command("approach", receptacles[-1])
        if verb in ("take", "move") and objects and receptacles:
            return command(verb, objects[0], receptacles[0])
        if verb in ("open", "close") and receptacles:
            return command(verb, receptacles[0])
        if verb in ("examine", "look") and (objects or receptacles):
            return command("examine", (objects or receptacles)[0])
        return command(verb) if verb in ("look", "inventory") else Action(text.strip())

    def trace(self, knowledge: Knowledge, actions: Sequence[Action]) -> list[Step]:
        steps: list[Step] = []
        room, at = knowledge.room, knowledge.at
        moved: set[str] = set()
        for action in actions:
            before, name = room, action.names[-1] if action.names else ""
            needs = lost = None
            handles = name in self._told.receptacles and action.verb != "approach"
            if action.verb == "enter":
                needs = connection(room, name) if name != room else None
                room, at = name, None
            elif action.verb == "approach":
                needs, at = Fact(kind="receptacle", subject=name, place=room), name
                if not steps and knowledge.place_of.get(name, room) != room:
                    lost = f"The plan starts as if in {knowledge.place_of[name]}, but the agent was in {room}."
            elif handles and name != at:
                lost = f"The plan handles {name} without having gone to it."
            elif action.verb == "take" and action.names[0] not in moved:
                needs = Fact(kind="item", subject=action.names[0], place=name)
            elif action.verb == "move":
                moved.add(action.names[0])
            wins = action == command("move", self._told.item, self._told.target)
            steps.append(Step(action, before, room, needs, lost, handles and name not in knowledge.place_of, wins))
        return steps

    def choices(self, knowledge: Knowledge, steps: Sequence[Step]) -> list[Action]:
        told, room = self._told, steps[-1].after if steps else knowledge.room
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

    def route(self, knowledge: Knowledge, priors: Sequence[Prior], informed: bool) -> Route:
        return likeliest_route(self._told, knowledge, common_sense=informed)

    def pddl(self, knowledge: Knowledge, steps: Sequence[Step]) -> tuple[str, str]:
        def named(verb: str) -> list[str]:
            return list(dict.fromkeys(step.action.names[-1] for step in steps if step.action.verb == verb))

        closed = dict.fromkeys([*(name for name in knowledge.openable if name not in knowledge.open), *named("open")])
        problem = _render(
            "problem",
            name=pddl_name,
            told=self._told,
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

    def baseline(self, name: str) -> Baseline | None:
        if name != "frontier-bfs":
            return None
        return lambda knowledge, random: certain(self.route(knowledge, (), informed=False))

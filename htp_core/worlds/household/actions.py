"""The household's commands: reading one, and following a plan through the house."""

import re
from collections.abc import Sequence
from functools import lru_cache

from htp_core.commitment import Action, Knowledge, Names, Step, connection, words_of
from htp_core.runs.events.episodes import Fact
from htp_core.worlds.household.problem import Told, command

_VERBS = {
    **{verb: verb for verb in ("look", "inventory", "examine", "open", "close", "take", "move")},
    **dict.fromkeys(("go", "goto", "walk", "enter", "approach"), "go"),
    **dict.fromkeys(("pick", "pickup"), "take"),
    **dict.fromkeys(("put", "place"), "move"),
}
_RUN_TOGETHER = re.compile(r"^(goto|open|close|take|pickup|put|move)(room|receptacle|location|object)\b")


def read(told: Told, text: str, from_solver: bool = False) -> Action:
    first, *rest = _RUN_TOGETHER.sub(r"\1 \2", " ".join(words_of(text))).split() or [""]
    verb, found = _VERBS.get(first), _names(told).find(rest, lenient=from_solver)
    if verb is None or found is None:
        return Action(text.strip())
    objects = [name for name, _ in found if name in told.objects]
    goes = verb == "go" or (verb == "move" and not objects)
    named = [name for name, role in found if not (goes and role == "from")]
    rooms = [name for name in named if name in told.rooms]
    receptacles = [name for name in named if name in told.receptacles]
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


def trace(told: Told, knowledge: Knowledge, actions: Sequence[Action]) -> list[Step]:
    steps: list[Step] = []
    room, at = knowledge.room, knowledge.at
    moved: set[str] = set()
    for action in actions:
        before, name = room, action.names[-1] if action.names else ""
        needs = lost = None
        handles = name in told.receptacles and action.verb != "approach"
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
        wins = action == command("move", told.item, told.target)
        steps.append(Step(action, before, room, needs, lost, handles and name not in knowledge.place_of, wins))
    return steps


@lru_cache(maxsize=64)
def _names(told: Told) -> Names:
    return Names([*told.rooms, *told.receptacles, *told.objects])

"""Following a plan through ALFWorld's one room, on what the agent knows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from htp_core.commitment import Action, Knowledge, Step
from htp_core.runs.events.episodes import Fact
from htp_core.worlds.alfworld.commands import APPLIANCES, RESULTS, kind_of
from htp_core.worlds.alfworld.observer import ROOM

_PLACING = re.compile(
    r"(?:put (?:an?|some|(?P<two>two))(?: (?P<state>clean|hot|cool))?|(?P<verb>clean|heat|cool) some"
    r"|find (?P<both>two))"
    r" (?P<item>[a-z]+) (?:and put (?:it|them) )?(?:in|on) (?P<target>[a-z]+)"
)
_LOOKING = re.compile(r"(?:look at|examine the) ([a-z]+) (?:under|with) the ([a-z]+)")


@dataclass(frozen=True)
class Goal:
    """It names kinds, and any object or receptacle of the kind will do."""

    item: str
    target: str | None = None
    lamp: str | None = None
    treatment: str | None = None
    """The verb that must be applied to the object first."""
    count: int = 1

    @property
    def task_type(self) -> str:
        return "look" if self.lamp else "place two" if self.count > 1 else self.treatment or "place"


def read_goal(query: str) -> Goal | None:
    """ALFWorld has two phrasings for each of its six types of task. Any other goal gives None."""
    sentence = query.rpartition(":")[2].strip().rstrip(".").lower()
    if looking := _LOOKING.fullmatch(sentence):
        return Goal(looking[1], lamp=looking[2])
    if not (found := _PLACING.fullmatch(sentence)):
        return None
    treatment = found["verb"] or next((verb for verb, state in RESULTS.items() if state == found["state"]), None)
    return Goal(found["item"], found["target"], None, treatment, 2 if found["two"] or found["both"] else 1)


def lying(item: str, place: str) -> Fact:
    return Fact(kind="item", subject=item, place=place)


def spot_of(known: Knowledge, name: str | None) -> set[str]:
    """The receptacles that are known to share a spot with this one, and itself."""
    names = {name} if name else set()
    while more := {other for spot in known.spots if names & {*spot.receptacles} for other in spot.receptacles} - names:
        names |= more
    return names


def knows_spot(known: Knowledge, name: str) -> bool:
    """Whether the agent knows every receptacle that shares a spot with this one."""
    return any(spot.complete and name in spot.receptacles for spot in known.spots)


def stands_apart(known: Knowledge, at: str | None, name: str) -> bool:
    """Whether the agent can be sure that a receptacle out of its known reach does not share its spot."""
    return at is None or knows_spot(known, at) or knows_spot(known, name)


class Room:
    """How things would stand after some actions, supposing that they all worked."""

    def __init__(self, known: Knowledge, actions: Sequence[Action] = ()) -> None:
        self._known = known
        self.at, self.holding, self.open = known.at, known.holding, set(known.open)
        self.lying = [(fact.subject, fact.place) for fact in known.facts if fact.kind == "item"]
        self.states = {item: set(states) for item, states in known.states.items()}
        for action in actions:
            self.apply(action)

    @property
    def in_reach(self) -> set[str]:
        return spot_of(self._known, self.at)

    @property
    def objects(self) -> set[str | None]:
        return {self.holding, *(item for item, _ in self.lying)}

    def is_shut(self, name: str) -> bool:
        return name in self._known.openable and name not in self.open

    def has_met(self, name: str) -> bool:
        """Whether the agent had seen if this receptacle opens."""
        return self._known.has_seen(name) or name in self._known.openable

    def apply(self, action: Action) -> None:
        match action.verb, action.names:
            case "go", (name,):
                self.at = name
            case "open", (name,):
                self.open.add(name)
            case "close", (name,):
                self.open.discard(name)
            case "take", (item, _):
                self.holding, self.lying = item, [pair for pair in self.lying if pair[0] != item]
            case "move", (item, name):
                self.holding = None
                self.lying.append((item, name))
            case "use", (lamp,):
                self.states.setdefault(lamp, set()).add("on")
                if self.at and lamp not in dict(self.lying):
                    self.lying.append((lamp, self.at))
            case verb, (item, _) if verb in APPLIANCES:
                undone = {"heat": {"cool"}, "cool": {"hot"}}.get(verb, set())
                self.states[item] = self.states.get(item, set()) - undone | {RESULTS[verb]}

    def is_ready(self, goal: Goal, item: str) -> bool:
        """Whether the goal would take this object as it is."""
        is_treated = not goal.treatment or RESULTS[goal.treatment] in self.states.get(item, ())
        return kind_of(item) == goal.item and is_treated

    def delivered(self, goal: Goal, name: str) -> set[str]:
        return {item for item, place in self.lying if place == name and self.is_ready(goal, item)}

    def meets(self, goal: Goal) -> bool:
        if goal.lamp:
            near = [item for item, place in self.lying if kind_of(item) == goal.lamp and place in self.in_reach]
            return self.is_ready(goal, self.holding or "") and any("on" in self.states.get(lamp, ()) for lamp in near)
        targets = {place for _, place in self.lying if kind_of(place) == goal.target}
        return any(len(self.delivered(goal, name)) >= goal.count for name in targets)


def trace(goal: Goal | None, known: Knowledge, actions: Sequence[Action]) -> list[Step]:
    room, steps = Room(known), []
    for action in actions:
        needs, lost, blind = None, None, False
        match action.verb, action.names:
            case "take", (item, name) if (item, name) not in room.lying:
                needs = lying(item, name)
            case "use", (lamp,) if room.at and not any((lamp, name) in room.lying for name in room.in_reach):
                needs = lying(lamp, room.at)
            case "go", (name,):
                blind = not stands_apart(known, room.at, name)
                lost = f"The plan goes to {name}, which is already in reach." if name in room.in_reach else None
            case "open" | "close" | "move", (*_, name):
                blind = not room.has_met(name) and name not in room.open
        room.apply(action)
        steps.append(Step(action, ROOM, ROOM, needs, lost, blind, wins=bool(goal and room.meets(goal))))
    return steps

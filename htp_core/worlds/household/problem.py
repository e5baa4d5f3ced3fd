"""A household problem, and how it travels in a task."""

from dataclasses import dataclass

from htp_core.commitment import Action, exits_of, walks_from
from htp_core.phrases import counted
from htp_core.runs import Task
from htp_core.runs.events.base import Frozen
from htp_core.runs.events.episodes import Fact, Receptacle
from htp_core.worlds.loading import check_connected, check_listed

_WORDINGS = {"enter": "go to {}", "approach": "go to {}", "take": "take {} from {}", "move": "move {} to {}"}


class Told(Frozen):
    """`Task.data`. The lists are in alphabetical order, which says nothing of what is where."""

    rooms: tuple[str, ...]
    receptacles: tuple[str, ...]
    objects: tuple[str, ...]
    start: str
    item: str
    target: str


class Hidden(Frozen):
    """`Task.hidden`."""

    connections: tuple[Fact, ...]
    receptacles: tuple[Receptacle, ...]

    def holder_of(self, item: str) -> Receptacle:
        return next(receptacle for receptacle in self.receptacles if item in receptacle.contents)

    def path_length(self, told: Told) -> int:
        exits, source = exits_of(self.connections), self.holder_of(told.item).room
        end = next(receptacle.room for receptacle in self.receptacles if receptacle.name == told.target)
        walks = walks_from(source, exits)
        return len(walks[told.start]) + len(walks[end]) - 2


@dataclass(frozen=True)
class Problem:
    rooms: tuple[str, ...]
    house: Hidden
    start: str
    item: str
    target: str


def check(task: Task) -> None:
    """Raises ValueError unless the task is a problem that can be played."""
    told, house = Told.model_validate(task.data), Hidden.model_validate(task.hidden)
    ends = [room for fact in house.connections for room in (fact.place, fact.subject)]
    check_listed(told.rooms, [told.start, *ends, *(receptacle.room for receptacle in house.receptacles)], "rooms")
    check_listed(told.receptacles, [told.target], "receptacles")
    if sorted(receptacle.name for receptacle in house.receptacles) != sorted(told.receptacles):
        raise ValueError("its list of receptacles is not that of its house")
    objects = sorted(item for receptacle in house.receptacles for item in receptacle.contents)
    if objects != sorted(told.objects) or told.item not in objects:
        raise ValueError(f"'{told.item}' and its other objects must each lie in one receptacle")
    check_connected(told.rooms, house.connections)


def command(verb: str, *names: str) -> Action:
    """`enter` is going to a room, and `approach` is going to a receptacle."""
    text = _WORDINGS[verb].format(*names) if verb in _WORDINGS else " ".join((verb, *names))
    return Action(text, verb, names)


def to_task(id: str, problem: Problem, source: str) -> Task:
    receptacles = problem.house.receptacles
    told = Told(
        rooms=tuple(sorted(problem.rooms)),
        receptacles=tuple(sorted(receptacle.name for receptacle in receptacles)),
        objects=tuple(sorted(item for receptacle in receptacles for item in receptacle.contents)),
        start=problem.start,
        item=problem.item,
        target=problem.target,
    )
    return Task(
        domain="household",
        id=id,
        query=f"Rooms: {', '.join(told.rooms)}.\nReceptacles: {', '.join(told.receptacles)}.\n"
        f"Objects: {', '.join(told.objects)}.\nYou start in {told.start}. Get {told.item} to {told.target}.",
        data=told.model_dump(mode="json"),
        hidden=problem.house.model_dump(mode="json"),
        difficulty=counted(problem.house.path_length(told), "move"),
        source=source,
    )

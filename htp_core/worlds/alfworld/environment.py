"""A game on ALFWorld's engine, with the true contents of its room for viewers."""

from collections import defaultdict
from pathlib import Path

from htp_core.runs import Task
from htp_core.runs.events.episodes import Began, Receptacle, Room, Seen, Spot
from htp_core.worlds.alfworld import installation
from htp_core.worlds.alfworld.observer import ROOM, RoomObserver
from htp_core.worlds.alfworld.room import lying
from htp_core.worlds.engines.engine import Engine, Game
from htp_core.worlds.engines.environment import EngineEnvironment

ATTEMPTS = 20
"""The commitment paper's limit."""

ENGINE = Engine("ALFWorld", Path(__file__).with_name("adapter.py"), installation.python, installation.install)


class AlfworldGame(EngineEnvironment):
    def __init__(self, task: Task, reveal: bool = False) -> None:
        super().__init__(Game(ENGINE, task.hidden), RoomObserver(), reveal)

    def _with_truth(self, began: Began) -> Began:
        truth = self._game.reset().truth
        related: dict[tuple[str, str], list[str]] = defaultdict(list)
        for predicate, *names in truth:
            related[predicate, names[-1]].append(names[0])
        receptacles = tuple(
            Receptacle(
                name=name, room=ROOM, opens=("openable", name) in truth, contents=tuple(related["inreceptacle", name])
            )
            for name in (fact.subject for fact in began.seen.facts)
        )
        rooms = (Room(name=ROOM, x=0, y=0),)
        began = began.model_copy(update={"attempt_limit": ATTEMPTS, "rooms": rooms, "receptacles": receptacles})
        together = [names for (predicate, _), names in related.items() if predicate == "receptacleatlocation"]
        return _revealed(began, together) if self._reveal else began


def _revealed(began: Began, together: list[list[str]]) -> Began:
    lines = [
        f"The {each.name} is {'closed' if each.opens else 'a surface'}, "
        f"and holds {', '.join(each.contents) or 'nothing'}."
        for each in began.receptacles
    ]
    lines += [f"These share a spot: {', '.join(names)}." for names in together if len(names) > 1]
    seen = Seen(
        visited=ROOM,
        facts=(*began.seen.facts, *(lying(item, each.name) for each in began.receptacles for item in each.contents)),
        closed=tuple(each.name for each in began.receptacles if each.opens),
        spots=tuple(Spot(receptacles=tuple(names), complete=True) for names in together),
    )
    observation = "\n".join([began.observation, "", "This is all that the room holds:", *lines])
    return began.model_copy(update={"observation": observation, "seen": seen})

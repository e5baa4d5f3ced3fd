"""A coin game on the engine of TextWorldExpress, with its true map for viewers."""

import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

from htp_core.commitment import OPPOSITE, Knowledge, walks_from
from htp_core.errors import InputError
from htp_core.runs import Task
from htp_core.runs.events.episodes import Began, Seen
from htp_core.worlds.engines.engine import Engine, Game
from htp_core.worlds.engines.environment import EngineEnvironment
from htp_core.worlds.grid import cells_from, placed
from htp_core.worlds.textworld_coin.commands import command
from htp_core.worlds.textworld_coin.house import Walk, behind
from htp_core.worlds.textworld_coin.observer import COIN, DoorsObserver


def python() -> list[str]:
    needs = {
        "its package (pip install textworld-express)": find_spec("textworld_express"),
        "Java (install a runtime, so that `java` is on the PATH)": shutil.which("java"),
    }
    if missing := [what for what, found in needs.items() if not found]:
        raise InputError(f"The TextWorldExpress engine cannot run without {' and '.join(missing)}.")
    return [sys.executable, "-P"]


ENGINE = Engine("TextWorldExpress", Path(__file__).with_name("adapter.py"), python)


class CoinGame(EngineEnvironment):
    def __init__(self, task: Task, reveal: bool = False) -> None:
        super().__init__(Game(ENGINE, task.hidden), DoorsObserver(), reveal)

    def _with_truth(self, began: Began) -> Began:
        whole = _Survey(self._game).known
        connections, coin_room = tuple(fact for fact in whole.facts if fact.kind == "connection"), whole.place_of[COIN]
        truth = {
            "rooms": placed(whole.visited, cells_from(began.start, whole.exits)),
            "connections": connections,
            "item_room": coin_room,
            "path_length": len(walks_from(began.start, whole.exits)[coin_room]) - 1,
            "attempt_limit": len(connections) + 1,  # the commitment paper's limit
        }
        return began.model_copy(update=truth | (_told(began, whole) if self._reveal else {}))


class _Survey:
    """The engine does not tell its map, so this walks through every exit before the episode begins."""

    def __init__(self, game: Game) -> None:
        self._game, self._observer = game, DoorsObserver()
        self.known = Knowledge.at_start(self._observer.begin(game.reset().observation), complete=False)
        self._explore()

    def _explore(self) -> None:
        for way in filter(Walk(self.known).is_exit, OPPOSITE):
            if Walk(self.known).is_shut(way):
                self._do("open", way)
            if behind(self.known, self.known.room, way) not in self.known.visited:
                self._do("move", way)
                self._explore()
                self._do("move", OPPOSITE[way])

    def _do(self, verb: str, way: str) -> None:
        text = command(verb, way).text
        self.known = self.known.after(self._observer.after(text, self._game.step(text).observation))


def _told(began: Began, whole: Knowledge) -> dict[str, object]:
    doors = {(door.room, door.direction) for door in whole.doors}
    lines = [
        f"The {fact.text}{', behind a closed door' * ((fact.place, fact.direction) in doors)}." for fact in whole.facts
    ]
    return {
        "observation": "\n".join(["This is the whole map:", *lines, began.observation]),
        "seen": Seen(visited=began.start, facts=whole.facts, walls=began.seen.walls, doors=whole.doors),
    }

"""Where a plan of the coin game leads. Its moves name only directions, and may pass rooms that have no name yet."""

from collections.abc import Mapping, Sequence

from htp_core.commitment import Knowledge
from htp_core.runs.events.episodes import Fact
from htp_core.views.episodes.scene import Move
from htp_core.worlds.grid import Cell, beside
from htp_core.worlds.textworld_coin.commands import read, way_of
from htp_core.worlds.textworld_coin.house import Walk, behind, has_door


class Route:
    """It is followed from where the agent stands, up to the first wall that the agent has seen."""

    def __init__(self, known: Knowledge, cells: Mapping[str, Cell], actions: Sequence[str]) -> None:
        self.moves: list[Move] = []
        self.cells = dict(cells)
        walk = Walk(known)
        guessed: set[frozenset[str]] = set()  # by a move, or by opening a door before it
        for action in map(read, actions) if known.room in cells else ():
            start, way = walk.room, way_of(action)
            walk.take(action)
            if way and (needs := walk.steps[-1].needs):
                guessed.add(frozenset((needs.place, needs.subject)))
            if action.verb == "move" and way:
                assumed = frozenset((start, walk.room)) in guessed
                if assumed and known.has_seen(start):
                    break
                end = self.cells.setdefault(walk.room, beside(self.cells[start], way))
                self.moves.append({"start": self.cells[start], "end": end, "direction": way, "assumed": assumed})
        self._unnamed = self.cells.keys() - cells.keys()

    def holds(self, fact: Fact, known: Knowledge, cells: Mapping[str, Cell]) -> bool | None:
        """As `Knowledge.holds`, where an unnamed room is the one that has since been seen on its cell."""
        place = fact.place
        if place in self._unnamed:
            place = next((room for room, cell in cells.items() if cell == self.cells[fact.place]), place)
        if fact.direction and known.has_seen(place):
            return bool(behind(known, place, fact.direction)) or has_door(known, place, fact.direction)
        return None if fact.direction else known.holds(fact.model_copy(update={"place": place}))

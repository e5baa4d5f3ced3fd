"""The rule-based way to the coin: straight there once it has been seen, and else into the nearest unseen room."""

from contextlib import suppress
from itertools import pairwise

from htp_core.commitment import OPPOSITE, Knowledge, Route, walks_from
from htp_core.runs.events.episodes import Direction
from htp_core.worlds.grid import beside, cells_from
from htp_core.worlds.textworld_coin.commands import TAKE, command
from htp_core.worlds.textworld_coin.house import Walk, behind, has_door
from htp_core.worlds.textworld_coin.observer import COIN


def likeliest_route(known: Knowledge) -> Route:
    """The coin is taken to be as likely behind each unexplored exit as somewhere farther on."""
    walks = walks_from(known.room, known.exits)
    last: list[Direction] = []
    room, chance = known.place_of.get(COIN, known.room), 1.0
    if COIN not in known.place_of and (exits := _unexplored(known, list(walks))):
        (room, *last), chance = exits[0], 1 / (len(exits) + 1)
    walk = Walk(known)
    for way in [*(way for start, end in pairwise(walks[room]) if (way := known.exits[start][end])), *last]:
        if walk.is_shut(way):
            walk.take(command("open", way))
        walk.take(command("move", way))
    return [*((step.action, 1.0) for step in walk.steps), (TAKE, chance)]


def _unexplored(known: Knowledge, rooms: list[str]) -> list[tuple[str, Direction]]:
    """A closed door is passed over if the grid puts a visited room behind it."""
    exits = [
        (room, way)
        for room in rooms
        for way in OPPOSITE
        if room in known.visited and (has_door(known, room, way) or behind(known, room, way))
        if behind(known, room, way) not in known.visited
    ]
    with suppress(ValueError):
        cells = cells_from(known.room, known.exits)
        visited = {cells[room] for room in known.visited}
        return [(room, way) for room, way in exits if beside(cells[room], way) not in visited] or exits
    return exits

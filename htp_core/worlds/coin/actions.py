"""Coin Collector's actions: reading one, and following a plan across the map."""

from collections.abc import Sequence
from functools import lru_cache

from htp_core.commitment import Action, Knowledge, Names, Step, connection, words_of
from htp_core.runs.events.episodes import Direction
from htp_core.worlds.coin.problem import COIN, Told, move, take
from htp_core.worlds.grid import OFFSETS

_DIRECTIONS: dict[str, Direction] = {direction: direction for direction in OFFSETS}


def read(told: Told, text: str, from_solver: bool = False) -> Action:
    verb, *rest = words_of(text) or [""]
    found = _names(told.rooms).find(rest, lenient=from_solver) or []
    rooms = [(name, role) for name, role in found if name in told.rooms]
    ways = [_DIRECTIONS[name] for name, _ in found if name in _DIRECTIONS]
    if verb in ("move", "go", "walk") and len(rooms) == 2 and len(ways) == 1:
        (start, _), (end, role) = rooms
        return move(end, start, ways[0]) if role == "from" else move(start, end, ways[0])
    if verb in ("take", "pick", "pickup", "collect") and len(rooms) < 2 and COIN in dict(found) and not ways:
        return take(rooms[0][0] if rooms else told.coin)
    return Action(text.strip())


def trace(told: Told, knowledge: Knowledge, actions: Sequence[Action]) -> list[Step]:
    steps, room = [], knowledge.room
    for action in actions:
        before = after = action.names[0 if action.verb == "move" else 1] if action.verb else room
        lost = f"The plan acts from {before}, but the agent was in {room}." if before != room else None
        needs = None
        if action.verb == "move":
            after = action.names[1]
            needs = connection(before, after, _DIRECTIONS[action.names[2]])
        steps.append(Step(action, before, after, needs, lost, wins=action == take(told.coin)))
        room = after
    return steps


@lru_cache(maxsize=64)
def _names(rooms: tuple[str, ...]) -> Names:
    return Names([*rooms, *OFFSETS, COIN])

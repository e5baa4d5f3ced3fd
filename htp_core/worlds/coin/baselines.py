"""The paper's non-LLM baselines (its appendix C.3), apart from the oracle, which every world has."""

from itertools import combinations, pairwise
from random import Random

from htp_core.commitment import OPPOSITE, Action, Exits, Knowledge, as_far_as, walks_from
from htp_core.worlds.coin.problem import Told, move, take
from htp_core.worlds.coin.routes import likeliest_route
from htp_core.worlds.grid import OFFSETS


def frontier_bfs(told: Told, knowledge: Knowledge, random: Random) -> list[Action]:
    """It is not told where the coin is, and so notices it only in the same room."""
    if knowledge.room == told.coin:
        return [take(told.coin)]
    walks = walks_from(knowledge.room, knowledge.exits)
    return _moves(next(walk for room, walk in walks.items() if room not in knowledge.visited), knowledge.exits)


def aggressive_bfs(told: Told, knowledge: Knowledge, random: Random) -> list[Action]:
    exits = {room: dict(knowledge.exits.get(room, {})) for room in told.rooms}
    for first, second in combinations([room for room in told.rooms if not knowledge.has_seen(room)], 2):
        for way in OFFSETS:
            sides_free = way not in exits[first].values() and OPPOSITE[way] not in exits[second].values()
            if sides_free and second not in exits[first]:
                exits[first][second], exits[second][first] = way, OPPOSITE[way]
    walk = walks_from(knowledge.room, exits).get(told.coin)
    if walk is None:  # the guesses used up every free side before they joined the coin's room
        return as_far_as(likeliest_route(told, knowledge, ()), 0)
    return [*_moves(walk, exits), take(told.coin)]


class Probability:
    """It learns of a wall only by walking into it."""

    def __init__(self, told: Told) -> None:
        self._told = told
        self._refused: set[tuple[str, str]] = set()

    def __call__(self, knowledge: Knowledge, random: Random) -> list[Action]:
        room = knowledge.room
        if room == self._told.coin:
            return [take(room)]
        counts = dict(zip(OFFSETS, self._told.exit_counts[room], strict=True))
        ways = [way for way in OFFSETS if (room, way) not in self._refused]
        way = random.choices(ways, [counts[way] or 1 for way in ways])[0]
        # The draw is blind, but the action has to name a room: the one that lies there, or else any other.
        end = next((end for end, direction in knowledge.exits[room].items() if direction == way), None)
        if end is None:
            self._refused.add((room, way))
        return [move(room, end or self._told.coin, way)]


def _moves(walk: list[str], exits: Exits) -> list[Action]:
    return [move(start, end, way) for start, end in pairwise(walk) if (way := exits[start][end])]

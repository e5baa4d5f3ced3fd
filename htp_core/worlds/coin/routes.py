"""The rule-based way to the coin: the likeliest route, given what has been seen and the priors."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import count

from htp_core.commitment import OPPOSITE, Knowledge, Route
from htp_core.runs.events.episodes import Direction, Prior
from htp_core.worlds.coin.problem import Told, move, take
from htp_core.worlds.grid import OFFSETS, Cell, beside, cells_from

EXIT_CHANCE = 0.5
"""That a side of a room has an exit at all: nine rooms have 36 sides, and about 18 exits."""
NEVER_CERTAIN = 0.99
LENGTH_DISCOUNT = 0.999
"""Makes the shorter of two equally likely routes win."""

Stated = dict[tuple[str, str], dict[Direction, float]]
Leg = tuple[str, str, Direction, float]
"""From, to, the way, and the chance."""


def likeliest_route(told: Told, knowledge: Knowledge, priors: Sequence[Prior]) -> Route:
    """Dijkstra's algorithm over chances. Some route always exists, since the true map is among those it may guess."""
    stated = _still_open(priors, knowledge)
    cells = cells_from(knowledge.room, knowledge.exits)
    legs = _search(told, knowledge, stated, cells) or _search(told, knowledge, {}, None) or []
    return [*((move(start, end, way), chance) for start, end, way, chance in legs), (take(told.coin), 1.0)]


def _still_open(priors: Sequence[Prior], knowledge: Knowledge) -> Stated:
    stated: Stated = {}
    for prior in priors:
        fact = prior.fact
        if fact.direction and knowledge.holds(fact) is None:
            chance = min(prior.chance, NEVER_CERTAIN)
            stated.setdefault((fact.place, fact.subject), {})[fact.direction] = chance
            stated.setdefault((fact.subject, fact.place), {})[OPPOSITE[fact.direction]] = chance
    return stated


def _search(told: Told, knowledge: Knowledge, stated: Stated, cells: dict[str, Cell] | None) -> list[Leg] | None:
    """With `cells`, guesses must fit the grid. Each room is tried in one cell only, so that can miss every route."""
    unseen = [room for room in told.rooms if not knowledge.has_seen(room) and room not in knowledge.exits]
    order = count()
    queue: list[tuple[float, int, str, list[Leg], dict[str, Cell] | None]] = [(-1.0, 0, knowledge.room, [], cells)]
    settled = set()
    while queue:
        score, _, room, legs, cells = heappop(queue)
        if room == told.coin:
            return legs
        if room in settled:
            continue
        settled.add(room)
        for leg in _legs_from(room, unseen, knowledge, stated, cells):
            _, end, way, chance = leg
            if end not in settled:
                then = cells and {**cells, end: beside(cells[room], way)}
                heappush(queue, (score * chance * LENGTH_DISCOUNT, next(order), end, [*legs, leg], then))
    return None


def _legs_from(
    room: str, unseen: list[str], knowledge: Knowledge, stated: Stated, cells: dict[str, Cell] | None
) -> Iterator[Leg]:
    """The known exits, and the best guess at a way into each room that no known exit leads to."""
    known = knowledge.exits.get(room, {})
    yield from ((room, end, way, 1.0) for end, way in known.items() if way)
    if knowledge.has_seen(room):
        return
    taken = set(cells.values()) if cells else set()
    free = [way for way in OFFSETS if way not in known.values() and not (cells and beside(cells[room], way) in taken)]
    for end in unseen if free else ():
        chances = stated.get((room, end), {})
        blind = EXIT_CHANCE / len(unseen) * max(1 - sum(chances.values()), 1 - NEVER_CERTAIN)
        way = max(free, key=lambda way: chances.get(way, blind)) if chances else free[0]
        yield room, end, way, chances.get(way, blind)

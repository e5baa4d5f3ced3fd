"""A seeded set of 100 problems with the paper's properties, and the priors measured on it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations
from random import Random

from htp_core.commitment import connection, exits_of, walks_from
from htp_core.runs import Task
from htp_core.runs.events.episodes import Fact, Prior
from htp_core.worlds.coin.priors import random_statement
from htp_core.worlds.coin.problem import Problem, to_tasks
from htp_core.worlds.grid import OFFSETS, Cell, beside, cells_from
from htp_core.worlds.loading import SET_SIZE

ROOMS = tuple(f"room_{number}" for number in range(1, 10))
CONNECTIONS = (8, 11)
PATH_LENGTHS = [(2,)] * 42 + [(3,)] * 30 + [(4,)] * 13 + [(5, 6)] * 15
OF_EACH_KIND = 5
MOST_EXCEPTIONS = 20
"""The problems in which a likely statement may fail, or an unlikely one hold."""
PLANTED_EXCEPTIONS = 0.17
"""In the pool. Among maps drawn with no bias, five given statements would almost never hold together."""


@lru_cache(maxsize=16)
def generate(seed: int) -> Sequence[Task]:
    random = Random(f"coin {seed}")
    likely = random.sample(_draw_map([], random), OF_EACH_KIND)
    statements = list(likely)
    while len(statements) < 2 * OF_EACH_KIND:
        statements.append(random_statement(ROOMS, statements, random))
    problems = _pick_problems(statements, likely, random)
    held = Counter(fact for problem in problems for fact in _holding(statements, problem.connections))
    priors = tuple(
        Prior(fact=fact, chance=held[fact] / SET_SIZE) for fact in random.sample(statements, len(statements))
    )
    numbered = {str(number): replace(problem, priors=priors) for number, problem in enumerate(problems, 1)}
    return to_tasks(numbered, f"seed {seed}", count_exits=True)


def _pick_problems(statements: list[Fact], likely: list[Fact], random: Random) -> list[Problem]:
    """From an endless pool: each map that keeps the statements in bounds and has a path of the next length."""
    lengths = random.sample(PATH_LENGTHS, SET_SIZE)
    problems: list[Problem] = []
    exceptions: Counter[Fact] = Counter()
    while len(problems) < SET_SIZE:
        planted = [fact for fact in statements if (random.random() < PLANTED_EXCEPTIONS) != (fact in likely)]
        connections = _draw_map(planted, random)
        holding = _holding(statements, connections)
        odd = [fact for fact in statements if (fact in holding) != (fact in likely)]
        exits = exits_of(connections)
        ends = [
            (start, coin)
            for start in ROOMS
            for coin, walk in walks_from(start, exits).items()
            if len(walk) - 1 in lengths[len(problems)]
        ]
        if ends and all(exceptions[fact] < MOST_EXCEPTIONS for fact in odd):
            problem = Problem(ROOMS, *random.choice(ends), connections)
            if problem not in problems:
                problems.append(problem)
                exceptions.update(odd)
    # The bounds bind late in the picking, and the first N problems should be a fair sample.
    return random.sample(problems, SET_SIZE)


def _holding(statements: list[Fact], connections: tuple[Fact, ...]) -> list[Fact]:
    exits = exits_of(connections)
    return [fact for fact in statements if exits[fact.place].get(fact.subject) == fact.direction]


def _draw_map(planted: list[Fact], random: Random) -> tuple[Fact, ...]:
    """A connected map that holds as many of the planted statements as fit together."""
    kept: tuple[Fact, ...] = ()
    for fact in random.sample(planted, len(planted)):
        try:
            cells_from(fact.place, exits_of((*kept, fact)))
        except ValueError:
            continue
        kept += (fact,)
    while True:
        cells, joined = _lay_out(kept, random)
        if len({x for x, _ in cells.values()}) != 3 or len({y for _, y in cells.values()}) != 3:
            break
        kept = kept[:-1]  # they may leave no shape but 3×3
    exits = exits_of(joined)
    neighbours = [
        connection(start, end, direction)
        for start, end in combinations(ROOMS, 2)
        for direction in OFFSETS
        if beside(cells[start], direction) == cells[end]
    ]
    spare = [fact for fact in neighbours if fact.subject not in exits[fact.place]]
    extra = random.sample(spare, min(len(spare), max(random.randint(*CONNECTIONS) - len(joined), 0)))
    return tuple(fact for fact in neighbours if fact not in spare or fact in extra)


def _lay_out(kept: tuple[Fact, ...], random: Random) -> tuple[dict[str, Cell], tuple[Fact, ...]]:
    """The statements make rigid groups of rooms. Each group is joined on to the map at a random free side."""
    exits, joined = exits_of(kept), kept
    cells = cells_from(random.choice(ROOMS), exits)
    while left := [room for room in ROOMS if room not in cells]:
        anchor, room, direction = random.choice(list(cells)), random.choice(left), random.choice(list(OFFSETS))
        x, y = beside(cells[anchor], direction)
        group = {name: (x + dx, y + dy) for name, (dx, dy) in cells_from(room, exits).items()}
        if set(group.values()).isdisjoint(cells.values()):
            cells |= group
            joined += (connection(anchor, room, direction),)
    return cells, joined

"""A seeded set of 100 households with the paper's properties: no two share their contents, goal or tree."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from htp_core.commitment import connection
from htp_core.runs import Task
from htp_core.runs.events.episodes import Fact, Receptacle
from htp_core.worlds.household.furnishings import FURNISHINGS, ROOMS
from htp_core.worlds.household.problem import Hidden, Problem, to_task
from htp_core.worlds.loading import SET_SIZE

ROOMS_IN_A_HOUSE = 5
OBJECTS_IN_A_ROOM = 3


@lru_cache(maxsize=16)
def generate(seed: int) -> Sequence[Task]:
    random = Random(f"household {seed}")
    tasks: list[Task] = []
    used: set[object] = set()
    while len(tasks) < SET_SIZE:
        if problem := _draw(random):
            tree = frozenset(frozenset((fact.place, fact.subject)) for fact in problem.house.connections)
            marks = {tree, frozenset(problem.house.receptacles), (problem.item, problem.target)}
            if used.isdisjoint(marks):
                used |= marks
                tasks.append(to_task(str(len(tasks) + 1), problem, f"seed {seed}"))
    return tasks


def _draw(random: Random) -> Problem | None:
    """None if an early room took the furniture or the objects that a later one needs."""
    rooms = random.sample(ROOMS, ROOMS_IN_A_HOUSE)
    receptacles: list[Receptacle] = []
    for room in rooms:
        furnished = _furnish(room, receptacles, random)
        if furnished is None:
            return None
        receptacles += furnished
    source, item = random.choice([(holder, item) for holder in receptacles for item in holder.contents])
    target = random.choice([other.name for other in receptacles if other.room != source.room])
    house = Hidden(connections=_tree(rooms, random), receptacles=tuple(receptacles))
    return Problem(tuple(rooms), house, random.choice(rooms), item, target)


def _furnish(room: str, elsewhere: list[Receptacle], random: Random) -> list[Receptacle] | None:
    """A surface, a receptacle that opens, and a third of either kind."""
    taken = {name for receptacle in elsewhere for name in (receptacle.name, *receptacle.contents)}
    fitting = [name for name, furnishing in FURNISHINGS.items() if room in furnishing.rooms and name not in taken]
    names = random.sample(fitting, min(3, len(fitting)))
    if len(names) < 3 or len({FURNISHINGS[name].opens for name in names}) < 2:
        return None
    contents: dict[str, list[str]] = {name: [] for name in names}
    for _ in range(OBJECTS_IN_A_ROOM):
        places = [(name, item) for name in names for item in FURNISHINGS[name].objects if item not in taken]
        if not places:
            return None
        name, item = random.choice(places)
        contents[name].append(item)
        taken.add(item)
    return [
        Receptacle(name=name, room=room, opens=FURNISHINGS[name].opens, contents=tuple(sorted(contents[name])))
        for name in sorted(names)
    ]


def _tree(rooms: list[str], random: Random) -> tuple[Fact, ...]:
    return tuple(connection(random.choice(rooms[:index]), room) for index, room in enumerate(rooms) if index)

"""The games of a seed. Each is only a seed and a size for the engine, so listing them needs no engine."""

from htp_core.phrases import counted
from htp_core.runs import Task
from htp_core.worlds.loading import SET_SIZE

ROOMS = range(1, 12)

_ENGINE_SEEDS = range(2**31)


def generate(seed: int, rooms: int = ROOMS[-1]) -> list[Task]:
    """Seed 0 has the engine's seeds 0 to 99, seed 1 the next hundred, and so on."""
    return [
        Task(
            domain="textworld-coin",
            id=str(index + 1),
            query="Search the rooms for the coin, and take it.",
            hidden={"seed": (seed * SET_SIZE + index) % len(_ENGINE_SEEDS), "rooms": rooms},
            difficulty=counted(rooms, "room"),
            source=f"seed {seed}",
        )
        for index in range(SET_SIZE)
    ]


def check(task: Task) -> None:
    for name, allowed in (("seed", _ENGINE_SEEDS), ("rooms", ROOMS)):
        if type(value := task.hidden.get(name)) is not int or value not in allowed:
            raise ValueError(f"its '{name}' must be a number from {allowed[0]} to {allowed[-1]}")

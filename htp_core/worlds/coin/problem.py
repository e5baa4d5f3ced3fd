"""A Coin Collector problem, and how it travels in a task."""

from collections import Counter
from dataclasses import dataclass

from htp_core.commitment import Action, exits_of, walks_from
from htp_core.phrases import counted
from htp_core.runs import Task
from htp_core.runs.events.base import Frozen
from htp_core.runs.events.episodes import Direction, Fact, Prior
from htp_core.worlds.grid import OFFSETS, cells_from
from htp_core.worlds.loading import check_connected, check_listed

COIN = "coin"


@dataclass(frozen=True)
class Problem:
    rooms: tuple[str, ...]
    start: str
    coin: str
    connections: tuple[Fact, ...]
    priors: tuple[Prior, ...] = ()


class Told(Frozen):
    """`Task.data`."""

    rooms: tuple[str, ...]
    start: str
    coin: str
    priors: tuple[Prior, ...]
    exit_counts: dict[str, tuple[int, int, int, int]]
    """In how many problems of the set each room has an exit to the north, east, south and west."""


class Hidden(Frozen):
    """`Task.hidden`."""

    connections: tuple[Fact, ...]


def check(task: Task) -> None:
    """Raises ValueError unless the task is a problem that can be played."""
    told, connections = Told.model_validate(task.data), Hidden.model_validate(task.hidden).connections
    facts = [*connections, *(prior.fact for prior in told.priors)]
    ends = [room for fact in facts for room in (fact.place, fact.subject)]
    check_listed(told.rooms, [told.start, told.coin, *ends], "rooms")
    check_listed(list(told.exit_counts), told.rooms, "rooms with exit counts")
    if not all(fact.kind == "connection" and fact.direction for fact in facts):
        raise ValueError("a connection has no direction")
    check_connected(told.rooms, connections)
    cells_from(told.start, exits_of(connections))


def move(start: str, end: str, direction: Direction) -> Action:
    return Action(f"(move {start} {end} {direction})", "move", (start, end, direction))


def take(room: str) -> Action:
    return Action(f"(take {COIN} {room})", "take", (COIN, room))


def to_tasks(problems: dict[str, Problem], source: str, count_exits: bool) -> list[Task]:
    """Exits are counted only over a set so large that the counts give no one map away."""
    counts = Counter(
        (room, direction)
        for problem in (problems.values() if count_exits else ())
        for room, exits in exits_of(problem.connections).items()
        for direction in exits.values()
    )
    tasks = []
    for id, problem in problems.items():
        rooms, start, coin = problem.rooms, problem.start, problem.coin
        exit_counts = {room: tuple(counts[room, direction] for direction in OFFSETS) for room in rooms}
        told = Told(rooms=rooms, start=start, coin=coin, priors=problem.priors, exit_counts=exit_counts)
        tasks.append(
            Task(
                domain="coin",
                id=id,
                query=f"The rooms are {', '.join(rooms)}. You start in {start}. Take the coin, which is in {coin}.",
                data=told.model_dump(mode="json"),
                hidden=Hidden(connections=problem.connections).model_dump(mode="json"),
                difficulty=counted(len(walks_from(start, exits_of(problem.connections))[coin]) - 1, "move"),
                source=source,
            )
        )
    return tasks

"""The priors as an agent is told them."""

from collections.abc import Sequence
from random import Random

from htp_core.commitment import connection
from htp_core.runs import Task
from htp_core.runs.events.episodes import Fact, Prior
from htp_core.worlds.coin.problem import Told
from htp_core.worlds.grid import OFFSETS


def stated_priors(task: Task, noise: float, seed: int) -> tuple[Prior, ...]:
    """With chance `noise`, a statement is swapped for a random one that is stated just as confidently.

    The draws do not depend on `noise`, so what is wrong at one level stays wrong at every higher one.
    """
    told = Told.model_validate(task.data)
    if not noise:
        return told.priors
    random = Random(f"noise {seed} {task.query}")
    taken, stated = [prior.fact for prior in told.priors], []
    for prior in told.priors:
        draw, wrong = random.random(), random_statement(told.rooms, taken, random)
        taken.append(wrong)
        stated.append(Prior(fact=wrong, chance=prior.chance) if draw < noise else prior)
    return tuple(stated)


def random_statement(rooms: Sequence[str], taken: Sequence[Fact], random: Random) -> Fact:
    """About two rooms that no statement in `taken` joins, if a few draws find such a pair."""
    pairs = {(fact.place, fact.subject) for fact in taken}
    for _ in range(50):
        start, end = random.sample(rooms, 2)
        if (start, end) not in pairs and (end, start) not in pairs:
            break
    return connection(start, end, random.choice(list(OFFSETS)))

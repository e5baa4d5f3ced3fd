"""Seeded tasks. Any arrangement can be reached from any other, so every one is solvable."""

from random import Random

from htp_core.domains.blocksworld.statements import make_task
from htp_core.domains.blocksworld.subgoals import tower_by_tower
from htp_core.domains.blocksworld.vocabulary import COLOURS, Vocabulary
from htp_core.domains.blocksworld.world import Problem, State
from htp_core.errors import InputError
from htp_core.runs import Task

SIZES = range(3, len(COLOURS) + 1)


def generate(words: Vocabulary, seed: int, number: int, size: int | None) -> Task:
    """A seed gives the same problem in both vocabularies, so that runs on them can be compared."""
    if size is not None and size not in SIZES:
        raise InputError(f"A generated task has {SIZES[0]} to {SIZES[-1]} {words.noun}s, not {size}.")
    random = Random(f"blocks {seed} {number}")
    blocks = words.names[: size or random.choice((4, 5))]
    while True:
        goal = [fact for fact in _arrangement(random, blocks).facts() if fact.kind == "on"]
        random.shuffle(goal)
        problem = Problem(_arrangement(random, blocks), tuple(goal))
        to_build = [fact for fact in tower_by_tower(problem) if fact.kind == "on"]
        something_is_in_the_way = any(problem.start.above(fact.blocks[0]) for fact in to_build)
        if something_is_in_the_way and len(to_build) >= (len(blocks) + 1) // 2:
            return make_task(words, problem, str(number), f"seed {seed}")


def _arrangement(random: Random, blocks: tuple[str, ...]) -> State:
    towers: list[tuple[str, ...]] = []
    for block in random.sample(blocks, len(blocks)):
        at = random.randrange(len(towers) + 1)
        towers[at : at + 1] = [(*towers[at], block) if at < len(towers) else (block,)]
    return State(tuple(towers))

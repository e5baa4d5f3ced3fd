"""Sub-goals by rules of thumb: how to reach one, and some orders to take them in."""

from collections.abc import Sequence
from itertools import chain

from htp_core.domains.blocksworld.world import Action, Fact, Problem, State, clear, lower, placed, stacked, supports

Order = tuple[Fact, ...]


def reach(state: State, subgoal: Fact) -> list[list[Action]]:
    """The actions for each part of a sub-goal: clearing each of its blocks, then the move.

    It sees no other sub-goal, so it will take apart what an earlier one built.
    """
    if state.holds(subgoal):
        return [[] for _ in range(len(subgoal.blocks) + 1)]
    parts = []
    for block in subgoal.blocks:
        actions = [lower(state.held, None)] if state.held else []
        for covering in state.above(block):
            actions += [state.lift(covering), lower(covering, None)]
        parts.append(actions)
        state = state.after(*actions)
    [(block, support)] = supports([subgoal]).items()
    return [*parts, [] if state.holds(subgoal) else [state.lift(block), lower(block, support)]]


def actions_for(state: State, subgoal: Fact) -> list[Action]:
    return list(chain.from_iterable(reach(state, subgoal)))


def tower_by_tower(problem: Problem) -> Order:
    return tuple(chain.from_iterable(_to_build(problem)))


def cheapest_first(problem: Problem) -> Order:
    """Each tower from the bottom up, always going on with the one whose next block is easiest to place."""
    towers, state, order = _to_build(problem), problem.start, []
    while any(towers):
        _, index = min((len(actions_for(state, tower[0])), index) for index, tower in enumerate(towers) if tower)
        order.append(towers[index].pop(0))
        state = state.after(*actions_for(state, order[-1]))
    return tuple(order)


def as_listed(problem: Problem) -> Order:
    return tuple(fact for fact in problem.goal if fact.kind in ("on", "ontable"))


def from_scratch(problem: Problem) -> Order:
    """Everything onto the table, then each tower from the bottom up."""
    down = [placed(block, None) for tower in problem.start.towers for block in tower[:0:-1]]
    flat = State(tuple((block,) for block in problem.blocks))
    return (*down, *tower_by_tower(Problem(flat, problem.goal)))


def top_first(problem: Problem) -> Order:
    return tower_by_tower(problem)[::-1]


def _to_build(problem: Problem) -> list[list[Fact]]:
    """For each tower of the goal, from the bottom up, the placements that are not yet final."""
    wanted, settled = supports(problem.goal), _settled(problem)
    in_the_way = [
        block for fact in problem.goal if fact.kind == "clear" for block in problem.start.above(fact.blocks[0])[-1:]
    ]
    towers: Sequence[Sequence[str]] = stacked(dict.fromkeys(in_the_way) | wanted)
    return [[placed(block, wanted.get(block)) for block in tower if block not in settled] for tower in towers]


def _settled(problem: Problem) -> set[str]:
    """The blocks that never need to move: nothing is wrong with where they stand, or with anything under them."""
    wanted, settled = supports(problem.goal), set()
    wanted_on = {support: block for block, support in wanted.items() if support}
    for tower in problem.start.towers:
        for block, support in zip(tower, (None, *tower), strict=False):
            blocking = support and (wanted_on.get(support, block) != block or clear(support) in problem.goal)
            if blocking or wanted.get(block, support) != support:
                break
            settled.add(block)
    return settled

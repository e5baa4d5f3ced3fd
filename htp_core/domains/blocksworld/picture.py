"""The towers at the start and in the goal, with the order in which each hyperchain builds the goal."""

from functools import cache

from htp_core.domains.blocksworld.outline import Reader
from htp_core.domains.blocksworld.statements import read_fact, read_problem
from htp_core.domains.blocksworld.vocabulary import PLAIN
from htp_core.domains.blocksworld.world import clear, placed, stacked, supports
from htp_core.domains.task_pictures import BlocksTask, GoalTower, Outlines
from htp_core.runs import Task


def draw_task(task: Task, outlines: Outlines) -> BlocksTask:
    problem = read_problem(PLAIN, task.query, f"Task {task.id}")
    reader, goal = Reader(PLAIN, problem), problem.goal
    named = dict.fromkeys(block for fact in goal for block in fact.blocks)
    towers = [
        GoalTower(tower, placed(tower[0], None) in goal, clear(tower[-1]) in goal)
        for tower in stacked(named | supports(goal))
    ]

    @cache
    def block_placed(label: str) -> str | None:
        fact = read_fact(reader.reworded(label), PLAIN.subgoals)
        return fact.blocks[0] if fact and fact in goal else None

    orders = {
        outline.id: [block_placed(label) for label in division.children]
        for outline in outlines
        for division in outline.divisions
        if not division.depth
    }
    return BlocksTask(list(problem.start.towers), towers, orders)

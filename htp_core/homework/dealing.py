"""Dealing each student their own tasks: ones on which the goal can be met, and that are about equally hard.

The rules see only what a student sees. So if they meet a goal on a task, a student can.
"""

import re
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import count, islice
from random import Random
from statistics import median_low
from typing import Any

from cachetools import LRUCache, cached

from htp_core.errors import InputError
from htp_core.experiments.tasks import benchmark_of, generator_of, world_tasks
from htp_core.homework.assignment import Assignment, Problem
from htp_core.models.manual import manual_answer
from htp_core.models.rules import Rules
from htp_core.phrases import counted
from htp_core.runs import Header, Question, Run, Task, engine, new_header, replay
from htp_core.runs.events.common import RULES, Answered, Who

SOURCE = "homework"
"""A dealt task names no seed and no number, since an address could then play it with its map revealed."""

_SETS = 40
"""Of a world's problems, for one task of an assignment. A set takes a tenth of a second to generate."""
_SURVEYED, _ENOUGH = 100, 7
"""A goal is refused unless the rules meet it on so many of the first so many tasks."""
_MOST_TRIED = 2_000
_ALIKE = 0.2
_LONGEST_CLICKED = 8
_SLOT = re.compile(r"homework-(\d{1,2})-try-(\d{1,2})")


@dataclass(frozen=True)
class _Level:
    """How hard the tasks of one problem are to be."""

    size: int
    effort: tuple[tuple[str, int], ...]
    """What the rules typically spend."""
    needs_thought: bool
    """False for a goal so loose that clicks alone meet it nearly everywhere."""


def check_goals(assignment: Assignment, name: str) -> None:
    """Refuses an assignment with a goal that cannot be met."""
    for number, problem in enumerate(assignment.task, 1):
        try:
            _level(assignment.seed, number, problem.essence)
        except InputError as error:
            raise InputError(f"{name}: task {number}: {error}") from error


def dealt(assignment: Assignment, student: str, number: int, attempt: int) -> Task:
    """A student's task for one try at the Nth problem. Each try has another, since a second would know the map."""
    task = _dealt(assignment.seed, number, assignment.task[number - 1].essence, student.casefold(), attempt)
    return task.model_copy(update={"id": f"homework-{number}-try-{attempt}", "source": SOURCE})


def header_of(assignment: Assignment, student: str, number: int, attempt: int) -> Header:
    task, settings = dealt(assignment, student, number, attempt), assignment.task[number - 1].settings
    return new_header(task, settings, Who(kind="manual", name=student))


def slot_of(task: Task) -> tuple[int, int] | None:
    """The problem and the try that a task claims to be dealt for."""
    found = _SLOT.fullmatch(task.id)
    return (int(found[1]), int(found[2])) if found else None


@lru_cache(maxsize=1024)
def _dealt(seed: int, number: int, problem: Problem, student: str, attempt: int) -> Task:
    level = _level(seed, number, problem)
    earlier = [_dealt(seed, number, problem, student, each) for each in range(1, attempt)]
    candidates = _candidates(seed, number, problem, level.size, f"{student} {attempt}")
    for task in islice(candidates, _MOST_TRIED):
        if task not in earlier and _suits(task, problem, level):
            return task
    raise InputError(f"No task could be found on which the goal of task {number} can be met.")


@cached(LRUCache(20_000), key=lambda task, *rest: (task.source, task.id, *rest), lock=threading.Lock())
def _suits(task: Task, problem: Problem, level: _Level) -> bool:
    run = _by_rules(task, problem)
    if not (problem.is_met_by(run) and _is_alike(_effort(problem, run), dict(level.effort))):
        return False
    return not (level.needs_thought and is_met_without_thought(task, problem))


@lru_cache(maxsize=256)
def _level(seed: int, number: int, problem: Problem) -> _Level:
    size = _size(seed, number, problem)
    played, met = [], []
    for task in islice(_candidates(seed, number, problem, size, ""), _SURVEYED):
        played.append(run := _by_rules(task, problem))
        if problem.is_met_by(run):
            met.append(run)
        if len(met) == _ENOUGH:
            break
    else:
        raise InputError(_why_refused(problem, played, len(met)))
    efforts = [_effort(problem, run) for run in met]
    middle = median_low(sum(each.values()) for each in efforts)
    typical = next(each for each in efforts if sum(each.values()) == middle)
    alike = (run.header.task for run, effort in zip(met, efforts, strict=True) if _is_alike(effort, typical))
    return _Level(size, tuple(typical.items()), any(not is_met_without_thought(task, problem) for task in alike))


def _why_refused(problem: Problem, played: list[Run], met: int) -> str:
    solved = sorted((run for run in played if run.success), key=lambda run: run.api_calls or 0)
    typical = f" A typical one is {problem.outcome(solved[len(solved) // 2])}." if solved else ""
    return (
        f"the goal “{problem.goal}” is out of reach: rule-based play meets it on {met} of {len(played)} tasks, "
        f"and must on {_ENOUGH}.{typical} Loosen the goal, or choose another size."
    )


def _effort(problem: Problem, run: Run) -> dict[str, int]:
    return {key: spent for key, spent in problem.spent(run).items() if key == "calls" or key in problem.limits}


def _is_alike(effort: dict[str, int], typical: dict[str, int]) -> bool:
    return all(abs(effort.get(key, 0) - usual) <= max(1, _ALIKE * usual) for key, usual in typical.items())


def _candidates(seed: int, number: int, problem: Problem, size: int, whose: str) -> Iterator[Task]:
    """Without end. `whose` decides their order."""
    random = Random(f"homework {seed} {number} {whose}")
    if not problem.is_episode:
        generate = generator_of(problem.exercise)
        yield from (generate(seed, random.getrandbits(48), size) for _ in count())
    while True:
        for index in random.sample(range(_SETS), _SETS):
            tasks = _set_of(problem.exercise, _set_seed(seed, number, index), size)
            yield from random.sample(tasks, len(tasks))


def _set_seed(seed: int, number: int, index: int) -> int:
    return Random(f"homework set {seed} {number} {index}").getrandbits(48)


@lru_cache(maxsize=8 * _SETS)
def _set_of(world: str, seed: int, size: int) -> list[Task]:
    return [task for task in world_tasks(world, None, (), None, seed) if _moves(task) == size]


def _size(seed: int, number: int, problem: Problem) -> int:
    if not problem.is_episode:
        sizes = benchmark_of(problem.exercise).sizes
        return problem.size or sizes[min(1, len(sizes) - 1)]
    moves = [_moves(task) for task in world_tasks(problem.exercise, None, (), None, _set_seed(seed, number, 0))]
    if problem.size is not None and problem.size not in moves:
        usual = ", ".join(map(str, sorted(set(moves))))
        raise InputError(
            f"size: the shortest way hardly ever takes {counted(problem.size, 'move')}. Choose from {usual}."
        )
    return problem.size or median_low(moves)


def _moves(task: Task) -> int:
    first = task.difficulty.partition(" ")[0]
    return int(first) if first.isdecimal() else 0


def _by_rules(task: Task, problem: Problem) -> Run:
    return replay.drive(Run(new_header(task, problem.settings, RULES), ()), engine, Rules()).run


def is_met_without_thought(task: Task, problem: Problem) -> bool:
    """By always clicking the first option: once for each answer, or for as long as there is one."""
    header = new_header(task, problem.settings, Who(kind="manual"))
    return any(problem.is_met_by(_clicked(header, problem, most)) for most in (1, _LONGEST_CLICKED))


def _clicked(header: Header, problem: Problem, most: int) -> Run:
    return replay.drive(Run(header, ()), engine, _FirstOption(most, problem.calls)).run


class _FirstOption:
    who = Who(kind="manual")
    concurrency = 1

    def __init__(self, most: int, calls: int | None) -> None:
        self._most, self._calls, self._made = most, calls, 0

    def answer(self, question: Question[Any], prompt: str) -> Answered | None:
        if question.menu is None or self._made == self._calls:
            return None
        menu, picks = question.menu(), list[str]()
        while len(picks) < max(self._most, menu.least) and (options := menu.options(picks)):
            picks.append(options[0])
        self._made += 1
        return manual_answer(question.id, menu.reply(picks), "") if len(picks) >= menu.least else None

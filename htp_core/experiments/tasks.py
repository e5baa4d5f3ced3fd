"""The tasks that a user asks for: from a file or a seed, and all, some or a sample of them."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import TypeVar

from htp_core.domains import DOMAINS
from htp_core.domains.domain import Benchmark, Generate
from htp_core.errors import InputError
from htp_core.files import Unusable, read_bytes, read_text, remarks_on, some_usable, usable
from htp_core.methods.htp import parse_library
from htp_core.phrases import by_ease
from htp_core.runs import Task
from htp_core.worlds import WORLDS

T = TypeVar("T")

MOST_GENERATED = 10_000


def benchmark_of(domain: str) -> Benchmark:
    benchmark = DOMAINS.named(domain).benchmark
    if benchmark is None:
        raise InputError(f"The domain '{domain}' has no benchmark tasks and no checker.")
    return benchmark


def generator_of(domain: str) -> Generate:
    if (generate := benchmark_of(domain).generate) is None:
        raise InputError(f"The domain '{domain}' has no generated tasks. Its tasks come from --tasks PATH.")
    return generate


def generating_domains() -> list[str]:
    """The benchmarks whose tasks can come from a seed."""
    return [name for name, domain in DOMAINS.items() if domain.benchmark and domain.benchmark.generate]


def planning_tasks(
    domain: str,
    file: Path | None,
    ids: Sequence[str],
    count: int | None,
    seed: int,
    size: int | None = None,
    database: Path | None = None,
    warn: Callable[[str], None] = warnings.warn,
    sample: int | None = None,
) -> Sequence[Task]:
    """The tasks of a file, or else generated ones, which `ids` names by their number from 1.

    `warn` is told of the tasks in the file that cannot be used.
    """
    benchmark = benchmark_of(domain)
    if file:
        if size is not None:
            raise InputError(f"A size is for generated tasks, and these come from {file.name}.")
        return narrow(benchmark.load(file, database), ids, count, file.name, warn, sample, seed)
    generate = generator_of(domain)
    if database:
        raise InputError("A database goes with a file of tasks. Generated tasks bring their own knowledge.")
    if size is not None and size not in benchmark.sizes:
        sizes = ", ".join(map(str, benchmark.sizes))
        raise InputError(f"A generated {domain} task cannot have {size} {benchmark.size_unit}. Choose from {sizes}.")
    _check_one_way(ids, count, sample)
    if (count or sample or 0) > MOST_GENERATED:
        raise InputError(f"At most {MOST_GENERATED:,} tasks are generated at once.")
    if strange := [id for id in ids if not (id.isdecimal() and len(id) < 10 and int(id) > 0)]:
        raise InputError(f"There is no task '{strange[0]}': generated tasks are numbered from 1.")
    if sample:
        sizes_drawn = _evenly([size] if size else benchmark.sizes, sample)
        return [generate(seed, number, each) for number, each in enumerate(sizes_drawn, 1)]
    numbers = list(dict.fromkeys(map(int, ids)))[:count] or range(1, (count or 1) + 1)
    return [generate(seed, number, size) for number in numbers]


def own_task(query: str, rules: Path | None, knowledge: Sequence[Path]) -> Task:
    from htp_core.domains.custom import custom_task, read_knowledge

    if rules:
        parse_library(read_text(rules), rules.name)  # so that an error names the file
    texts = [read_knowledge(read_bytes(file), file.name) for file in knowledge]
    return custom_task(query, read_text(rules) if rules else None, texts)


def default_model(domain: str) -> str:
    """No rule knows a user's own problem or domain, so there the user answers."""
    benchmark = DOMAINS.named(domain).benchmark
    return "rules" if benchmark and benchmark.generate else "manual"


def world_tasks(
    name: str,
    file: Path | None,
    ids: Sequence[str],
    count: int | None,
    seed: int,
    warn: Callable[[str], None] = warnings.warn,
    rooms: int | None = None,
    sample: int | None = None,
) -> Sequence[Task]:
    world = WORLDS.named(name)
    if rooms is not None and not world.rooms:
        sized = ", ".join(other for other, each in WORLDS.items() if each.rooms)
        raise InputError(f"{world.title} has no choice of the number of rooms. That is for: {sized}.")
    if world.rooms and rooms is not None and rooms not in (allowed := world.rooms.allowed):
        raise InputError(f"{world.title} has {allowed[0]} to {allowed[-1]} rooms, and not {rooms}.")
    if file is None:
        if world.generate is None:
            raise InputError(
                f"{world.title} has no generated problems. Name a folder or a file of its games, as in --tasks DIR."
            )
        tasks = world.rooms.generate(seed, rooms) if world.rooms and rooms else world.generate(seed)
        return narrow(tasks, ids, count, f"The set of seed {seed}", warn, sample, seed)
    if world.load is None:
        raise InputError(f"{world.title} takes no file of problems. They are generated from the seed.")
    return narrow(world.load(file), ids, count, file.name, warn, sample, seed)


def narrow(
    tasks: Sequence[Task | Unusable],
    ids: Sequence[str],
    count: int | None,
    source: str,
    warn: Callable[[str], None],
    sample: int | None = None,
    seed: int = 0,
) -> Sequence[Task]:
    """The first `count` sound tasks among those that `ids` names, or else a sample."""
    _check_one_way(ids, count, sample)
    known = dict.fromkeys(task.id for task in tasks)
    if missing := [id for id in ids if id not in known]:
        raise InputError(f"{source} has no task '{missing[0]}'. Its first ids are {', '.join(list(known)[:5])}.")
    asked: list[Task | Unusable] = []
    unasked, sound = [], 0
    for task in tasks:
        if (not ids or task.id in ids) and sound != count:
            asked.append(task)
            sound += isinstance(task, Task)
        elif isinstance(task, Unusable):
            unasked.append(replace(task, asked=False))
    for remark in remarks_on([*some_usable(asked), *unasked]):
        warn(remark)
    return _sampled(usable(asked), sample, seed) if sample else usable(asked)


def _check_one_way(ids: Sequence[str], count: int | None, sample: int | None) -> None:
    if sample is not None and (ids or count):
        raise InputError("A sample is drawn from all the tasks, so it goes with neither --count nor --task.")


def _sampled(tasks: Sequence[Task], size: int, seed: int) -> list[Task]:
    """As many of each difficulty as there can be, in the file's order. The seed decides which."""
    levels: dict[str, list[int]] = {}
    for index in Random(seed).sample(range(len(tasks)), len(tasks)):
        levels.setdefault(tasks[index].difficulty, []).append(index)
    drawn: list[int] = []
    while len(drawn) < size and (left := by_ease(level for level in levels if levels[level])):
        drawn += [levels[level].pop() for level in _evenly(left, min(size - len(drawn), len(left)))]
    return [tasks[index] for index in sorted(drawn)]


def _evenly(levels: Sequence[T], count: int) -> list[T]:
    """Each level in turn, as often as all can have one more. The rest are spaced evenly from easy to hard."""
    rounds, rest = divmod(count, len(levels))
    return [*levels] * rounds + [levels[(2 * at + 1) * len(levels) // (2 * rest)] for at in range(rest)]

"""From what a user asked for to the headers of the runs: tasks × methods × settings × repeats."""

import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

from pydantic import ValidationError

from htp_core.domains import DOMAINS
from htp_core.domains.domain import Benchmark
from htp_core.errors import InputError
from htp_core.experiments.launch import with_sampling
from htp_core.files import Unusable, read_bytes, read_text, remarks_on, some_usable, usable
from htp_core.methods.htp import parse_library
from htp_core.models.choice import ModelChoice
from htp_core.phrases import listed
from htp_core.runs import Header, S, Settings, Task, describe, new_header
from htp_core.worlds import WORLDS

MOST_GENERATED = 10_000
MOST_RUNS = 200_000


@dataclass(frozen=True)
class Grid:
    headers: list[Header]
    """In task order."""
    skipped: list[str]
    """Why some combinations were left out."""


def benchmark_of(domain: str) -> Benchmark:
    benchmark = DOMAINS.named(domain).benchmark
    if benchmark is None:
        raise InputError(f"The domain '{domain}' has no benchmark tasks and no checker.")
    return benchmark


def planning_tasks(
    domain: str,
    file: Path | None,
    ids: Sequence[str],
    count: int | None,
    seed: int,
    size: int | None = None,
    database: Path | None = None,
    warn: Callable[[str], None] = warnings.warn,
) -> Sequence[Task]:
    """The tasks of a file, or else generated ones, which `ids` names by their number from 1.

    `warn` is told of the tasks in the file that cannot be used.
    """
    benchmark = benchmark_of(domain)
    if file:
        if size is not None:
            raise InputError(f"A size is for generated tasks, and these come from {file.name}.")
        return _narrow(benchmark.load(file, database), ids, count, file.name, warn)
    if database:
        raise InputError("A database goes with a file of tasks. Generated tasks bring their own knowledge.")
    if size is not None and size not in benchmark.sizes:
        sizes = ", ".join(map(str, benchmark.sizes))
        raise InputError(f"A generated {domain} task cannot have {size} {benchmark.size_unit}. Choose from {sizes}.")
    if count and count > MOST_GENERATED:
        raise InputError(f"At most {MOST_GENERATED:,} tasks are generated at once.")
    if strange := [id for id in ids if not (id.isdecimal() and len(id) < 10 and int(id) > 0)]:
        raise InputError(f"There is no task '{strange[0]}': generated tasks are numbered from 1.")
    numbers = list(dict.fromkeys(map(int, ids)))[:count] or range(1, (count or 1) + 1)
    return [benchmark.generate(seed, number, size) for number in numbers]


def own_task(query: str, rules: Path | None, knowledge: Sequence[Path]) -> Task:
    from htp_core.domains.custom import custom_task, read_knowledge

    if rules:
        parse_library(read_text(rules), rules.name)  # so that an error names the file
    texts = [read_knowledge(read_bytes(file), file.name) for file in knowledge]
    return custom_task(query, read_text(rules) if rules else None, texts)


def default_model(domain: str) -> str:
    """No rule knows a user's own problem, so there the user answers."""
    return "rules" if DOMAINS.named(domain).benchmark else "manual"


def world_tasks(
    name: str,
    file: Path | None,
    ids: Sequence[str],
    count: int | None,
    seed: int,
    warn: Callable[[str], None] = warnings.warn,
    rooms: int | None = None,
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
        return _narrow(tasks, ids, count, f"The set of seed {seed}", warn)
    if world.load is None:
        raise InputError(f"{world.title} takes no file of problems. They are generated from the seed.")
    return _narrow(world.load(file), ids, count, file.name, warn)


def variants(shape: type[S], values: Mapping[str, Sequence[object] | None]) -> list[S]:
    """Every combination of the settings' values. A setting with no values keeps its default."""
    given = {name: options for name, options in values.items() if options}
    if strange := given.keys() - shape.model_fields.keys() - shape.all_options().keys():
        raise InputError(f"There is no setting '{min(strange)}'.")
    made = shape.in_one_batch(
        [variant(shape, dict(zip(given, picks, strict=True))) for picks in product(*given.values())]
    )
    for name in given.keys() & shape.all_options().keys():
        if not {each.method_name for each in made} & set(owners := shape.methods_with(name)):
            raise InputError(f"The option '{name}' is only for {listed(owners)}. Choose that, or leave the option out.")
        option = shape.all_options()[name]
        if option.default not in given[name] and not any(name in each.chosen_options for each in made):
            raise InputError(f"The option '{name}' changes nothing with these settings. {option.description}")
    return made


def variant(shape: type[S], values: Mapping[str, object]) -> S:
    try:
        return shape.model_validate(values)
    except ValidationError as error:
        raise InputError(f"Not a valid setting for {describe(error)}.") from error


def make_grid(
    tasks: Sequence[Task], settings: Sequence[Settings], choice: ModelChoice, seed: int, repeats: int = 1
) -> Grid:
    if len(tasks) * len(settings) * repeats > MOST_RUNS:
        raise InputError(f"That is more than the limit of {MOST_RUNS:,} runs in one batch.")
    who, skipped = choice.who, dict[str, None]()

    def headers_of(task: Task) -> Iterator[Header]:
        seen = set()
        for variant in settings:
            try:
                header = with_sampling(new_header(task, variant, who, seed), choice)
            except InputError as error:
                skipped[str(error)] = None
                continue
            if header.settings not in seen:  # variants may differ only in what their method does not use
                seen.add(header.settings)
                yield from (header.anew(repeat=repeat) for repeat in range(1, repeats + 1))

    headers = [header for task in tasks for header in headers_of(task)]
    if not headers:
        raise InputError(next(iter(skipped), "There is no task to run."))
    return Grid(headers, list(skipped))


def _narrow(
    tasks: Sequence[Task | Unusable], ids: Sequence[str], count: int | None, source: str, warn: Callable[[str], None]
) -> Sequence[Task]:
    """The first `count` sound tasks among those that `ids` names."""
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
    return usable(asked)

"""From what a user asked for to the headers of the runs: tasks × methods × settings × repeats."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from pydantic import ValidationError

from htp_core.errors import InputError
from htp_core.experiments.launch import with_sampling
from htp_core.experiments.splitting import Splitter
from htp_core.experiments.variants import PromptVariant, check_edited_prompts
from htp_core.models.choice import ModelChoice
from htp_core.phrases import listed
from htp_core.runs import Header, S, Settings, Task, describe
from htp_core.runs.sandbox import BrokenTemplate
from htp_core.runs.settings import SHARED

MOST_RUNS = 200_000


@dataclass(frozen=True)
class Grid:
    headers: list[Header]
    """In task order."""
    skipped: list[str]
    """Why some combinations were left out."""


def variants(shape: type[S], values: Mapping[str, Sequence[object] | None]) -> list[S]:
    """Every combination of the settings' values. A setting with no values keeps its default."""
    given = {name: options for name, options in values.items() if options}
    if strange := given.keys() - (shape.model_fields.keys() - {*SHARED}) - shape.all_options().keys():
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


def grid_of(
    tasks: Sequence[Task],
    settings: Sequence[Settings],
    choices: Sequence[ModelChoice],
    seed: int,
    repeats: int,
    own: PromptVariant,
    splitter: Splitter,
) -> Grid:
    """One model's runs after another's. One that can run nothing, as rules with a baseline, is skipped."""
    if repeats < 1:
        raise InputError("The repeats must be at least 1.")
    if len(tasks) * len(settings) * len(choices) * repeats > MOST_RUNS:
        raise InputError(f"That is more than the limit of {MOST_RUNS:,} runs in one batch.")
    grids, refusals = [], []
    for choice in choices:
        try:
            grids.append(make_grid(tasks, settings, choice, seed, repeats, own, splitter))
        except BrokenTemplate:
            raise
        except InputError as error:
            refusals.append(str(error))
    splitter.check()
    if not grids:
        raise InputError(refusals[0])
    skipped = dict.fromkeys(refusals + [reason for grid in grids for reason in grid.skipped])
    return Grid([header for grid in grids for header in grid.headers], list(skipped))


def make_grid(
    tasks: Sequence[Task],
    settings: Sequence[Settings],
    choice: ModelChoice,
    seed: int,
    repeats: int = 1,
    own: PromptVariant | None = None,
    splitter: Splitter | None = None,
) -> Grid:
    who, own, split, skipped = choice.who, own or PromptVariant(), (splitter or Splitter()).split, dict[str, None]()

    def headers_of(task: Task) -> Iterator[Header]:
        seen = set()
        for variant in settings:
            try:
                header = with_sampling(split(own.header(task, variant, who, seed), choice), choice)
            except BrokenTemplate:
                raise
            except InputError as error:
                skipped[str(error)] = None
                continue
            if header.settings not in seen:  # variants may differ only in what their method does not use
                seen.add(header.settings)
                yield from (header.anew(repeat=repeat) for repeat in range(1, repeats + 1))

    headers = [header for task in tasks for header in headers_of(task)]
    if not headers:
        raise InputError(next(iter(skipped), "There is no task to run."))
    check_edited_prompts(headers)
    return Grid(headers, list(skipped))

"""The Python API. docs/python-api.md shows each function at work."""

import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, overload

from htp_core.errors import InputError, RunStopped
from htp_core.experiments import judging, keywords, launch
from htp_core.experiments.batch import run_batch
from htp_core.experiments.study import Study
from htp_core.experiments.summary import summarize
from htp_core.models.choice import ModelChoice
from htp_core.models.prices import Pair, PriceList
from htp_core.phrases import counted
from htp_core.runs import Run, reading
from htp_core.runs.folders import locate
from htp_core.worlds import WORLDS

if TYPE_CHECKING:
    import networkx
    import pandas

    from htp_core.domains.custom.checker import OwnChecker

File = str | Path
Estimated = dict[str, Any]
"""What `--dry-run --json` prints."""


@overload
def plan(domain: str, *, dry_run: Literal[True], **options: Any) -> Estimated: ...
@overload
def plan(domain: str, *, dry_run: Literal[False] = False, **options: Any) -> Run: ...
def plan(
    domain: str,
    *,
    tasks: File | None = None,
    task: str | int | None = None,
    seed: int = 0,
    size: int | None = None,
    database: File | None = None,
    query: str | None = None,
    rules: File | None = None,
    knowledge: File | Sequence[File] = (),
    method: str = "htp",
    width: int = 2,
    branches: int = 3,
    depth: int | None = None,
    pruning: str = "llm",
    without: str | None = None,
    aids: bool = False,
    domain_file: File | None = None,
    checker: File | Callable[..., object] | None = None,
    prompts: File | None = None,
    label: str | None = None,
    model: str | None = None,
    base_url: str | None = None,
    api_key: str | None = None,
    temperature: float | None = None,
    max_tokens: int | None = None,
    max_calls: int | None = None,
    timeout: float | None = None,
    model_for: str | Mapping[str, str] | None = None,
    prices: Pair | None = None,
    prices_for: Mapping[str, Pair] | None = None,
    budget: float | None = None,
    dry_run: bool = False,
    out: File = launch.RUNS,
    **options: object,
) -> Run | Estimated:
    """Plan one task, as `htp plan` does: the first of the file or of the seed, unless `task` names another."""
    given = keywords.of_one_run(locals(), "domain") | {"count": 1 if query is None else None}
    return _one_run(keywords.read_planning, domain, given)


@overload
def play(world: str, strategy: str = ..., *, dry_run: Literal[True], **options: Any) -> Estimated: ...
@overload
def play(world: str, strategy: str = ..., *, dry_run: Literal[False] = False, **options: Any) -> Run: ...
def play(
    world: str,
    strategy: str = "conservative-planner",
    *,
    tasks: File | None = None,
    task: str | int | None = None,
    seed: int = 0,
    rooms: int | None = None,
    priors: str = "accurate",
    prior_noise: float = 0.0,
    observability: str = "partial",
    switch_after: int = 2,
    threshold: float = 0.5,
    prompts: File | None = None,
    label: str | None = None,
    model: str = "rules",
    base_url: str | None = None,
    api_key: str | None = None,
    temperature: float | None = None,
    max_tokens: int | None = None,
    max_calls: int | None = None,
    timeout: float | None = None,
    model_for: str | Mapping[str, str] | None = None,
    prices: Pair | None = None,
    prices_for: Mapping[str, Pair] | None = None,
    budget: float | None = None,
    dry_run: bool = False,
    out: File = launch.RUNS,
    **options: object,
) -> Run | Estimated:
    """Play one episode, as `htp play` does: the first of the file or of the seed, unless `task` names another."""
    return _one_run(keywords.read_playing, world, keywords.of_one_run(locals(), "world") | {"count": 1})


@overload
def batch(name: str, *, dry_run: Literal[True], **options: Any) -> Estimated: ...
@overload
def batch(name: str, *, dry_run: Literal[False] = False, **options: Any) -> "pandas.DataFrame": ...
def batch(name: str, *, dry_run: bool = False, **options: Any) -> "pandas.DataFrame | Estimated":
    """Run a whole study in a domain or a world, as `htp plan` and `htp play` do, and give its `results`.

    It takes the keywords of `plan` or `play`, and `count`, `sample`, `repeats` and `workers`. A list runs each value.
    """
    workers = options.pop("workers", None)
    if workers is not None and workers < 1:
        raise InputError("The workers must be at least 1.")
    read = keywords.read_playing if name in WORLDS else keywords.read_planning
    study, checker = read(name, options | {"dry_run": dry_run}, _warn)
    if dry_run:
        return study.estimate(_warn).fields()
    drafted, folder = study.begin(_warn), study.terms.folder
    if drafted.unfinished:
        ended = [summarize(drafted.unfinished)]
    else:
        ended = list(run_batch(drafted.headers, folder, study.choices, workers))
    runs = [_judged_or_warned(load_run(each.path), checker) for each in ended if each.path and not drafted.unfinished]
    for earlier in judging.judged_by_earlier_versions(study.headers, folder, checker) if checker else ():
        _judged_or_warned(earlier, checker)
    if errors := [f"Error in task {each.fields['task']}: {each.error}" for each in ended if each.error]:
        if len(errors) == len(drafted.headers):
            raise InputError(errors[0])
        _warn(f"{counted(len(errors), 'run')} could not go on. {errors[0]}")
    _check_not_stopped(study, max(ended, key=lambda each: (each.unavailable, bool(each.stopped))).stopped, folder)
    if drafted.unfinished:
        _warn(f"The rule library waits for an answer, which `htp resume` takes: {drafted.unfinished.run.path}")
    return _table(runs, study.terms.prices)


def amend(
    run: Run | File,
    node: int | str,
    say: str,
    *,
    model: str | None = None,
    base_url: str | None = None,
    api_key: str | None = None,
    temperature: float | None = None,
    max_tokens: int | None = None,
    max_calls: int | None = None,
    timeout: float | None = None,
    checker: File | Callable[..., object] | None = None,
    out: File = launch.RUNS,
) -> Run:
    """Change one node of a finished plan, named by its number or its label, as `htp amend` does. It is a new run."""
    from htp_core.domains.custom.checker import load_checker
    from htp_core.views.node_names import node_named

    parent = _run(run)
    if parent.plan is None:
        raise InputError("This run has no finished plan to amend.")
    if checker:
        judging.check_can_judge(parent)
    own_checker = load_checker(checker if callable(checker) else Path(checker)) if checker else None
    given = ModelChoice("rules", base_url, api_key, temperature, "", max_calls, max_tokens, "typed-address", timeout)
    choice = launch.going_on(parent, model, given)
    if model is None and choice.model == "rules":
        choice = choice.named("manual")
    number = node_named(parent, str(node), "`to_networkx` gives its nodes.")
    outcome = launch.amend(parent, number, say, Path(out), choice)
    _check_not_stopped(None, outcome.stopped, outcome.run.path)
    return judging.judged(outcome.run, own_checker)


def load_run(path: File) -> Run:
    """The run in a file, up to its last whole event."""
    return reading.load_run(Path(path))


def results(
    runs: Run | File | Iterable[Run | File], *, prices: Pair | None = None, prices_for: Mapping[str, Pair] | None = None
) -> "pandas.DataFrame":
    """One row a run. It takes runs, run files, and folders of them. With prices, it has the column `dollars`."""
    return _table(_runs([runs] if isinstance(runs, Run | File) else runs), PriceList.given(prices, prices_for))


def to_networkx(run: Run | File) -> "networkx.DiGraph[Any]":
    """A run's hypertree, with each hyperedge as a junction between a parent and its children."""
    from htp_core.views import graphs

    return graphs.to_networkx(_run(run))


def to_pyvis(run: Run | File) -> Any:
    """A run's hypertree as a `pyvis.network.Network`."""
    from htp_core.views import graphs

    return graphs.to_pyvis(_run(run))


@dataclass(frozen=True)
class Player:
    """A notebook draws it where it is a cell's last value."""

    runs: tuple[Run, ...]

    def _repr_html_(self) -> str:
        from htp_core.views.export import notebook_html

        return notebook_html(self.runs)


def show(run: Run | File, *others: Run | File) -> Player:
    """The player for a notebook. Several runs stand side by side."""
    return Player(tuple(map(_run, (run, *others))))


def _one_run(read: keywords.Reader, name: str, given: keywords.Keywords) -> Run | Estimated:
    study, checker = read(name, given, _warn)
    if study.terms.dry_run:
        return study.estimate(_warn).fields()
    drafted = study.begin(_warn)
    outcome = drafted.unfinished or launch.start(
        drafted.headers[0], locate(drafted.headers, study.terms.folder)[0], study.choices[0]
    )
    _check_not_stopped(study, outcome.stopped, outcome.run.path)
    return judging.judged(outcome.run, checker)


def _check_not_stopped(study: Study | None, reason: str | None, place: Path | None) -> None:
    if study and (budget := study.budget):
        if budget.has_stopped:
            raise RunStopped(f"{budget.status} All is kept in {place}. To go on, call again {budget.how_to_go_on}.")
        if budget.uncounted:
            _warn(budget.status)
    if reason:
        raise RunStopped(f"{reason} The same call again goes on with {place}")


def _judged_or_warned(run: Run, checker: "OwnChecker | None") -> Run:
    run, fault = judging.try_judging(run, checker)
    if fault:
        _warn(f"Task {run.header.task.id} is left unchecked. {fault}")
    return run


def _table(runs: Iterable[Run], prices: PriceList | None) -> "pandas.DataFrame":
    from htp_core.analysis.costs import dollars_of
    from htp_core.analysis.rows import frame_of, row_of

    frame = frame_of(map(row_of, runs))
    return frame.assign(dollars=dollars_of(frame, prices)) if prices else frame


def _warn(remark: str) -> None:
    warnings.warn(remark, stacklevel=2)


def _run(source: Run | File) -> Run:
    return source if isinstance(source, Run) else load_run(source)


def _runs(sources: Iterable[Run | File]) -> Iterable[Run]:
    for source in sources:
        if not isinstance(source, Run) and Path(source).is_dir():
            yield from map(load_run, reading.find_runs(Path(source)))
        else:
            yield _run(source)

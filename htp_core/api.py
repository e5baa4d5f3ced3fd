"""The Python API. docs/python-api.md shows each function at work."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from htp_core.commitment.settings import PlaySettings
from htp_core.errors import RunStopped
from htp_core.experiments import card_files, grid, launch
from htp_core.experiments.planning_request import PlanningRequest
from htp_core.experiments.tasks import default_model, world_tasks
from htp_core.experiments.variants import read_variant
from htp_core.methods.settings import PlanSettings
from htp_core.models.choice import ModelChoice
from htp_core.runs import Run, S, reading
from htp_core.runs.folders import locate

if TYPE_CHECKING:
    import networkx
    import pandas

File = str | Path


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
    out: File = launch.RUNS,
    **options: object,
) -> Run:
    """Plan one task, as `htp plan` does: the first of the file or of the seed, unless `task` names another."""
    request = PlanningRequest(
        domain=domain,
        file=_path(tasks),
        ids=_ids(task),
        count=1 if query is None else None,
        seed=seed,
        size=size,
        database=_path(database),
        domain_file=_path(domain_file),
        query=query,
        knowledge=list(map(Path, [knowledge] if isinstance(knowledge, File) else knowledge)),
        checker=checker if callable(checker) else _path(checker),
        rules=_path(rules),
        prompts=_path(prompts),
        label=label,
    )
    chosen = request.tasks(warnings.warn)
    if "cards" in options:
        options["cards"] = card_files.read_cards(options["cards"])
    settings = _variant(
        PlanSettings,
        method=method,
        width=width,
        branches=branches,
        depth=depth,
        pruning=pruning,
        without=without,
        aids=aids,
        **options,
    )
    model = model or default_model(domain)
    choice = ModelChoice(model, base_url, api_key, temperature, "", max_calls, max_tokens, "typed-address", timeout)
    return _start(grid.make_grid(chosen, settings, choice, seed, own=request.variant()), out, choice)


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
    out: File = launch.RUNS,
    **options: object,
) -> Run:
    """Play one episode, as `htp play` does: the first of the file or of the seed, unless `task` names another."""
    settings = _variant(
        PlaySettings,
        strategy=strategy,
        priors=priors,
        prior_noise=prior_noise,
        observability=observability,
        switch_after=switch_after,
        threshold=threshold,
        **options,
    )
    chosen = world_tasks(world, _path(tasks), _ids(task), 1, seed, rooms=rooms)
    choice = ModelChoice(model, base_url, api_key, temperature, "", max_calls, max_tokens, "typed-address", timeout)
    return _start(grid.make_grid(chosen, settings, choice, seed, own=read_variant(label, _path(prompts))), out, choice)


def load_run(path: File) -> Run:
    """The run in a file, up to its last whole event."""
    return reading.load_run(Path(path))


def results(runs: Run | File | Iterable[Run | File]) -> "pandas.DataFrame":
    """One row a run. It takes runs, run files, and folders of them."""
    from htp_core.analysis.rows import frame_of, row_of

    return frame_of(map(row_of, _runs([runs] if isinstance(runs, Run | File) else runs)))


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


def _start(runs: grid.Grid, out: File, choice: ModelChoice) -> Run:
    if remark := launch.passed_over(runs.headers, Path(out)):
        warnings.warn(remark, stacklevel=3)
    outcome = launch.start(runs.headers[0], locate(runs.headers, Path(out))[0], choice)
    if outcome.stopped:
        raise RunStopped(f"{outcome.stopped} The same call again goes on with {outcome.run.path}")
    return outcome.run


def _variant(kind: type[S], **values: object) -> list[S]:
    return grid.variants(kind, {name: [value] for name, value in values.items()})


def _run(source: Run | File) -> Run:
    return source if isinstance(source, Run) else load_run(source)


def _runs(sources: Iterable[Run | File]) -> Iterable[Run]:
    for source in sources:
        if not isinstance(source, Run) and Path(source).is_dir():
            yield from map(load_run, reading.find_runs(Path(source)))
        else:
            yield _run(source)


def _path(file: File | None) -> Path | None:
    return None if file is None else Path(file)


def _ids(task: str | int | None) -> list[str]:
    return [] if task is None else [str(task)]

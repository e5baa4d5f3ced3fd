"""From the keywords of the Python API to a study. The command line makes the same from its flags."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from htp_core.errors import InputError
from htp_core.experiments import launch
from htp_core.experiments.planning_request import PlanningRequest
from htp_core.experiments.study import Study, Tell, Terms, Values, planning_study, playing_study
from htp_core.experiments.tasks import world_tasks
from htp_core.experiments.variants import read_variant
from htp_core.models.choice import ModelChoice
from htp_core.models.prices import PriceList

if TYPE_CHECKING:
    from htp_core.domains.custom.checker import OwnChecker

Keywords = dict[str, Any]
StudyAndChecker = tuple[Study, "OwnChecker | None"]
Reader = Callable[[str, Keywords, Tell], StudyAndChecker]
_SEVERAL = (list, tuple, range)
_OF_THE_MODEL = ("base_url", "api_key", "temperature", "max_tokens", "max_calls", "timeout")
_SEVERAL_IN_ONE_RUN = ("knowledge", "prices", "prices_for", "model_for")
_FOR_A_BATCH = ("count", "sample", "repeats", "workers")


def of_one_run(arguments: Keywords, first: str) -> Keywords:
    """A function's arguments but the `first`, together with its `options`. What asks for several runs is refused."""
    given = {name: value for name, value in arguments.items() if name not in (first, "options")} | arguments["options"]
    several = [name for name, value in given.items() if isinstance(value, _SEVERAL) and name not in _SEVERAL_IN_ONE_RUN]
    if for_many := [*several, *(name for name in _FOR_A_BATCH if name in given)]:
        raise InputError(f"This makes one run. For several, give '{for_many[0]}' to `batch`.")
    return dict(given)


def read_planning(domain: str, given: Keywords, tell: Tell) -> StudyAndChecker:
    """Each keyword is taken out of `given` as it is read. Those that are left are the method's settings."""
    terms, checker = _take_terms(given), given.pop("checker", None)
    files: Keywords = {n: _path(given.pop(n, None)) for n in ("database", "domain_file", "rules", "prompts")}
    request = PlanningRequest(
        domain=domain,
        file=_path(given.pop("tasks", None)),
        ids=list(map(str, _as_list(given.pop("task", None)))),
        seed=terms.seed,
        knowledge=list(map(Path, _as_list(given.pop("knowledge", None)))),
        checker=checker if callable(checker) else _path(checker),
        **{name: given.pop(name, None) for name in ("count", "sample", "size", "query", "label")},
        **files,
    )
    return planning_study(request, _values(given), terms, tell), request.own_checker()


def read_playing(world: str, given: Keywords, tell: Tell) -> StudyAndChecker:
    """As `read_planning`, for episodes. They take no checker."""
    terms, file, ids = _take_terms(given), _path(given.pop("tasks", None)), _as_list(given.pop("task", None))
    count, sample, rooms, label, prompts = (
        given.pop(n, None) for n in ("count", "sample", "rooms", "label", "prompts")
    )
    tasks = world_tasks(world, file, list(map(str, ids)), count, terms.seed, tell, rooms, sample)
    return playing_study(tasks, _values(given), read_variant(label, _path(prompts)), terms, tell), None


def _take_terms(given: Keywords) -> Terms:
    for name in ("count", "sample"):
        if given.get(name) is not None and given[name] < 1:
            raise InputError(f"The {name} must be at least 1.")
    how = {name: given.pop(name) for name in _OF_THE_MODEL if name in given}
    return Terms(
        models=_as_list(given.pop("model", None)),
        how=ModelChoice(environment_key="typed-address", **how),
        folder=Path(given.pop("out", launch.RUNS)),
        prices=PriceList.given(given.pop("prices", None), given.pop("prices_for", None)),
        **{name: given.pop(name) for name in ("model_for", "seed", "repeats", "budget", "dry_run") if name in given},
    )


def _values(given: Keywords) -> Values:
    return {name: _as_list(value) or [None] for name, value in given.items()}


def _as_list(value: Any) -> list[Any]:
    return [] if value is None else list(value) if isinstance(value, _SEVERAL) else [value]


def _path(file: str | Path | None) -> Path | None:
    return None if file is None else Path(file)

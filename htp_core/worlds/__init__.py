"""The worlds that agents act in, and the engine that plays an episode in one."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random

from htp_core.commitment import agents, solver
from htp_core.commitment.episode import play
from htp_core.commitment.knowledge import Knowledge
from htp_core.commitment.situation import Situation
from htp_core.commitment.strategies import STRATEGIES, Strategy
from htp_core.commitment.world import Baseline, Scene, Simulator, certain
from htp_core.errors import InputError
from htp_core.runs.events.common import RULES, Who
from htp_core.runs.events.episodes import PlaySettings, Prior
from htp_core.runs.header import Header, Task
from htp_core.runs.replies import describe
from htp_core.runs.session import Session
from htp_core.worlds import coin, household


@dataclass(frozen=True)
class World:
    title: str
    generate: Callable[[int], list[Task]]
    """The 100 problems of a seed."""
    load: Callable[[Path], list[Task]]
    check: Callable[[Task], None]
    """Raises ValueError for a task that cannot be played, as one from an edited run file may be."""
    scene: Callable[[Task], Scene]
    simulator: Callable[[Task], Simulator]
    priors: Callable[[Task, float, int], tuple[Prior, ...]] = lambda task, noise, seed: ()


WORLDS = {
    "coin": World(
        "Coin Collector", coin.generate, coin.load, coin.check, coin.CoinScene, coin.CoinSimulator, coin.stated_priors
    ),
    "household": World(
        "ALFWorld household",
        household.generate,
        household.load,
        household.check,
        household.HouseScene,
        household.HouseSimulator,
    ),
}


def episode_header(
    task: Task, settings: PlaySettings, who: Who, seed: int = 0, temperature: float | None = None, repeat: int = 1
) -> Header:
    """A checked header. Settings that cannot matter are reset, so that equal work has an equal id."""
    world, strategy = _look_up(task, settings)
    _agent(world.scene(task.public()), task, settings, "")
    if strategy.method == "formalizer":
        solver.executable()
    usual = PlaySettings(strategy=settings.strategy)
    observability = usual.observability if strategy.sees_all else settings.observability
    never_aggressive = strategy.switches and settings.switch_after == 0
    has_priors = (
        strategy.takes_priors
        and settings.priors == "accurate"
        and observability == "partial"
        and not never_aggressive
        and bool(world.priors(task.public(), 0, seed))
    )
    settings = PlaySettings(
        strategy=settings.strategy,
        priors="accurate" if has_priors else "none",
        prior_noise=settings.prior_noise if has_priors else 0.0,
        observability=observability,
        switch_after=(settings if strategy.switches else usual).switch_after,
        threshold=(settings if strategy.commitment == "threshold" else usual).threshold,
    )
    who = who if strategy.asks else RULES
    temperature = temperature if who.kind == "model" else None
    return Header(task=task, settings=settings, answerer=who, temperature=temperature, seed=seed, repeat=repeat)


def run_episode(header: Header, session: Session) -> None:
    settings, task = header.settings, header.task.public()
    if not isinstance(settings, PlaySettings):
        raise InputError("This run is a planning run, not an episode.")
    world, strategy = _look_up(task, settings)
    try:
        world.check(header.task)
    except ValueError as error:
        raise InputError(f"Task {task.id} is not a {world.title} problem: {describe(error)}.") from error
    scene, simulator = world.scene(task), world.simulator(header.task)
    given = strategy.takes_priors and settings.priors == "accurate"
    priors = world.priors(task, settings.prior_noise, header.seed) if given else ()
    agent = _agent(scene, task, settings, f"{header.seed} {header.repeat} {task.query}")

    reveal = strategy.sees_all or settings.observability == "full"
    began = simulator.begin(reveal)
    limit = 1 if settings.observability == "full" else began.attempt_limit
    session.emit(began.model_copy(update={"priors": priors, "attempt_limit": limit}))
    knowledge = Knowledge.at_start(began, complete=reveal)
    now = Situation(scene, settings, task.query, began.observation, priors, knowledge, strategy.commitment)
    session.emit(play(simulator, agent, now, limit, session))


def _look_up(task: Task, settings: PlaySettings) -> tuple[World, Strategy]:
    if task.domain not in WORLDS:
        raise InputError(f"There is no world '{task.domain}'. Choose from: {', '.join(WORLDS)}.")
    if settings.strategy not in STRATEGIES:
        raise InputError(f"There is no strategy '{settings.strategy}'. Choose from: {', '.join(STRATEGIES)}.")
    return WORLDS[task.domain], STRATEGIES[settings.strategy]


def _agent(scene: Scene, task: Task, settings: PlaySettings, seed: str) -> agents.Agent:
    strategy = STRATEGIES[settings.strategy]
    if strategy.asks:
        return agents.planner if strategy.method == "planner" else agents.formalizer
    baseline = _shortest_way(scene) if strategy.sees_all else scene.baseline(settings.strategy)
    if baseline is None:
        usable = [name for name, other in STRATEGIES.items() if other.sees_all or scene.baseline(name)]
        raise InputError(
            f"The baseline {settings.strategy} has no meaning in the world '{task.domain}'. "
            f"The baselines there are: {', '.join(usable)}."
        )
    return agents.without_model(baseline, Random(seed))


def _shortest_way(scene: Scene) -> Baseline:
    return lambda knowledge, random: certain(scene.route(knowledge, (), informed=False))

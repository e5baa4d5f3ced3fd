"""The kind of run in which a strategy plays an episode in a world."""

from contextlib import closing
from functools import partial
from random import Random

from htp_core.commitment import Knowledge, Proposal, Situation, WorldBriefing, agents
from htp_core.commitment.episode import play
from htp_core.commitment.figures import episode_figures
from htp_core.commitment.recording import RecordedWorld
from htp_core.commitment.settings import PlaySettings
from htp_core.commitment.strategies import STRATEGIES
from htp_core.errors import InputError
from htp_core.pddl import solver
from htp_core.runs import Header, Kind, Session, Task, describe, wording_of
from htp_core.runs.events.common import RULES, Who
from htp_core.worlds import WORLDS

_MEANS = {"attempts": "Attempts", "failed_attempts": "Failed", "steps": "Steps"}


def priors_matter(task: Task, settings: PlaySettings) -> bool:
    """Whether the world has priors for this task, and the strategy would ever use them."""
    strategy, world = settings.traits, WORLDS.get(task.domain)
    never_aggressive = strategy.switches and settings.switch_after == 0
    would_use = strategy.takes_priors and not settings.is_told_all and not never_aggressive
    return would_use and bool(world and world.priors and world.priors(task.public(), 0, 0))


def _prepare(task: Task, settings: PlaySettings, who: Who) -> tuple[PlaySettings, Who]:
    world, strategy = WORLDS.named(task.domain), STRATEGIES.named(settings.strategy)
    world.check_engine()
    briefing = world.briefing(task.public())
    _agent(briefing, task, settings, "")
    if strategy.method == "formalizer":
        solver.executable()
    can_write = strategy.method != "formalizer" or (briefing.pddl and briefing.pddl.write)
    if strategy.asks and who.kind == "rules" and not (briefing.route and can_write):
        lack = f"{settings.strategy} needs a model or manual answers"
        raise InputError(
            f"{lack}. {why}" if (why := briefing.why_no_rules) else f"{lack}: {world.title} has no rule-based ones."
        )
    has_priors = settings.has_priors and priors_matter(task, settings)
    matters = {
        "prior_noise": has_priors,
        "observability": not strategy.sees_all,
        "switch_after": strategy.switches,
        "threshold": strategy.has_threshold,
    }
    settings = settings.keeping([name for name, it_does in matters.items() if it_does])
    return settings.model_copy(update={"priors": "accurate" if has_priors else "none"}), who if strategy.asks else RULES


def _run(header: Header, settings: PlaySettings, session: Session) -> None:
    task, world, strategy = header.task.public(), WORLDS.named(header.task.domain), settings.traits
    try:
        world.check(header.task)
    except ValueError as error:
        raise InputError(f"Task {task.id} is not a problem of the world '{task.domain}': {describe(error)}.") from error
    briefing, given = world.briefing(task), strategy.takes_priors and settings.has_priors
    priors = world.priors(task, settings.prior_noise, header.seed) if given and world.priors else ()
    agent = _agent(briefing, task, settings, f"{header.seed} {header.repeat} {task.query}")

    start = world.revealed if settings.is_told_all and world.revealed else world.environment
    with closing(RecordedWorld(partial(start, header.task), session)) as recorded:
        began = recorded.reset(priors=priors, **({"attempt_limit": 1} if settings.observability == "full" else {}))
        knowledge = Knowledge.at_start(began, complete=settings.is_told_all)
        now = Situation(briefing, settings, task.query, began.observation, priors, knowledge, strategy.commitment)
        agent = strategy.new_agent(began.goal, session) if strategy.new_agent else agent
        session.emit(play(recorded, agent, now, began.attempt_limit or 1, session))


def _agent(briefing: WorldBriefing, task: Task, settings: PlaySettings, seed: str) -> agents.Agent:
    """Refuses a strategy that needs a part which the world lacks."""
    strategy, world = settings.traits, WORLDS[task.domain]
    if settings.is_told_all and not world.revealed:
        raise InputError(f"{world.title} has no map to reveal, and so no oracle and no full observability.")
    if strategy.method == "formalizer" and not briefing.pddl:
        raise InputError(f"{world.title} has no PDDL, which {settings.strategy} needs.")
    if strategy.agent or strategy.asks:
        return strategy.agent or (agents.planner if strategy.method == "planner" else agents.formalizer)
    if briefing.why_no_rules:
        raise InputError(f"The baseline {settings.strategy} plays by rules. {briefing.why_no_rules}")
    if settings.strategy not in briefing.baselines:
        raise InputError(
            f"The baseline {settings.strategy} has no meaning in the world '{task.domain}'. "
            f"The baselines there are: {', '.join(briefing.baselines) or 'none'}."
        )
    baseline, random = briefing.baselines[settings.strategy], Random(seed)
    return lambda now, session: Proposal(baseline(now.knowledge, random))


def _wording(task: Task, settings: PlaySettings) -> str:
    strategy = STRATEGIES.named(settings.strategy)
    return wording_of(strategy.prompts, WORLDS.named(task.domain).prompts, settings.strategy, strategy.method)


PLAYING = Kind(
    noun="episode",
    settings=PlaySettings,
    run=_run,
    prepare=_prepare,
    wording=_wording,
    figures=episode_figures,
    summary=lambda run: {name: value for name, value in episode_figures(run).items() if name in _MEANS},
    means=_MEANS,
    apart={"observability": {"full": "full map"}},
    board=lambda header, settings: WORLDS[header.task.domain].board if header.task.domain in WORLDS else "transcript",
    page="Episodes",
    domain_title=lambda name: WORLDS[name].title if name in WORLDS else name,
    task_noun="problem",
    calls_noun="API calls",
)

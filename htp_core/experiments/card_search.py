"""The kind of run that searches one seed task for its thought card, and the deck that such runs add up to."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count, islice
from random import Random
from statistics import fmean
from typing import Literal

from pydantic import Field

from htp_core.domains import DOMAINS
from htp_core.errors import InputError
from htp_core.experiments.tasks import generator_of, planning_tasks
from htp_core.methods.hiar_icl import HiarIcl, count_conditions
from htp_core.methods.hiar_icl.cards import Building, Card, Deck
from htp_core.methods.hiar_icl.events import ConditionsListed
from htp_core.methods.hiar_icl.search import PathJudged, PathSearch
from htp_core.methods.method import Context
from htp_core.phrases import counted, shortened
from htp_core.runs import GaveUp, Header, Kind, Run, Session, Settings, Task, wording_of
from htp_core.runs.events.common import Finished, Who

_PAST_ALL_SEEDS = 2**32
"""`htp plan` takes only seeds below this."""
_HELD_OUT = 100


class CardSearchSettings(Settings):
    kind: Literal["cards"] = "cards"
    rollouts: int = Field(default=8, ge=1, le=64)
    votes: int = Field(default=3, ge=1, le=32)
    aids: bool = False

    @property
    def label(self) -> str:
        return f"Search for a thought card, {counted(self.rollouts, 'rollout')}"


def seed_tasks(domain: str, many: int, seed: int, sizes: Sequence[int] = ()) -> list[Task]:
    """They take the sizes in turn. One that by chance is among the first default tasks of `htp plan` is passed over."""
    generate = generator_of(domain)
    for size in sizes:
        planning_tasks(domain, None, (), 1, seed, size)  # refuses a size that the domain lacks
    held_out = {task.query for task in planning_tasks(domain, None, (), _HELD_OUT, 0)}
    made = (generate(_PAST_ALL_SEEDS + seed, n + 1, sizes[n % len(sizes)] if sizes else None) for n in count())
    fresh = islice((task for task in made if task.query not in held_out), many)
    return [task.model_copy(update={"source": f"seed {seed} for cards"}) for task in fresh]


def deck_from(runs: Sequence[Run]) -> Deck | None:
    """Each path that was kept is a card, tagged with its tasks' mean number of conditions. None if none was kept."""
    counts = defaultdict[str, list[int]](list)
    for run in runs:
        listed, judged = run.last(ConditionsListed), run.last(PathJudged)
        if listed and judged and judged.correct:
            counts[judged.path].append(len(listed.conditions))
    cards = [Card(actions=path, conditions=round(fmean(each), 2), tasks=len(each)) for path, each in counts.items()]
    cards.sort(key=lambda card: (card.conditions, card.actions))
    return Deck(cards=tuple(cards), built=building_of(runs)) if cards else None


def building_of(runs: Sequence[Run]) -> Building:
    """The cost counts every seed task, also those that gave no card."""
    header = runs[0].header
    assert isinstance(header.settings, CardSearchSettings)
    everyone = dict.fromkeys(who for run in runs for who in run.answered_by.split(" + "))
    return Building(
        domain=header.task.domain,
        answered_by=shortened(" + ".join(everyone), 300),
        tasks=len(runs),
        rollouts=header.settings.rollouts,
        seed=header.seed,
        calls=sum(run.api_calls or 0 for run in runs),
        input_tokens=_total([run.input_tokens for run in runs]),
        output_tokens=_total([run.output_tokens for run in runs]),
    )


def _total(counts: list[int | None]) -> int | None:
    return None if None in counts else sum(filter(None, counts))


def _prepare(task: Task, settings: CardSearchSettings, who: Who) -> tuple[CardSearchSettings, Who]:
    if who.kind == "rules":
        raise InputError("Building cards needs a model or manual answers: give --model NAME, or --model manual.")
    return settings, who


def _run(header: Header, settings: CardSearchSettings, session: Session) -> None:
    domain, task = DOMAINS.named(header.task.domain), header.task
    context = Context(domain.briefing(task.public(), settings.aids), (), session)
    if (conditions := count_conditions(context)) is None:
        raise GaveUp("The task's conditions could not be read, so its card would have no tag.")
    search = PathSearch(context, settings.votes, Random(f"cards {header.seed} {task.id}"))
    path = search.best_path(settings.rollouts, lambda plan: domain.check(task, plan).verdict.success is True)
    found = f"The path {path} is kept, for {counted(conditions, 'condition')}."
    session.emit(Finished(success=bool(path), reason=found if path else "No path gave a correct plan."))


CARD_SEARCH = Kind(
    noun="card-building run",
    settings=CardSearchSettings,
    run=_run,
    prepare=_prepare,
    wording=lambda task, settings: wording_of(HiarIcl.prompts, DOMAINS.named(task.domain).prompts),
    domain_title=lambda domain: f"Seed tasks for thought cards ({domain})",
)

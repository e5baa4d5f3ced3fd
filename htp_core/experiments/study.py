"""All that one command asks for: its runs, who answers them, and what they may cost."""

import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from htp_core.commitment.settings import PlaySettings
from htp_core.commitment.strategies import MAIN
from htp_core.errors import InputError
from htp_core.experiments import card_files, drafting, grid, launch
from htp_core.experiments.estimate import Estimate, estimate
from htp_core.experiments.planning_request import PlanningRequest
from htp_core.experiments.splitting import Asked, Splitter
from htp_core.experiments.tasks import default_model
from htp_core.experiments.variants import PromptVariant
from htp_core.methods.settings import PlanSettings
from htp_core.models.budget import Budget
from htp_core.models.choice import ModelChoice
from htp_core.models.prices import PriceList
from htp_core.phrases import listed
from htp_core.runs import Header, Settings, Task, load_run
from htp_core.runs.events.common import Answered
from htp_core.runs.folders import locate
from htp_core.runs.split import is_model

Values = Mapping[str, Sequence[object] | None]
"""For each setting, the values to run it with."""
Tell = Callable[[str], None]


@dataclass(frozen=True, kw_only=True)
class Terms:
    """What plans and episodes take alike."""

    models: Sequence[str] = ()
    how: ModelChoice = field(default_factory=ModelChoice)
    """The server and the flags that all the models share."""
    model_for: Asked | None = None
    seed: int = 0
    repeats: int = 1
    folder: Path = launch.RUNS
    prices: PriceList | None = None
    budget: float | None = None
    dry_run: bool = False


@dataclass(frozen=True)
class Study:
    headers: list[Header]
    """One model's runs after another's."""
    choices: list[ModelChoice]
    tasks: int
    terms: Terms
    budget: Budget | None

    def estimate(self, tell: Tell) -> Estimate:
        headers, drafts = drafting.as_drafted_so_far(self.headers, self.terms.folder)
        self._tell_of_earlier(headers, tell)
        return estimate(headers, self.terms.folder, drafts).at(self.terms.prices)

    def begin(self, tell: Tell, stop: threading.Event | None = None) -> drafting.Drafted:
        """What comes before the runs: the budget counts what their files hold, and rule libraries are drafted."""
        folder = self.terms.folder
        if self.budget:
            so_far, _ = drafting.as_drafted_so_far(self.headers, folder)
            drafts = [path for _, path in drafting.drafts_in(self.headers, folder)]
            _charge_what_is_held(self.budget, [*drafts, *locate(so_far, folder)])
        drafted = drafting.draft_libraries(self.headers, folder, self.choices, partial(launch.start, stop=stop))
        for remark in drafted.remarks:
            tell(remark)
        self._tell_of_earlier(drafted.headers, tell)
        return drafted

    def _tell_of_earlier(self, headers: Sequence[Header], tell: Tell) -> None:
        if remark := launch.passed_over(headers, self.terms.folder):
            tell(remark)


def planning_study(request: PlanningRequest, values: Values, terms: Terms, tell: Tell) -> Study:
    tasks, own = request.tasks(tell), request.variant()
    cards = [*map(card_files.read_cards, values.get("cards") or ())]
    settings = grid.variants(PlanSettings, {**values, "cards": cards})
    return make_study(
        tasks, settings, own, replace(terms, models=terms.models or [default_model(request.domain)]), tell
    )


def playing_study(tasks: Sequence[Task], values: Values, own: PromptVariant, terms: Terms, tell: Tell) -> Study:
    settings = grid.variants(PlaySettings, {**values, "strategy": values.get("strategy") or MAIN})
    return make_study(tasks, settings, own, terms, tell)


def make_study(
    tasks: Sequence[Task], settings: Sequence[Settings], own: PromptVariant, terms: Terms, tell: Tell
) -> Study:
    """It makes no call and no file. What is skipped is told."""
    splitter = Splitter(terms.model_for)
    choices = list(dict.fromkeys(map(terms.how.named, terms.models or ["rules"])))
    models = list(dict.fromkeys(filter(is_model, [*(each.model for each in choices), *splitter.names.values()])))
    budget = _budget(terms, models)
    for model in models:
        choice = terms.how.named(model)
        _ = choice.who if terms.dry_run else choice.answerer()  # a bad address or a missing key is no reason to skip
    runs = grid.grid_of(tasks, settings, choices, terms.seed, terms.repeats, own, splitter)
    for remark in filter(None, [own.remark(runs.headers), *(f"Skipped: {reason}" for reason in runs.skipped)]):
        tell(remark)
    return Study(runs.headers, [replace(each, budget=budget) for each in choices], len(tasks), terms, budget)


def _budget(terms: Terms, models: Sequence[str]) -> Budget | None:
    prices = terms.prices
    if prices and (strange := [name for name, _ in prices.own if name not in models]):
        asked = f"The models are {listed(list(models))}." if models else "No model is."
        raise InputError(f"--prices-for names '{strange[0]}', which is not asked. {asked}")
    if terms.budget is None:
        return None
    if prices is None:
        raise InputError("--budget needs --prices IN OUT, the dollars for a million tokens in and out.")
    if unpriced := [model for model in models if not prices.of(model)]:
        raise InputError(f"--budget needs a price for {listed(unpriced)}. Add --prices or --prices-for.")
    return Budget(terms.budget, prices)


def _charge_what_is_held(budget: Budget, paths: Sequence[Path]) -> None:
    """So that the same command again does not spend the sum again."""
    for path in filter(Path.exists, dict.fromkeys(paths)):
        with suppress(InputError):  # its run will report the damage, and make no call
            for answer in load_run(path).all(Answered):
                if answer.by.kind == "model":
                    budget.charge(answer.by.name, answer.input_tokens, answer.output_tokens)

"""`htp cards`."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from htp_core.cli import options
from htp_core.cli.terminal import STOPPED, command, interruptible, note, say, say_table
from htp_core.errors import InputError
from htp_core.phrases import counted

if TYPE_CHECKING:
    from htp_core.methods.hiar_icl.cards import Deck
    from htp_core.models.choice import ModelChoice
    from htp_core.runs import Header, Run

_SEARCHES = options.RUNS / ".cards"
"""Reports and the app pass over hidden folders."""


def cards(
    domain: Annotated[str, Argument(metavar="DOMAIN", help="One of {benchmarks}.")],
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="Where the cards are saved, as JSON.")],
    count: Annotated[int, Option(metavar="N", min=1, max=1_000, help="Seed tasks.")] = 10,
    rollouts: Annotated[int, Option(metavar="N", min=1, max=64, help="Rollouts on each seed task.")] = 8,
    votes: Annotated[int, Option(metavar="N", min=1, max=32, help="Plans sampled at the end of a path.")] = 3,
    seed: options.Seed = 0,
    size: Annotated[
        list[int] | None, Option(metavar="N", help="Blocks, cities or days. Repeat it for tasks of several sizes.")
    ] = None,
    aids: Annotated[bool, Option("--aids", help="Give the aids of `htp plan --aids`.")] = False,
    model: Annotated[str, Option(metavar="NAME", help="Who answers: manual, or a model's name.")] = "manual",
    base_url: options.BaseUrl = None,
    temperature: options.Temperature = None,
    max_tokens: options.MaxTokens = None,
    max_calls: options.MaxCalls = None,
    timeout: options.Timeout = None,
    answered_by: options.AnsweredBy = None,
    workers: options.Workers = None,
    out: Annotated[Path, Option(metavar="DIR", help="The folder for the runs of the search.")] = _SEARCHES,
) -> None:
    """Build thought cards for `htp plan --method hiar-icl --cards FILE`.

    Each seed task is searched in a run of its own. The same command again finishes what is unfinished, and pays for
    no call twice.
    """
    from htp_core.experiments import card_files, card_search
    from htp_core.experiments.study import Terms, make_study
    from htp_core.experiments.variants import PromptVariant

    _check_output(output)
    tasks = card_search.seed_tasks(domain.lower(), count, seed, size or ())
    settings = card_search.CardSearchSettings(rollouts=rollouts, votes=votes, aids=aids)
    how = options.answering(base_url, temperature, max_tokens, max_calls, timeout, answered_by)
    study = make_study(tasks, [settings], PromptVariant(), Terms(models=[model], how=how, seed=seed), note)
    runs = _search(study.headers, out, study.choices, workers)
    if runs is None:
        note(f"{output} will be written when every seed task is searched: run this command again then.")
        return
    built = card_search.building_of(runs)
    cost = f"Building cost {built.cost}, answered by {built.answered_by}. The runs are in {out}"
    if (deck := card_search.deck_from(runs)) is None:
        note(f"No path gave a correct plan, so there are no cards. Try more seed tasks, or smaller ones.\n{cost}")
        raise Exit(STOPPED)
    card_files.write_cards(deck, output)
    _say_deck(deck, len(runs))
    say(cost)
    say(f"To use the cards:\n  {command('plan', built.domain, '--method', 'hiar-icl', '--cards', output)} --model …")


def tell_which(headers: Sequence["Header"]) -> None:
    """For `htp plan`: the cards of each method that follows any."""
    from htp_core.methods.hiar_icl.cards import deck_of

    used = dict.fromkeys((header.settings.model_extra or {}).get("cards") for header in headers)
    for deck in map(deck_of, filter(None, used)):
        note(f"Cards: {deck.name}. {deck.origin}" + " `htp cards` builds others." * (not deck.built))


def _check_output(path: Path) -> None:
    """Before any call is paid for."""
    from htp_core.experiments.card_files import read_cards

    if path.is_dir():
        raise InputError(f"{path}: this is a folder, and the cards need a file's name.")
    try:
        if path.exists() and path.stat().st_size:
            read_cards(path)
    except InputError as error:
        raise InputError(f"{path}: this file holds something other than cards, so choose another name.") from error


def _search(
    headers: Sequence["Header"], folder: Path, choices: Sequence["ModelChoice"], workers: int | None
) -> list["Run"] | None:
    """The runs, if all are finished."""
    from htp_core.cli.batches import Unfinished, progress_bar, tell_unfinished
    from htp_core.experiments import launch
    from htp_core.experiments.batch import run_batch
    from htp_core.runs import load_run

    if remark := launch.passed_over(headers, folder):
        note(remark)
    unfinished, paths = Unfinished(), []
    with (
        interruptible() as stop,
        progress_bar(len(headers), choices, as_json=False) as report,
        closing(run_batch(headers, folder, choices, workers, None, stop, report)) as summaries,
    ):
        for summary, header in zip(summaries, headers, strict=False):
            unfinished.add(header, summary)
            paths += [summary.path] if summary.finished and summary.path else []
    tell_unfinished(unfinished, len(headers) - len(paths), choices, stop, as_json=False)
    return list(map(load_run, paths)) if len(paths) == len(headers) else None


def _say_deck(deck: "Deck", tasks: int) -> None:
    from htp_core.methods.hiar_icl.cards import ACTIONS

    rows = [
        (card.actions, ", ".join(ACTIONS[action] for action in card.actions), f"{card.conditions:g}", card.tasks)
        for card in deck.cards
    ]
    say_table(["Card", "Actions", "Conditions", "Seed tasks"], rows)
    solved = f"{sum(card.tasks for card in deck.cards)} of {counted(tasks, 'seed task')}"
    say(f"\n{counted(len(deck.cards), 'card')}, named {deck.name}, from the {solved} that had a correct path.")

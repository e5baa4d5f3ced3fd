"""Starting, resuming and forking one run: what the command line, the Python API and the app share."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from htp_core.errors import InputError
from htp_core.locations import SAMPLES
from htp_core.models.choice import ModelChoice, recorded_address
from htp_core.models.manual import Manual, manual_answer
from htp_core.phrases import counted
from htp_core.runs import Edits, Header, Run, Settings, Task, engine, folders, load_run, new_header, replay
from htp_core.runs.events import Event
from htp_core.runs.events.common import RULES, Answered, Who
from htp_core.runs.events.repairs import Amended
from htp_core.runs.kinds import wording_now
from htp_core.runs.replay import Outcome
from htp_core.runs.split import is_model, name_of, read_split, write_split
from htp_core.runs.writing import RunBusy
from htp_core.worlds import WORLDS

RUNS = Path("runs")
_POLL_SECONDS = 0.1


def start(
    header: Header,
    path: Path,
    choice: ModelChoice,
    stop: threading.Event | None = None,
    listen: Callable[[Event], None] | None = None,
) -> Outcome:
    """Take a run as far as it goes, from where its file has it. If another process is at it, wait for that."""
    stop = stop or threading.Event()
    answerer, limit = choice.answerer_for(header, stop), choice.payer(header).call_limit
    check_folder(path.parent)
    folders.create_at(Run(header, ()), path)
    while True:
        try:
            return replay.advance(path, engine, answerer, limit, stop, listen=listen)
        except RunBusy:
            if stop.wait(_POLL_SECONDS):
                raise


def resume(
    path: Path,
    choice: ModelChoice | None = None,
    reply: str | None = None,
    stop: threading.Event | None = None,
    folder: Path = RUNS,
) -> Outcome:
    """Go on with a run, by default with its own answerer. `reply` answers the waiting question first, as manual.

    A shipped sample goes on as a copy in `folder`. Raises `RunBusy` if the run is being written.
    """
    run = load_run(path)
    if run.finished:
        if reply is not None:
            raise InputError(f"{path.name} is finished, so no question waits for a reply. Fork it to change an answer.")
        return Outcome(run)
    if reply is not None and not reply.strip():
        raise InputError("The reply is empty.")
    choice = choice or own_choice(run, replying=reply is not None)
    answerer, limit = choice.answerer_for(run.header, stop), choice.payer(run.header).call_limit
    if reply is not None:
        answerer = Manual(choice.answered_by, reply, then=answerer)
    return replay.advance(put(copy_of(run), folder) if is_shipped(path) else path, engine, answerer, limit, stop)


def fork(
    parent: Run,
    at: int,
    reply: str,
    folder: Path,
    choice: ModelChoice | None = None,
    stop: threading.Event | None = None,
) -> Outcome:
    """A new run with another answer to the Nth question, taken as far as `choice` (by default, rules) takes it."""
    choice = choice or ModelChoice()
    return _go_on(forked(parent, at, reply, choice, choice.who), folder, choice, stop)


def _go_on(run: Run, folder: Path, choice: ModelChoice, stop: threading.Event | None) -> Outcome:
    answerer = choice.answerer_for(run.header, stop)  # a missing key leaves no file
    return replay.advance(put(run, folder), engine, answerer, choice.call_limit, stop)


def forked(parent: Run, at: int, reply: str, choice: ModelChoice, then: Who) -> Run:
    """A fork that ends on the changed answer. That is recorded as manual, under `choice.answered_by`."""
    if not reply.strip():
        raise InputError("The reply is empty.")
    answer = manual_answer("", reply, choice.answered_by)
    return _worded_anew(replay.fork(parent, engine, at, answer, then), parent, choice)


def amend(
    parent: Run, node: int, say: str, folder: Path, choice: ModelChoice, stop: threading.Event | None = None
) -> Outcome:
    """A new run in which a node of a finished plan is reopened with a wish, taken as far as `choice` takes it."""
    return _go_on(amended(parent, node, say, choice, choice.who), folder, choice, stop)


def amended(parent: Run, node: int, say: str, choice: ModelChoice, then: Who) -> Run:
    """An amendment that ends on the wish."""
    if then.kind == "rules":
        raise InputError("Rules cannot read a wish. Amending needs a model or manual answers.")
    return _worded_anew(replay.amend(parent, engine, node, say, then), parent, choice)


def _worded_anew(run: Run, parent: Run, choice: ModelChoice) -> Run:
    """It keeps its parent's `model_for` only if its parent's own model goes on."""
    if world := WORLDS.get(run.header.task.domain):
        world.check_engine()
    goes_on = choice.is_model and choice.model == name_of(parent.header.answerer)
    split = read_split(run.header.settings.model_for) if goes_on else {}
    if run.last(Amended):  # rules cannot read a wish
        split = {kind: name for kind, name in split.items() if name != "rules"}
    settings = run.header.settings.model_copy(update={"model_for": write_split(split)})
    header = run.header.anew(wording=wording_now(run.header), settings=settings)
    return replace(run, header=with_sampling(header, choice))


def copy_of(run: Run) -> Run:
    """Someone else's run, to go on with as one's own."""
    return replace(run, header=run.header.anew())


def with_sampling(header: Header, choice: ModelChoice) -> Header:
    """The header with the settings that shape a model's replies. They mean nothing to any other answerer."""
    if not models_of(header):
        return header
    return header.model_copy(update={"temperature": choice.temperature, "max_tokens": choice.max_tokens})


def models_of(header: Header) -> list[str]:
    """The names of the models that a run is to ask."""
    names = [name_of(header.answerer), *read_split(header.settings.model_for).values()]
    return list(dict.fromkeys(filter(is_model, names)))


def takes_replies(header: Header) -> bool:
    """Whether a run is to go on with its own answerers after a manual reply."""
    names = [name_of(header.answerer), *read_split(header.settings.model_for).values()]
    return "manual" in names or not models_of(header)


def rules_can_answer(task: Task, settings: Settings, edits: Edits | None = None) -> bool:
    try:
        new_header(task, settings, RULES, edits=edits)
    except (InputError, ValueError):  # the task of an edited run file may be damaged
        return False
    return True


def own_choice(run: Run, replying: bool = False, base_url: str | None = None) -> ModelChoice:
    """The answerer that a run was begun with, at `base_url` if the user typed one.

    After a manual reply a model's run pauses again, so that answering by hand never starts paid calls. One that was
    begun with a person beside the model goes on.
    """
    header, who = run.header, run.header.answerer
    name = manual_name(run)
    if replying and not takes_replies(header):
        return ModelChoice("manual", answered_by=name)
    if not models_of(header):
        return ModelChoice("rules" if who.kind == "rules" else "manual", answered_by=name)
    return ModelChoice(
        name_of(who),
        base_url or recorded_address(who, run.path.name if run.path else "This run"),
        temperature=header.temperature,
        answered_by=name,
        max_tokens=header.max_tokens,
        environment_key="typed-address" if base_url else "own-server",
    )


def going_on(run: Run, model: str | None, given: ModelChoice, replying: bool = False) -> ModelChoice:
    """Who goes on with a run: its own answerer, as far as `model` and the rest that is `given` do not say otherwise."""
    own = run.header.answerer
    if model is None or (not replying and (own.kind, own.name) == ("model", model)):
        choice = own_choice(run, replying, given.base_url)
    else:
        choice = replace(given, model=model, answered_by=manual_name(run))
    return replace(
        choice,
        api_key=given.api_key,
        temperature=choice.temperature if given.temperature is None else given.temperature,
        max_tokens=given.max_tokens or choice.max_tokens,
        max_calls=given.max_calls,
        timeout=given.timeout,
        answered_by=given.answered_by or choice.answered_by,
    )


def latest_model(run: Run) -> tuple[Who, float | None, int | None] | None:
    """The model that answered a run last, or was to answer it first, with its temperature and its limit on tokens."""
    header = run.header
    others = read_split(header.settings.model_for).values()
    last = next((a for a in reversed(run.all(Answered)) if a.by.kind == "model" and a.by.name not in others), None)
    if last is None or last.by == header.answerer or header.parent:  # a fork holds its parent's answers too
        return (header.answerer, header.temperature, header.max_tokens) if header.answerer.kind == "model" else None
    temperature = (last.sent or {}).get("temperature")
    return last.by, float(temperature) if isinstance(temperature, int | float) else None, None


def manual_name(run: Run) -> str:
    """Who gave the run's latest manual answer, or was to give its first."""
    people = [run.header.answerer, *(answer.by for answer in run.all(Answered))]
    return next((who.name for who in reversed(people) if who.kind == "manual"), "")


def check_folder(folder: Path) -> None:
    if is_shipped(folder):
        raise InputError(f"{folder} holds the shipped samples, which are never changed. Choose another folder.")
    if file := next((place for place in (folder, *folder.parents) if place.is_file()), None):
        raise InputError(f"{file}: this is a file, and runs need a folder.")


def put(run: Run, folder: Path) -> Path:
    """Put a run into a folder, unless the same work was begun there. A copy or a fork may have any prompts."""
    check_folder(folder)
    return folders.create_at(run, folders.locate([run.header], folder, even_reworded=bool(run.events))[0])


def is_shipped(path: Path) -> bool:
    return path.resolve().is_relative_to(SAMPLES.resolve())


def passed_over(headers: Sequence[Header], folder: Path) -> str:
    """What to say before paying again for work that the folder holds with other prompts. Nothing if there is none."""
    count = folders.count_reworded(headers, folder)
    said = f"{counted(count, 'run')} in {folder} had other prompts or another rule library, and will be made anew."
    return f"{said} The earlier ones are kept, and reported apart." if count else ""

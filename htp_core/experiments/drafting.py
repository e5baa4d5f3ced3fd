"""The kind of run that drafts a rule library once, for all the tasks of a batch that share their rules."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from htp_core.domains import DOMAINS
from htp_core.domains.domain import Drafting
from htp_core.domains.own_library import library_name
from htp_core.errors import InputError
from htp_core.experiments import launch
from htp_core.experiments.batch import choice_for
from htp_core.methods.htp import parse_library
from htp_core.methods.htp.review import warnings
from htp_core.methods.settings import PlanSettings
from htp_core.models.choice import ModelChoice
from htp_core.phrases import counted
from htp_core.runs import Header, Kind, Run, Session, Settings, Task, fingerprint, load_run
from htp_core.runs.events.base import MethodStep
from htp_core.runs.events.common import Finished, Who
from htp_core.runs.folders import locate
from htp_core.runs.kinds import wording_now
from htp_core.runs.replay import Outcome
from htp_core.runs.split import read_split
from htp_core.runs.writing import write_whole

FOLDER = ".libraries"
"""Within the batch's folder. Reports and the app pass over hidden folders."""


class DraftSettings(Settings):
    kind: Literal["library"] = "library"

    @property
    def label(self) -> str:
        return "Draft of a rule library"

    @property
    def question_kinds(self) -> tuple[str, ...]:
        return ("draft",)


class LibraryDrafted(MethodStep):
    type: Literal["library_drafted"] = "library_drafted"
    text: str

    def caption(self) -> str:
        return "The rule library is drafted."


@dataclass(frozen=True)
class Drafted:
    headers: list[Header]
    """The batch's, with their libraries. Those whose draft gave no library are left out."""
    remarks: list[str] = field(default_factory=list)
    """What each draft cost, and where its library is."""
    unfinished: Outcome | None = None
    """A draft that waits for an answer or was stopped. No run of the batch may start before it is finished."""


def draft_libraries(
    headers: Sequence[Header],
    folder: Path,
    choices: Sequence[ModelChoice],
    start: Callable[[Header, Path, ModelChoice], Outcome] = launch.start,
) -> Drafted:
    """Have each answerer draft the library that its runs lack. A draft that the folder holds is used again."""
    libraries, remarks = dict[str, str | None](), list[str]()
    for draft, path in drafts_in(headers, folder):
        launch.check_folder(folder)
        is_reused = path.exists() and bool(load_run(path).finished)
        outcome = Outcome(load_run(path)) if is_reused else start(draft, path, choice_for(draft, choices))
        if not outcome.run.finished:
            return Drafted([], remarks, outcome)
        libraries[draft.key] = _library_in(outcome.run)
        remarks.append(_keep(outcome.run, path, is_reused))
    if not (ready := _with_libraries(headers, libraries)):
        raise InputError(remarks[-1])
    return Drafted(ready, remarks)


def as_drafted_so_far(headers: Sequence[Header], folder: Path) -> tuple[list[Header], list[Header]]:
    """The headers with the libraries that the folder holds, and the drafts still to make. It makes no call."""
    libraries, missing = dict[str, str | None](), list[Header]()
    for draft, path in drafts_in(headers, folder):
        if path.exists() and (run := load_run(path)).finished:
            libraries[draft.key] = _library_in(run)
        else:
            missing.append(draft)
    return _with_libraries(headers, libraries), missing


def drafts_in(headers: Sequence[Header], folder: Path) -> list[tuple[Header, Path]]:
    """The drafts that these runs need, each with its file, which may not exist yet."""
    drafts = list({draft.key: draft for draft in map(_draft_for, headers) if draft}.values())
    return list(zip(drafts, locate(drafts, folder / FOLDER), strict=True))


def _draft_for(header: Header) -> Header | None:
    """It has the run's answerer and sampling, and is the same whatever the task, the seed and the settings."""
    domain, settings = DOMAINS.get(header.task.domain), header.settings
    if not (domain and domain.drafting and isinstance(settings, PlanSettings) and settings.make_method().divides):
        return None
    if library_name(domain) in (header.edits or {}):
        return None
    other = read_split(settings.model_for).get("draft")
    own = DraftSettings(model_for=other and f"draft={other}")
    draft = header.anew(task=domain.drafting.subject(header.task), settings=own, seed=0, repeat=1)
    return draft.model_copy(update={"wording": wording_now(draft)})


def _with_libraries(headers: Sequence[Header], libraries: dict[str, str | None]) -> list[Header]:
    def with_library(header: Header) -> Header | None:
        if not (draft := _draft_for(header)) or draft.key not in libraries:
            return header
        if (library := libraries[draft.key]) is None:
            return None
        edits = {**(header.edits or {}), library_name(DOMAINS[header.task.domain]): library}
        changed = header.model_copy(update={"edits": edits})
        return changed.model_copy(update={"wording": wording_now(changed)})

    return list(filter(None, map(with_library, headers)) if libraries else headers)


def _library_in(run: Run) -> str | None:
    drafted = run.last(LibraryDrafted)
    return drafted.text if drafted else None


def _keep(run: Run, path: Path, is_reused: bool) -> str:
    """Save the library beside its run, once, and say so. After that the file is the user's to edit."""
    tokens = [run.input_tokens, run.output_tokens]
    cost = counted(run.api_calls or 0, "call")
    cost += "" if None in tokens else f" and {counted(sum(filter(None, tokens)), 'token')}"
    if (library := _library_in(run)) is None:
        return (
            f"{run.answered_by} drafted no readable rule library in {cost}, so its HTP runs are left out. "
            f"Give a library with --rules, or delete {path} to have it try again."
        )
    file = path.with_suffix(".rules.txt")
    if not file.exists():
        write_whole(file, f"{library.rstrip()}\n".encode())
    return (
        f"Rule library: drafted {'earlier ' * is_reused}by {run.answered_by} for {cost}, which no task's figures "
        f"include.\nIt is in {file}\nTo plan with an edited one, give it as --rules."
    ) + "".join(f"\nWarning: line {each.line}: {each.text}" for each in warnings(parse_library(library)))


def _drafting(task: Task) -> Drafting:
    if not (drafting := DOMAINS.named(task.domain).drafting):
        raise InputError(f"The domain '{task.domain}' drafts no rule library for a batch.")
    return drafting


def _prepare(task: Task, settings: DraftSettings, who: Who) -> tuple[DraftSettings, Who]:
    if who.kind == "rules":
        raise InputError("Drafting a rule library needs a model or manual answers.")
    return settings, who


def _run(header: Header, settings: DraftSettings, session: Session) -> None:
    question = _drafting(header.task).question(header.task.query)
    library = parse_library(session.ask(question))
    session.emit(LibraryDrafted(text=library.text, question=question.id))
    reason = f"The library has {counted(len(library.rules), 'rule')}. Run the batch's command again to plan with it."
    session.emit(Finished(success=None, reason=reason))


LIBRARY_DRAFT = Kind(
    noun="draft of a rule library",
    settings=DraftSettings,
    run=_run,
    prepare=_prepare,
    # Of this one prompt alone, so that variants of the other prompts plan with the same library.
    wording=lambda task, settings: fingerprint(_drafting(task).question("").prompt)[:8],
    domain_title=lambda domain: f"Rule libraries ({domain})",
)

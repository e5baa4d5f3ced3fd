"""Starting, resuming and forking are one mechanism: replay the recorded answers, then ask anew."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from htp_core import limits
from htp_core.errors import InputError, RunStopped
from htp_core.runs.events import Event
from htp_core.runs.events.common import RULES, Answered, Finished, Stopped, Who
from htp_core.runs.events.planning import PlanWritten
from htp_core.runs.events.repairs import Amended
from htp_core.runs.header import Header, Parent
from htp_core.runs.pacing import OutOfTime
from htp_core.runs.questions import Answerer, Question, Unavailable, fingerprint
from htp_core.runs.reading import load_run
from htp_core.runs.replies import describe
from htp_core.runs.run import Run
from htp_core.runs.session import GaveUp, Paused, Room, Session, problem_with
from htp_core.runs.writing import Unwritable, appending, claim

Engine = Callable[[Header, Session], None]
"""Deterministic, given the header and the answers. Its last event is `Finished`."""


@dataclass(frozen=True)
class Outcome:
    """How far a run got. With neither `paused` nor `stopped`, it is finished."""

    run: Run
    paused: Paused | None = None
    stopped: str | None = None
    unavailable: bool = False
    """What stopped it would stop any other run too."""


def advance(
    path: Path,
    engine: Engine,
    answerer: Answerer,
    max_calls: int | None = None,
    stop: threading.Event | None = None,
    listen: Callable[[Event], None] | None = None,
    check_size: Callable[[int], None] = lambda size: None,
) -> Outcome:
    """Take the run in a file as far as it goes, telling `listen` each new event. Raises `RunBusy` if it is claimed.

    `check_size` is told the file's bytes as it grows, and may raise `RunStopped`.
    """
    version, run = _version(path), load_run(path)
    if run.finished:
        return Outcome(run)
    with _stopping_all(stop), claim(path):
        if _version(path) != version:
            run = load_run(path)
        if run.finished:
            return Outcome(run)
        with appending(run, path, check_size) as file:

            def record(event: Event) -> None:
                with _stopping_all(stop):
                    file.append(event)
                if listen:
                    listen(event)

            @contextmanager
            def room(prompt: str | None) -> Iterator[None]:
                with _stopping_all(stop), file.room_for_answer(prompt):
                    yield

            return drive(run, engine, answerer, record, max_calls, stop, room)


def _version(path: Path) -> tuple[int, ...] | None:
    with suppress(OSError):  # reading it will say why
        state = path.stat()
        return state.st_ino, state.st_size, state.st_mtime_ns
    return None


@contextmanager
def _stopping_all(stop: threading.Event | None) -> Iterator[None]:
    """The runs that share `stop` must not pay for more calls while this one waits for those under way."""
    try:
        yield
    except Unwritable:
        if stop:
            stop.set()
        raise


def drive(
    run: Run,
    engine: Engine,
    answerer: Answerer,
    append: Callable[[Event], None] = lambda event: None,
    max_calls: int | None = None,
    stop: threading.Event | None = None,
    room: Room = nullcontext,
) -> Outcome:
    """Take a run as far as it goes, handing each new event to `append`. It needs no file."""
    events = list(run.events)

    def write(event: Event) -> None:
        append(event)
        events.append(event)

    session = Session(run, write, answerer, max_calls, stop, room)
    paused = stopped = None
    unavailable = False
    try:
        try:
            engine(run.header, session)
        except GaveUp as error:
            session.emit(Finished(success=False, reason=str(error)))
    except ValidationError as error:
        raise InputError(f"{_name(run)}: its task or a recorded result is damaged ({describe(error)}).") from error
    except InputError as error:
        if not run.path or run.path.name in str(error):
            raise
        raise InputError(f"{run.path.name}: {error}") from error
    except Paused as pause:
        paused = pause.with_traceback(None)  # which would keep every caller's variables alive
    except OutOfTime:
        raise
    except RunStopped as error:
        stopped, unavailable = str(error), isinstance(error, Unavailable)
        if isinstance(error, Unwritable):
            stopped += " Any answer that could not be written is lost, and will be asked for again."
        with suppress(RunStopped):  # the disk may be what stopped it
            write(Stopped(reason=stopped))
    return Outcome(replace(run, events=tuple(events), truncated=False), paused, stopped, unavailable)


def pending(run: Run, engine: Engine) -> Paused | None:
    """The question that a run would ask next. Nothing is written."""
    return None if run.finished else drive(run, engine, _Nobody()).paused


def question_at(run: Run, engine: Engine, number: int) -> Paused:
    """A run's Nth question, as it stood before it was answered."""
    paused = pending(up_to(run, number), engine)
    if paused is None or paused.number != number:
        raise InputError(f"{_name(run)}: question {number} cannot be changed while an earlier one has no answer.")
    return paused


def fork(parent: Run, engine: Engine, number: int, answer: Answered, then: Who) -> Run:
    """A new, unfinished run that shares its parent's past, but has another answer to the Nth question."""
    question = question_at(parent, engine, number).question
    if problem := problem_with(question, answer.reply):
        raise InputError(f"This reply does not answer question {number} of {_name(parent)}. {problem}")
    left = Parent(
        id=parent.header.id, name=_name(parent), at=number, reply=fingerprint([answer.reply, answer.by.label])
    )
    header = parent.header.anew(answerer=then, temperature=None, max_tokens=None, parent=left)
    return Run(header, (*up_to(parent, number).events, answer.model_copy(update={"question": question.id})))


def amend(parent: Run, engine: Engine, node: int, say: str, then: Who) -> Run:
    """A new, unfinished run that has all its parent's work on a plan, and then the user's wish."""
    written, say = parent.last(PlanWritten), " ".join(say.split())
    if written is None or not parent.finished:
        raise InputError(f"{_name(parent)} has no finished plan to amend.")
    if not say:
        raise InputError("Say what should change.")
    if len(say) > limits.WISH_CHARACTERS:
        raise InputError(f"The wish is longer than the limit of {limits.WISH_CHARACTERS:,} characters.")
    wish = Amended(node=node, say=say, plan=written.text, question=written.question)
    at = len(parent.questions) + 1
    left = Parent(id=parent.header.id, name=_name(parent), at=at, reply=fingerprint([node, say]), wish=say)
    past = (event for event in takewhile(lambda e: e is not written, parent.events) if not isinstance(event, Stopped))
    run = Run(parent.header.anew(answerer=then, temperature=None, max_tokens=None, parent=left), (*past, wish))
    pending(replace(run, path=parent.path), engine)  # which refuses a node that the outline lacks
    return run


def is_fork_of(fork: Run, parent: Run) -> bool:
    """Its past is compared too, since in format 1 all tries at the same work had one id.

    Rules have only one try, which an address makes anew in today's words.
    """
    left = fork.header.parent
    if left is None or left.id != parent.header.id:
        return False

    def past(run: Run) -> list[list[str]]:
        tries = (run.answers.get(asked.question, []) for asked in run.questions[: left.at - 1])
        return [["" if each.by == RULES else each.reply for each in answers] for answers in tries]

    return past(fork) == past(parent)


def up_to(run: Run, number: int) -> Run:
    """The run up to the asking of its Nth question, with the answers to the earlier ones."""
    if not 1 <= number <= len(run.questions):
        raise InputError(f"{_name(run)} has {len(run.questions)} questions, so there is no question {number}.")
    earlier = {asked.question for asked in run.questions[: number - 1]}
    end = run.events.index(run.questions[number - 1])
    events = [
        event
        for index, event in enumerate(run.events)
        if (event.question in earlier if isinstance(event, Answered) else index <= end)
        and not isinstance(event, Stopped)
    ]
    return replace(run, events=tuple(events))


def _name(run: Run) -> str:
    return run.path.name if run.path else run.header.file_name


class _Nobody:
    who = RULES
    concurrency = 1

    def answer(self, question: Question[Any], prompt: str) -> None:
        return None

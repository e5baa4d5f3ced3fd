"""The engine's one link to the outside. It replays what a run has recorded, then asks anew."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from copy import copy
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, TypeVar

from pydantic import JsonValue

from htp_core import limits
from htp_core.errors import InputError, RunStopped
from htp_core.runs.bounds import fitted
from htp_core.runs.events import Event
from htp_core.runs.events.base import UnknownEvent
from htp_core.runs.events.common import Answered, Asked, Computed, Stopped
from htp_core.runs.pacing import checkpoint, paced_by
from htp_core.runs.questions import Answerer, Question, Unavailable, Unreadable, fingerprint
from htp_core.runs.run import Run
from htp_core.runs.split import Split

T = TypeVar("T")
U = TypeVar("U")
E = TypeVar("E", bound=Event)

Room = Callable[[str | None], AbstractContextManager[object]]
"""Keeps room for an answer, and for the prompt that is recorded with it, or raises `RunStopped`."""
Adapt = Callable[[Question[Any]], Question[Any]]

TRIES = 3


@dataclass
class Paused(Exception):
    """The run waits for someone to answer this."""

    question: Question[Any]
    number: int
    prompt: str
    problem: str | None
    """What was wrong with the last reply, if this is a further try."""


class GaveUp(Exception):
    """The run ends as a failure, since the method has no way left."""


class NoReadableReply(GaveUp):
    def __init__(self, number: int, problem: str | None) -> None:
        super().__init__(f"Question {number} got no readable reply in {TRIES} tries. {problem}")


class Session:
    new_wording: str | None = None
    """The wording of the prompts, where it is no longer the one that the run began with."""

    def __init__(
        self,
        run: Run,
        write: Callable[[Event], None],
        answerer: Answerer,
        max_calls: int | None = None,
        stop: threading.Event | None = None,
        room: Room = nullcontext,
    ) -> None:
        self._name = run.path.name if run.path else "This run"
        self._scope = ""
        self._prefix = ""
        self._adapt: Adapt = lambda question: question
        self._recorded = deque(e for e in run.events if not isinstance(e, (Answered, Computed, Stopped, UnknownEvent)))
        self._answers = {question: list(tries) for question, tries in run.answers.items()}
        self._computed = {record.id: record for record in run.all(Computed)}
        self._asked: dict[str, tuple[int, Asked]] = {}
        self._write = write
        self._room: Room = nullcontext if answerer.who.kind == "rules" else room
        self._answerer = answerer
        self._max_calls = max_calls
        self._calls = count()
        self._stop = stop or threading.Event()
        self._failed = threading.Event()
        self._lock = threading.Lock()

    def scoped(self, name: str) -> "Session":
        """The same session for a method that runs inside another. Its question ids begin with the scope."""
        inner = copy(self)
        inner._scope, inner._prefix = f"{self._scope}{name}/", f"{self._prefix}{name}/"
        return inner

    def again(self, name: str, adapt: Adapt | None = None) -> "Session":
        """The same session for a method that redoes some of its own steps. Its question ids begin with the name."""
        later = copy(self)
        later._prefix, later._adapt = f"{self._prefix}{name}/", adapt or self._adapt
        return later

    @property
    def pays(self) -> bool:
        """Whether a new question would go to a model."""
        return self._answerer.who.kind == "model"

    def own_id(self, id: str) -> str:
        """What the method calls a question that it asked `again`."""
        return self._prefix.removeprefix(self._scope) + id

    def recorded(self, kind: type[E]) -> E | None:
        """The step that the run holds next, if it is of this kind."""
        return self._recorded[0] if self._recorded and isinstance(self._recorded[0], kind) else None

    def asked_next(self, id: str) -> bool:
        """Whether the run holds this question next. Stored runs have some that are no longer asked."""
        asked = self.recorded(Asked)
        return asked is not None and asked.question == self._prefix + id

    def emit(self, event: Event) -> None:
        """Record a step of the algorithm, unless the run holds it already."""
        checkpoint()
        if self._prefix:
            question = getattr(event, "question", None)
            about = {"question": self._prefix + question} if question else {}
            event = event.model_copy(update={"scope": self._scope.removesuffix("/") or None, **about})
        if isinstance(event, Asked) and event.question in self._asked:
            raise ValueError(f"Question {event.question} is asked twice. Give each use of a method a scope of its own.")
        recorded = self._recorded.popleft() if self._recorded else None
        if recorded is None:
            self._write(event)
        elif _identity(recorded) != _identity(event):
            raise self.mismatch(f"it recorded {_in_words(recorded)} where the method now has {_in_words(event)}")
        if isinstance(event, Asked):
            self._asked[event.question] = (len(self._asked) + 1, recorded if isinstance(recorded, Asked) else event)

    def ask(self, question: Question[T]) -> T:
        return self.ask_all([question])[0]

    def ask_all(self, questions: Sequence[Question[T]]) -> list[T]:
        """Ask questions that do not depend on each other, together where the answerer allows."""
        return self._ask_all(questions, self._settle)

    def try_all(self, questions: Sequence[Question[T]]) -> list[T | NoReadableReply]:
        """As `ask_all`, for a method that can go on without some of the answers."""

        def settle(question: Question[T]) -> T | NoReadableReply:
            try:
                return self._settle(question)
            except NoReadableReply as failure:
                return failure

        return self._ask_all(questions, settle)

    def _ask_all(self, questions: Sequence[Question[T]], settle: Callable[[Question[T]], U]) -> list[U]:
        questions = list(map(self._adapt, questions))
        for q in questions:
            self.emit(
                Asked(
                    question=q.id,
                    fingerprint=fingerprint(q.facts),
                    kind=q.kind,
                    title=q.title,
                    prompt=q.prompt,
                    focus=q.focus,
                )
            )
        if self._prefix:
            questions = [replace(q, id=self._prefix + q.id) for q in questions]
        workers = min([len(questions), *(self._answerer_of(question).concurrency for question in questions)])
        if workers <= 1:
            return [settle(question) for question in questions]
        with ThreadPoolExecutor(workers) as pool:
            futures = [pool.submit(settle, question) for question in questions]
            try:
                errors = [error for future in futures if (error := future.exception())]
            except KeyboardInterrupt:
                self._stop.set()  # calls under way are still recorded; no new one starts
                raise
        if errors:
            raise min(errors, key=lambda error: (isinstance(error, _Skipped), not isinstance(error, Unavailable)))
        return [future.result() for future in futures]

    def _answerer_of(self, question: Question[Any]) -> Answerer:
        return self._answerer.of(question) if isinstance(self._answerer, Split) else self._answerer

    def answer_to(self, question: Question[Any]) -> Answered:
        """The call that settled a question."""
        return self._answers[self._prefix + question.id][-1]

    def compute(self, id: str, facts: object, solver: Callable[[], dict[str, JsonValue]]) -> dict[str, JsonValue]:
        """A solver's result: the recorded one, if there is one."""
        record = self._computed.get(id := self._prefix + id)
        if record is None:
            record = Computed(id=id, fingerprint=fingerprint(facts), result=solver())
            if self._stop.is_set():  # Ctrl-C reaches the solver's process too, and that is no result
                raise RunStopped("Stopped on request.")
            self._write(record)
        elif record.fingerprint != fingerprint(facts):
            raise self.mismatch(f"the solver's result {id} was for another problem")
        return record.result

    def _settle(self, question: Question[T]) -> T:
        checkpoint()
        tries = self._answers.setdefault(question.id, [])
        while not tries or (tries[-1].problem and question.ask_again):
            if sum(not each.excused for each in tries) >= TRIES:
                raise NoReadableReply(self._asked[question.id][0], tries[-1].problem)
            tries.append(self._call(question, tries[-1] if tries else None))
        try:
            return question.parse(tries[-1].reply)
        except Unreadable as error:
            raise self.mismatch(f"the recorded reply to {question.id} no longer fits. {error}") from error

    def _call(self, question: Question[Any], last: Answered | None) -> Answered:
        number, asked = self._asked[question.id]
        prompt = _with_reason(question.prompt, last) if last else question.prompt
        other_prompt = None if prompt == asked.prompt else prompt
        by_rules = self._answerer_of(question).who.kind == "rules"
        self._count_call()
        try:
            # Nothing may come between an answer that someone paid for and its file.
            with self._room(other_prompt), nullcontext() if by_rules else paced_by(None):
                answer = self._answerer.answer(question, prompt)
                if answer is None:
                    raise Paused(question, number, prompt, last.problem if last else None)
                changes = {
                    "reply": answer.reply[: limits.REPLY_CHARACTERS],
                    "problem": answer.problem or problem_with(question, answer.reply),
                    "prompt": other_prompt,
                    "wording": self.new_wording,
                }
                answer = fitted(answer.model_copy(update=changes))
                with self._lock:
                    self._write(answer)
        except Exception:
            self._failed.set()
            raise
        return answer

    def _count_call(self) -> None:
        with self._lock:
            if self._failed.is_set():
                raise _Skipped
            if self._stop.is_set():
                raise RunStopped("Stopped on request.")
            if self._max_calls is not None and next(self._calls) >= self._max_calls:
                raise RunStopped(f"Stopped at the limit of {self._max_calls} calls.")

    def mismatch(self, cause: str) -> InputError:
        return InputError(
            f"{self._name} cannot be continued after question {len(self._asked)}: {cause.rstrip('.')}. "
            "It was edited, or made by a version that planned differently. It can still be viewed."
        )


class _Skipped(Exception):
    """A call was not made, because one beside it failed."""


def problem_with(question: Question[Any], reply: str) -> str | None:
    if len(reply) > limits.REPLY_CHARACTERS:
        return f"The reply is longer than the limit of {limits.REPLY_CHARACTERS:,} characters."
    try:
        question.parse(reply)
    except Unreadable as error:
        return str(error)
    return None


def _with_reason(prompt: str, last: Answered) -> str:
    return (
        f"{prompt}\n\nYour last reply began:\n{last.reply[:1000]}\n\n"
        f"It could not be used. {last.problem} Reply again, in the format asked for."
    )


def _identity(event: Event) -> tuple[str, ...]:
    return (event.question, event.fingerprint) if isinstance(event, Asked) else (event.type,)


def _in_words(event: Event) -> str:
    return f"question {event.question} ({event.fingerprint})" if isinstance(event, Asked) else f"a '{event.type}' step"

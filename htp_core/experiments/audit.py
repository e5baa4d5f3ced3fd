"""Replaying a run from its task and its replies alone, and comparing the result with what its file says.

Ordinary replay reads the recorded observations, marks and solver results. Here the world, the solver and the checker
all do their work again.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any, Literal, TypeVar

from htp_core.domains import DOMAINS
from htp_core.domains.verdicts import judged_by
from htp_core.errors import InputError, RunStopped
from htp_core.experiments.authorship import Authors, authors_of, is_in_the_rules_words
from htp_core.experiments.deadline import Overdue, deadline
from htp_core.phrases import counted, shortened
from htp_core.runs import GaveUp, Paused, Question, Run, Session, describe, engine
from htp_core.runs.events import Event
from htp_core.runs.events.base import UnknownEvent
from htp_core.runs.events.common import Answered, Asked, Computed, Finished, Stopped
from htp_core.runs.events.episodes import Acted, AttemptFailed, Began
from htp_core.runs.events.planning import Checked, Decided, PlanWritten
from htp_core.runs.events.repairs import Amended
from htp_core.runs.format1 import shortcoming
from htp_core.version import __version__
from htp_core.worlds import WORLDS

Check = Literal["honest", "altered", "could not be checked"]
E = TypeVar("E", bound=Event)

SECONDS = 30.0
"""For one run. The slowest shipped sample takes a few."""

_SOLVER_LIMITS = ("The solver ran out of", "The search gave up")
_VERDICTS = {True: "solved", False: "failed", None: "unchecked"}


@dataclass(frozen=True)
class Audit:
    check: Check
    replayed: Run | None
    """None if it could not be checked."""
    authors: Authors
    findings: tuple[str, ...] = ()
    """How the file differs from the replay, or why there was none. A sentence each."""


def audit(run: Run, older_methods: bool = True, seconds: float = SECONDS) -> Audit:
    """`older_methods` lets a run of an earlier release keep the questions that the method had then."""
    if run.header.imported:
        return _unchecked(run, "It was imported, and its log cannot be played again.")
    if (checker := judged_by(run)) and run.success is not None and run.plan is not None:
        return _unchecked(run, f"Its verdict is from {checker.name}, a user's checker, which an audit never runs.")
    try:
        with deadline(seconds):
            return _audit(run, older_methods and run.header.product != __version__)
    except Overdue:
        return _unchecked(run, f"Its replay did not end within {seconds:g} seconds.")
    except (InputError, RunStopped) as error:
        return _unchecked(run, str(error))
    except Exception as error:  # a task that was edited at will can break any parser
        cause = describe(error) if isinstance(error, ValueError) else type(error).__name__
        return _unchecked(run, f"Its task or its settings cannot be played ({shortened(cause, 200)}).")


def _audit(run: Run, is_older: bool) -> Audit:
    if world := WORLDS.get(run.header.task.domain):
        world.check_engine()
    result = _replay(run, is_older, cut_offs=False)
    has_cut_offs = any(answer.problem and answer.by.kind == "model" for answer in run.all(Answered))
    if result.findings and has_cut_offs and not _replay(run, is_older, cut_offs=True).findings:
        return _unchecked(run, "It rests on a server's word that a reply was cut off, which no replay can confirm.")
    return result


def _unchecked(run: Run, why: str) -> Audit:
    return Audit("could not be checked", None, authors_of(run), (why.removesuffix(".") + ".",))


def _replay(stored: Run, is_older: bool, cut_offs: bool) -> Audit:
    replies, events = _Replies(stored, cut_offs), list[Event]()

    def write(event: Event) -> None:
        if isinstance(event, Computed):
            _compare_solver(event, stored)
        events.append(event)

    session = _Replaying(stored, is_older, events, write, replies)
    try:
        engine(stored.header, session)
    except GaveUp as error:
        session.emit(Finished(success=False, reason=str(error)))
    except Paused:
        pass
    fresh = Run(stored.header, tuple(events), stored.path)
    beside = replies.given_beside(fresh)
    end = len(events) - bool(fresh.finished)
    fresh = replace(fresh, events=(*events[:end], *beside, *events[end:]))
    if is_older and shortcoming(stored.header) == "reworded":
        stored = _unreworded(stored, fresh)
    findings = tuple(_differences(stored, fresh))
    return Audit("altered" if findings else "honest", fresh, authors_of(fresh, replies.in_the_rules_words), findings)


def _unreworded(stored: Run, fresh: Run) -> Run:
    """Before version 0.3, a trip's plan was put in the scorer's words before it was stored and checked."""
    if stored.plan is None or fresh.plan is None or stored.plan == fresh.plan:
        return stored
    task = stored.header.task
    if fresh.success != stored.success == DOMAINS[task.domain].check(task, stored.plan).verdict.success:
        raise RunStopped("Its verdict rests on a rewording of its plan, which only releases before 0.3 made.")
    plan = PlanWritten(text=fresh.plan)
    return replace(stored, events=tuple(plan if isinstance(event, PlanWritten) else event for event in stored.events))


class _Replies:
    """Gives each question the replies that the file has for it, without the marks on them."""

    concurrency = 1

    def __init__(self, stored: Run, cut_offs: bool) -> None:
        self.who = stored.header.answerer.model_copy(update={"kind": "manual"})
        self.in_the_rules_words: set[str] = set()
        self._left = {question: deque(tries) for question, tries in stored.answers.items()}
        self._cut_offs = cut_offs

    def answer(self, question: Question[Any], prompt: str) -> Answered | None:
        if not self._left.get(question.id):
            return None
        answer = self._left[question.id].popleft()
        if answer.by.kind == "manual" and is_in_the_rules_words(question, answer.reply):
            self.in_the_rules_words.add(question.id)
        if self._cut_offs and answer.by.kind == "model":
            return answer
        return answer.model_copy(update={"problem": None, "excused": None})

    def given_beside(self, fresh: Run) -> list[Answered]:
        """A model answers several questions at once, so it may have answered some that a replay never reaches."""
        unreached = [asked.question for asked in fresh.questions if asked.question not in fresh.answers]
        return [answer for id in unreached for answer in self._left.get(id, ()) if answer.by.kind == "model"]


class _Replaying(Session):
    """Nothing is recorded as far as it knows, but a user's wishes, and where an earlier release asked and decided."""

    def __init__(
        self, stored: Run, is_older: bool, events: list[Event], write: Callable[[Event], None], replies: _Replies
    ) -> None:
        super().__init__(Run(stored.header, ()), write, replies)
        self._stored_steps = _steps(stored.events)
        self._believed = [*[Asked, Decided] * is_older, *[Amended] * bool(stored.header.parent)]
        self._events = events

    def recorded(self, kind: type[E]) -> E | None:
        if kind not in self._believed:
            return None
        following = self._stored_steps[len(_steps(self._events)) :][:1]
        return next((step for step in following if isinstance(step, kind)), None)


def _steps(events: Iterable[Event]) -> list[Event]:
    return [event for event in events if not isinstance(event, Answered | Computed | Stopped | UnknownEvent)]


def _compare_solver(fresh: Computed, stored: Run) -> None:
    """A time-out need not repeat, and another build of the solver may choose another plan that is as short."""
    for old in stored.all(Computed):
        if (old.id, old.fingerprint) != (fresh.id, fresh.fingerprint) or _plan(old) == _plan(fresh):
            continue
        if any(str(each.result.get("message")).startswith(_SOLVER_LIMITS) for each in (old, fresh)):
            raise RunStopped("The solver reached a limit on one machine and not on the other.")
        if len(_plan(old)) == len(_plan(fresh)):
            raise RunStopped("The solver here finds another plan of the same length than the one in the file.")


def _plan(computed: Computed) -> list[Any]:
    plan = computed.result.get("plan")
    return plan if isinstance(plan, list) else []


def _differences(stored: Run, fresh: Run) -> Iterator[str]:
    """Only the first step that differs is told, since all that follow it may differ too."""
    if stored.finished and fresh.finished and stored.success != fresh.success:
        yield f"The file says {stored.status}, and the replay {fresh.status}."
    if extra := len(stored.all(Answered)) - len(fresh.all(Answered)):
        yield f"It has {counted(extra, 'answer')} that the replay never asks for."
    for old, new in zip_longest(_claims(stored), _claims(fresh)):
        if old is None:  # the file ends sooner, as it does if its run was interrupted
            break
        if new is None:
            waiting = (n for n, asked in enumerate(fresh.questions, 1) if _is_open(fresh, asked.question))
            number = next(waiting, len(fresh.questions))
            yield "It goes on after its end." if fresh.finished else f"The answer to question {number} is missing."
            break
        if old != new:
            if old.noun != new.noun:
                yield f"The file has {old.told} where the replay has {new.told}."
            elif old.noun != "verdict":
                yield f"Its {old.noun} is not the replay's{f' ({new.detail})' * bool(new.detail)}."
            break
    for number, asked in enumerate(fresh.questions, 1):
        pairs = zip(stored.answers.get(asked.question, ()), fresh.answers.get(asked.question, ()), strict=False)
        if any(old.by.kind != "model" and (old.excused or bool(old.problem) > bool(new.problem)) for old, new in pairs):
            yield f"An answer to question {number} is marked as unusable or excused, which the replay does not find."
            break


def _is_open(run: Run, question: str) -> bool:
    return question not in run.answers or bool(run.answers[question][-1].problem)


@dataclass(frozen=True)
class _Claim:
    """What a step says that bears on the result. Its wording may change from release to release, and is left out."""

    noun: str
    content: object
    detail: str = ""

    @property
    def told(self) -> str:
        return f"{'an' if self.noun[0] in 'aeiou' else 'a'} {self.noun}"


def _claims(run: Run) -> Iterator[_Claim]:
    questions = actions = 0
    for event in run.events:
        match event:
            case Asked():
                questions += 1
                yield _Claim("question", (event.question, event.fingerprint), f"question {questions}")
            case Began():
                yield _Claim("opening observation", (event.observation, event.connections, event.receptacles))
            case Acted():
                actions += 1
                yield _Claim("observation", (event.action, event.accepted, event.observation), f"action {actions}")
            case AttemptFailed():
                yield _Claim("failed attempt", None)
            case PlanWritten():
                yield _Claim("final plan", event.text.split())
            case Checked():
                yield _Claim("checker's result", event.verdict.success, _VERDICTS[event.verdict.success])
            case Finished():
                yield _Claim("verdict", event.success if event.scope else None)

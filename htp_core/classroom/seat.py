"""Answering a run by hand, one question at a time, on any page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from htp_core.commitment.settings import PlaySettings
from htp_core.models.manual import Manual
from htp_core.runs import Answerer, Menu, Paused, Question, Run, engine, fingerprint, load_run, replay
from htp_core.runs.events import Event
from htp_core.runs.events.common import Answered
from htp_core.runs.events.episodes import Planned


class OneAnswer:
    """Answers the question that was on the screen, once, and no other: the file may have moved on since."""

    concurrency = 1

    def __init__(self, paused: Paused, answerer: Answerer) -> None:
        self.who = answerer.who
        self._waiting: tuple[str, str] | None = (paused.question.id, paused.prompt)
        self._answerer = answerer

    def answer(self, question: Question[Any], prompt: str) -> Answered | None:
        waiting, self._waiting = self._waiting, None
        return self._answerer.answer(question, prompt) if waiting == (question.id, prompt) else None


@dataclass(frozen=True)
class Seat:
    """A run's file as far as it goes, and the picks so far towards its next answer."""

    path: Path
    run: Run
    paused: Paused | None
    """None once it has ended."""
    menu: Menu[str] | None
    picks: tuple[str, ...] = ()

    @classmethod
    def at(cls, path: Path, picks: Sequence[str] = ()) -> Self:
        """Picks that are not on offer are dropped."""
        outcome = replay.drive(load_run(path), engine, Manual())
        paused = outcome.paused
        seat = cls(path, outcome.run, paused, paused.question.menu() if paused and paused.question.menu else None)
        for pick in picks:
            if pick not in seat.options:
                break
            seat = seat.after(pick)
        return seat

    @property
    def options(self) -> Sequence[str]:
        return self.menu.options(self.picks) if self.menu else ()

    @property
    def targets(self) -> Mapping[str, str]:
        return self.menu.targets(self.picks) if self.menu else {}

    @property
    def can_send(self) -> bool:
        return self.menu is not None and len(self.picks) >= self.menu.least

    @property
    def turn(self) -> str:
        """It changes with each pick and each answer, so that a late click can be told from a new one."""
        return fingerprint([self.run.header.id, self.run.api_calls, self.picks])

    def after(self, pick: str) -> Self:
        return replace(self, picks=(*self.picks, pick))

    def undone(self) -> Self:
        return replace(self, picks=self.picks[:-1])

    def sent(self, name: str) -> Self:
        return self.answered(Manual(name, self.menu.reply(self.picks))) if self.menu and self.can_send else self

    def answered(self, answerer: Answerer) -> Self:
        if self.paused:
            replay.advance(self.path, engine, OneAnswer(self.paused, answerer))
        return self.at(self.path)


class _Planned(Exception):
    """The plan has been read, and none of it is to be played."""


def with_draft(run: Run, menu: Menu[str] | None, picks: Sequence[str], name: str) -> Run:
    """An episode with the plan that is being clicked out. It ends before the first action, and so hides the rest."""
    settings = run.header.settings
    if not (menu and picks and isinstance(settings, PlaySettings) and settings.traits.method == "planner"):
        return run
    added: list[Event] = []

    def add(event: Event) -> None:
        added.append(event)
        if isinstance(event, Planned):
            raise _Planned

    try:
        replay.drive(run, engine, Manual(name, menu.reply(picks)), add)
    except _Planned:
        return replace(run, events=(*run.events, *added))
    return run

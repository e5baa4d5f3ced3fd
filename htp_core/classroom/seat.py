"""Answering a run by hand, one question at a time, on any page."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from htp_core.commitment.settings import PlaySettings
from htp_core.models.manual import Manual
from htp_core.runs import Answerer, Menu, Paused, Question, Run, engine, replay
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

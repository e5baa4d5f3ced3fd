"""A run as it was read from its file, and the counts that every kind of run has."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from htp_core.phrases import counted
from htp_core.runs.events import Event
from htp_core.runs.events.base import UnknownEvent
from htp_core.runs.events.common import Answered, Asked, Finished, Stopped
from htp_core.runs.events.planning import PlanWritten
from htp_core.runs.header import Header
from htp_core.runs.split import name_of, read_split
from htp_core.runs.usage import Usage, total, usage_of

E = TypeVar("E", bound=Event)


@dataclass(frozen=True, repr=False)
class Run:
    header: Header
    events: tuple[Event, ...]
    path: Path | None = None
    truncated: bool = False
    """The file ends in the middle of an event, which is lost."""

    def __repr__(self) -> str:
        task = self.header.task
        return f"<Run {task.domain} {task.id}, {self.header.settings.label}, {self.answered_by}: {self.status}>"

    def all(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]

    def last(self, kind: type[E]) -> E | None:
        """Of the run's own events: those of a method that ran inside its method do not count."""
        return next((event for event in reversed(self.events) if isinstance(event, kind) and not event.scope), None)

    @property
    def unknown_events(self) -> str:
        """A sentence on the events that this version passes over, or nothing if there are none."""
        types = Counter(event.type[:40] for event in self.all(UnknownEvent))
        said = f"{counted(types.total(), 'event')} that this version does not know ({', '.join(list(types)[:5])})"
        return f"Passed over: {said}." if types else ""

    @property
    def wording(self) -> str:
        """Of the prompts that it began with, and of any others that it went on with."""
        return "+".join(dict.fromkeys([self.header.wording, *(a.wording for a in self.all(Answered) if a.wording)]))

    @cached_property
    def questions(self) -> list[Asked]:
        """In the order that numbers them, from 1."""
        return self.all(Asked)

    @cached_property
    def answers(self) -> dict[str, list[Answered]]:
        """The tries at each question, by its id."""
        tries = defaultdict(list)
        for answer in self.all(Answered):
            tries[answer.question].append(answer)
        return dict(tries)

    @property
    def finished(self) -> Finished | None:
        return self.last(Finished)

    @property
    def success(self) -> bool | None:
        """None while the run is unfinished, and for a plan that has no checker."""
        return self.finished.success if self.finished else None

    @property
    def status(self) -> str:
        if self.finished:
            return {True: "solved", False: "failed", None: "unchecked"}[self.success]
        return "stopped" if self.events and isinstance(self.events[-1], Stopped) else "unfinished"

    @property
    def plan(self) -> str | None:
        written = self.last(PlanWritten)
        return written.text if written else None

    @property
    def answered_by(self) -> str:
        """Everyone who gave an answer, in order of appearance."""
        labels = dict.fromkeys(answer.by.label for answer in self.all(Answered))
        return " + ".join(labels) or self.header.answerer.label

    @property
    def led_by(self) -> str:
        """Whose results it stands among. If each answer came from whom `model_for` names, that is its own answerer."""
        own, others = self.header.answerer, read_split(self.header.settings.model_for)
        if not others:
            return self.answered_by
        meant = {asked.question: others.get(asked.kind, name_of(own)) for asked in self.questions}
        if any(name_of(answer.by) != meant.get(answer.question) for answer in self.all(Answered)):
            return self.answered_by
        return " + ".join({a.by.label: 0 for a in self.all(Answered) if name_of(a.by) == name_of(own)}) or own.label

    @property
    def usage(self) -> list[Usage]:
        """The calls and tokens of each answerer. A log may hold only some of its run's calls, so it has none."""
        return [] if self.header.imported else usage_of(self.all(Answered))

    @property
    def api_calls(self) -> int | None:
        """None only for an imported run whose log does not tell."""
        return self.header.imported.calls if self.header.imported else len(self.all(Answered))

    @property
    def import_notes(self) -> list[str]:
        """For an imported run: where it is from, how its calls were counted, and what its log leaves out."""
        if not (log := self.header.imported):
            return []
        calls = "Its log does not tell how many calls were made." if log.calls is None else log.calls_from
        return list(filter(None, [f"Imported from {log.file}.", log.credit, calls, *log.notes]))

    @property
    def input_tokens(self) -> int | None:
        return total([answer.input_tokens for answer in self._with_tokens])

    @property
    def output_tokens(self) -> int | None:
        return total([answer.output_tokens for answer in self._with_tokens])

    @property
    def _with_tokens(self) -> list[Answered]:
        """Rules use none, and so do not make those of a split run unknown."""
        return [each for each in self.all(Answered) if each.by.kind != "rules" or not self.header.settings.model_for]

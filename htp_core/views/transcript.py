"""Any run as a transcript: what was answered, done and seen. It needs no tree and no map."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from typing_extensions import TypedDict

from htp_core.methods.method import Pseudocode
from htp_core.methods.settings import PlanSettings
from htp_core.phrases import counted, shortened
from htp_core.runs import Run
from htp_core.runs.events.base import MethodStep
from htp_core.runs.events.common import Answered, Finished
from htp_core.runs.events.episodes import Acted, AttemptFailed, Began, Formalized
from htp_core.runs.events.planning import PlanWritten
from htp_core.views.story import Board, Step, Story


@dataclass(frozen=True)
class Entry:
    source: Literal["task", "answerer", "method", "world"]
    heading: str
    text: str = ""
    good: bool | None = None


class TranscriptShow(TypedDict):
    entry: int
    line: str
    """The key of the line of pseudocode that is lit."""


class TranscriptScene(TypedDict):
    entries: list[Entry]
    method: Pseudocode


def _story(run: Run) -> Story[TranscriptShow, TranscriptScene]:
    numbers = {asked.question: number for number, asked in enumerate(run.questions, 1)}
    told, settings = list(_told(run, numbers)), run.header.settings
    steps = [
        Step(caption, "Run", numbers.get(question or ""), TranscriptShow(entry=index, line=line))
        for index, (_, caption, line, question) in enumerate(told)
    ]
    method = settings.make_method().pseudocode() if isinstance(settings, PlanSettings) else []
    return Story(steps, {"entries": [entry for entry, *_ in told], "method": method})


def _told(run: Run, numbers: dict[str, int]) -> Iterator[tuple[Entry, str, str, str | None]]:
    """Each entry with its caption, the line that it lights, and its question."""
    yield Entry("task", "The task", run.header.task.query), "The run starts from its task.", "root", None
    calls = 0
    for event in run.events:
        match event:
            case Answered():
                calls, asked = calls + 1, run.questions[numbers[event.question] - 1]
                heading = f"Call {calls}{f', in {asked.scope}' if asked.scope else ''}"
                caption = f"{heading}: {f'the reply cannot be used. {event.problem}' if event.problem else asked.title}"
                entry = Entry("answerer", heading, event.reply, False if event.problem else None)
                yield entry, caption, (asked.scope or asked.kind).split()[0], event.question
            case MethodStep():
                yield Entry("method", event.caption()), event.caption(), event.line, event.question
            case Began():
                yield Entry("world", "At the start", event.observation), f"The agent must {event.goal}.", "", None
            case Formalized():
                yield Entry("method", "The solver", event.message, event.solved), event.message, "", event.question
            case Acted():
                caption = f"“{shortened(event.action, 60)}” is {'accepted' if event.accepted else 'rejected'}."
                yield Entry("world", event.action, event.observation, event.accepted), caption, "", None
            case AttemptFailed():
                failure = f"Attempt {event.attempt} fails"
                yield Entry("method", failure, good=False), f"{failure}. {event.reason}", "", None
            case PlanWritten():
                yield Entry("method", "The plan", event.text), "This is the final plan.", "plan", event.question
            case Finished():
                ending = f"{run.status.capitalize()} after {counted(calls, 'call')}"
                yield Entry("task", ending, event.reason, event.success), f"{ending}. {event.reason}", "check", None


TRANSCRIPT = Board(_story, TranscriptShow, TranscriptScene)

"""Any run as a transcript: what was answered, done and seen. It needs no tree and no map."""

from dataclasses import dataclass
from typing import Literal

from typing_extensions import TypedDict

from htp_core.commitment.diagnosis import cause_name
from htp_core.methods.method import Pseudocode
from htp_core.methods.settings import PlanSettings
from htp_core.phrases import shortened
from htp_core.runs import Run
from htp_core.runs.events import Event
from htp_core.runs.events.base import MethodStep
from htp_core.runs.events.common import Answered, Finished
from htp_core.runs.events.episodes import Acted, AttemptFailed, Began, Formalized, Planned, Restarted, Thought
from htp_core.runs.events.planning import Expanded, PlanWritten, Rooted
from htp_core.views.episodes import captions
from htp_core.views.episodes.faults import Faults
from htp_core.views.payload import calls_of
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
    builder, settings = _TranscriptBuilder(run), run.header.settings
    method = settings.make_method().pseudocode() if isinstance(settings, PlanSettings) else []
    return Story(builder.steps, {"entries": builder.entries, "method": method}, builder.faults.first)


class _TranscriptBuilder:
    """Goes through the events once. Each step adds one entry."""

    def __init__(self, run: Run) -> None:
        self.entries: list[Entry] = []
        self.steps: list[Step[TranscriptShow]] = []
        self.faults = Faults(run)
        self._run, self._is_log, self._calls = run, run.header.imported is not None, 0
        self._numbers = {asked.question: number for number, asked in enumerate(run.questions, 1)}
        self._labels: dict[int, str] = {}
        self._add(Entry("task", "The task", run.header.task.query), "The run starts from its task.", "root")
        for event in run.events:
            self._tell(event)

    def _add(self, entry: Entry, caption: str, line: str = "", question: str | None = None) -> None:
        show = TranscriptShow(entry=len(self.entries), line=line)
        self.steps.append(Step(caption, "Run", self._numbers.get(question or ""), show))
        self.entries.append(entry)

    def _tell(self, event: Event) -> None:
        match event:
            case Answered():
                self._answered(event)
            case Thought():
                self._add(Entry("answerer", "It thinks", event.text), event.caption(), question=event.question)
            case MethodStep():
                self._add(Entry("method", event.caption()), event.caption(), event.line, event.question)
            case PlanWritten():
                self._add(Entry("method", "The plan", event.text), "This is the final plan.", "plan", event.question)
            case Finished():
                self._finished(event)
            case _ if not isinstance(self._run.header.settings, PlanSettings):
                self._tell_of_episode(event)

    def _tell_of_episode(self, event: Event) -> None:
        match event:
            case Began():
                goal = shortened(event.goal, 200).rstrip(".")
                caption = f"The agent's goal: {goal}." if self._is_log else f"The agent must {event.goal}."
                self._add(Entry("world", "At the start", event.observation), caption)
            case Formalized():
                caption = event.message or f"The solver finds {'a' if event.solved else 'no'} plan in the PDDL."
                self._add(Entry("method", "The solver", caption, event.solved), caption, "", event.question)
            case Planned() if self._is_log:
                self._add(Entry("method", "The plan", "\n".join(event.actions)), captions.planned(event, "It"))
            case Acted():
                self._acted(event)
            case AttemptFailed():
                self.faults.failed(event, len(self.steps))
                failure = f"Attempt {event.attempt} fails"
                cause = f" as “{cause_name(event.cause, self._run)}”" if event.cause else ""
                self._add(Entry("method", failure + cause, good=False), f"{failure}{cause}. {event.reason}")
            case Restarted():
                self._add(Entry("method", "The game is reset"), captions.restarted(event))
            case Rooted():
                self._labels[event.root.id] = event.root.label
            case Expanded() if event.node in self._labels:
                self._labels |= {node.id: node.label for branch in event.branches for node in branch.children}
                ways = ["\nand: ".join(node.label for node in branch.children) for branch in event.branches]
                entry = Entry("method", "Sub-tasks", "\nor: ".join(ways))
                self._add(entry, captions.divided(event, self._labels[event.node]), "", event.question)

    def _answered(self, event: Answered) -> None:
        self._calls += 1
        asked, log = self._run.questions[self._numbers[event.question] - 1], self._run.header.imported
        heading = f"Call {self._calls}{f', in {asked.scope}' if asked.scope else ''}"
        heading += " (inferred)" * bool(log and log.calls_from)
        caption = f"{heading}: {f'the reply cannot be used. {event.problem}' if event.problem else asked.title}"
        entry = Entry("answerer", heading, event.reply, False if event.problem else None)
        self._add(entry, caption, (asked.scope or asked.kind).split()[0], event.question)

    def _acted(self, event: Acted) -> None:
        """A log of an unknown world may not say whether an action worked, so no action of a log gets a tick."""
        action = f"“{shortened(event.action, 60)}”"
        good = None if self._is_log and event.accepted else event.accepted
        if not self._is_log:
            caption = f"{action} is {'accepted' if event.accepted else 'rejected'}."
        elif event.accepted:
            caption = (
                f"It tries {action}{f', and sees: “{shortened(event.observation, 140)}”' if event.observation else '.'}"
            )
        else:
            caption = captions.refused(event, None, self._run)
        loop = self.faults.acted(event, len(self.steps))
        heading = event.action + " (↻ loop)" * bool(loop)
        self._add(Entry("world", heading, event.observation, good), f"{caption} {loop}".rstrip())

    def _finished(self, event: Finished) -> None:
        run = self._run
        outcome = "No outcome" if event.success is None and run.last(Began) else run.status.capitalize()
        ending = f"{outcome}, with calls unknown" if run.api_calls is None else f"{outcome} after {calls_of(run)}"
        self._add(Entry("task", ending, event.reason, event.success), f"{ending}. {event.reason}", "check")


TRANSCRIPT = Board(_story, TranscriptShow, TranscriptScene)

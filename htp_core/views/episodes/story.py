"""From an episode's events to the player's steps."""

from typing import Any

from htp_core.commitment.knowledge import Knowledge
from htp_core.commitment.names import words_of
from htp_core.commitment.strategies import STRATEGIES
from htp_core.runs.events import Event
from htp_core.runs.events.common import Answered, Finished
from htp_core.runs.events.episodes import Acted, AttemptFailed, Began, Formalized, Planned, PlaySettings, Seen
from htp_core.runs.questions import fingerprint
from htp_core.runs.run import Run
from htp_core.views.episodes import captions
from htp_core.views.episodes.atlas import Atlas, hidden_world
from htp_core.views.episodes.pddl import pddl_version
from htp_core.views.story import Step, Story
from htp_core.worlds.grid import OFFSETS

_NOT_BEGUN = Began(
    rooms=(),
    connections=(),
    start="",
    goal="",
    item="",
    item_room="",
    path_length=0,
    attempt_limit=0,
    observation="",
    seen=Seen(),
)


def episode_story(run: Run) -> Story:
    """The hidden world goes along only once the run has ended: until then, the viewer may be the one who plays."""
    settings, task = run.header.settings, run.header.task
    assert isinstance(settings, PlaySettings)
    began, strategy = run.last(Began) or _NOT_BEGUN, STRATEGIES.get(settings.strategy)
    narration = Narration(run, began, settings.observability == "full" or bool(strategy and strategy.sees_all))
    return Story(
        narration.steps,
        {
            "strategy": settings.strategy,
            "about": strategy.description if strategy else "",
            "problem": fingerprint([task.domain, task.id, task.source, task.query]),
            "house": began.target is not None,
            "start": began.start,
            "item": began.item,
            "goal": began.target or began.item_room,
            **narration.atlas.drawn(),
            "setbacks": narration.setbacks,
            "versions": narration.versions,
            "hidden": hidden_world(began) if run.finished else None,
        },
    )


class Narration:
    """Goes through the events once. A step's `show` has the counts so far, and how the agent stands."""

    def __init__(self, run: Run, began: Began, complete: bool) -> None:
        self.atlas = Atlas(began, complete)
        self.steps: list[Step] = []
        self.setbacks: list[dict[str, Any]] = []
        self.versions: list[dict[str, Any]] = []
        self._numbers = {asked.question: number for number, asked in enumerate(run.questions, 1)}
        self._calls = self._failed = self._actions = self._round = self._done = 0
        self._plan: int | None = None
        self._unshown: str | None = None
        self._in_round = False

        self._add("began", captions.began(began, complete) if began.rooms else "The episode has not begun.")
        for event in run.events:
            self._tell(event)

    def _add(self, event: str, caption: str, question: str | None = None) -> None:
        state = self.atlas.knowledge
        show = {
            "event": event,
            "calls": self._calls,
            "failed": self._failed,
            "actions": self._actions,
            "round": self._round,
            "plan": self._plan,
            "done": self._done,
            "versions": len(self.versions),
            "room": state.room,
            "at": state.at,
            "holding": state.holding,
            "open": state.open,
        }
        phase = f"Plan {self._round}" if self._round else "Start"
        self.steps.append(Step(caption, phase, self._numbers.get(question or ""), show))
        self._unshown = None

    def _tell(self, event: Event) -> None:
        match event:
            case Answered():
                self._calls += 1
                self._unshown = event.question
                self._begin_round()
            case Formalized():
                self.versions.append(pddl_version(event, self.versions[-1] if self.versions else None))
                self._add("formalized", captions.formalized(event, self._calls), event.question)
            case Planned():
                self._planned(event)
            case Acted():
                self._acted(event)
            case AttemptFailed():
                self._attempt_failed(event)
            case Finished():
                self._add("finished", captions.finished(event, self._calls, self._failed), self._unshown)

    def _begin_round(self) -> None:
        if not self._in_round:
            self._in_round, self._round, self._plan, self._done = True, self._round + 1, None, 0

    def _planned(self, event: Planned) -> None:
        self._begin_round()
        self.atlas.plan(event, len(self.steps))
        self._plan, self._in_round = self.atlas.latest_plan, False
        source = "The solver" if self.versions else f"Call {self._calls}" if event.question else "With no call, it"
        self._add("planned", captions.planned(event, source), event.question)

    def _acted(self, event: Acted) -> None:
        before, now = self.atlas.knowledge, len(self.steps)
        self.atlas.act(event, now)
        self._actions += 1
        self._done += event.accepted
        caption = captions.acted(event, before)
        if event.expected or not event.accepted:
            direction = _side_of_setback(event, before)
            kind = "mismatch" if event.accepted else "rejection"
            self.setbacks.append(
                {"kind": kind, "step": now, "room": before.room, "direction": direction, "text": caption}
            )
        self._add("acted", caption)

    def _attempt_failed(self, event: AttemptFailed) -> None:
        now, latest = len(self.steps), self.setbacks[-1] if self.setbacks else {}
        if (latest.get("kind"), latest.get("step")) != ("rejection", now - 1):
            self.setbacks.append({"kind": "failure", "step": now, "room": self.atlas.knowledge.room, "direction": None})
        verdict = {"step": now, "meaning": captions.CAUSES[event.cause]}
        self.setbacks[-1]["verdict"] = verdict | event.model_dump(exclude={"type"})
        self._failed, self._in_round = event.attempt, False
        self._add("failed", captions.failed(event), self._unshown)


def _side_of_setback(event: Acted, before: Knowledge) -> str | None:
    """The exit that led elsewhere, or the wall that was walked into. Other rejections have no side of the room."""
    exits = before.exits.get(before.room, {})
    if event.accepted:
        return exits.get(event.room)
    walls = OFFSETS.keys() - set(exits.values()) if any(exits.values()) else set()
    return next((word for word in words_of(event.action)[-1:] if word in walls), None)

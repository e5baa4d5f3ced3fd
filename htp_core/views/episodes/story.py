"""From an episode's events to the player's steps."""

from htp_core.commitment import Knowledge, words_of
from htp_core.commitment.settings import PlaySettings
from htp_core.runs import Run, fingerprint
from htp_core.runs.events import Event
from htp_core.runs.events.base import MethodStep
from htp_core.runs.events.common import Answered, Finished
from htp_core.runs.events.episodes import Acted, AttemptFailed, Began, Formalized, Planned
from htp_core.views.episodes import captions
from htp_core.views.episodes.atlas import Atlas, hidden_world
from htp_core.views.episodes.clocks import episode_clocks
from htp_core.views.episodes.pddl import pddl_version
from htp_core.views.episodes.scene import Blame, MapScene, MapShow, PddlVersion, Setback
from htp_core.views.story import Board, Step, Story
from htp_core.worlds.grid import OFFSETS

_NOT_BEGUN = Began(goal="", observation="", attempt_limit=0)


def episode_story(run: Run) -> Story[MapShow, MapScene]:
    """The hidden world goes along only once the run has ended: until then, the viewer may be the one who plays."""
    settings, task = run.header.settings, run.header.task
    assert isinstance(settings, PlaySettings)
    began = run.last(Began) or _NOT_BEGUN
    builder = EpisodeStoryBuilder(run, began, settings.is_told_all)
    return Story(
        builder.steps,
        {
            "strategy": settings.strategy,
            "about": settings.traits.description,
            "problem": fingerprint([task.domain, task.id, task.source, task.query]),
            "house": began.target is not None,
            "start": began.start,
            "item": began.item,
            "goal": began.target or began.item_room,
            **builder.atlas.drawn(),
            "setbacks": builder.setbacks,
            "versions": builder.versions,
            "hidden": hidden_world(began) if run.finished else None,
        },
    )


MAP = Board(episode_story, MapShow, MapScene, episode_clocks)


class EpisodeStoryBuilder:
    """Goes through the events once."""

    def __init__(self, run: Run, began: Began, complete: bool) -> None:
        self.atlas = Atlas(began, complete)
        self.steps: list[Step[MapShow]] = []
        self.setbacks: list[Setback] = []
        self.versions: list[PddlVersion] = []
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
        show: MapShow = {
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
            case MethodStep():
                self._add("method", event.caption(), event.question)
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
            self.setbacks.append(
                {
                    "kind": "mismatch" if event.accepted else "rejection",
                    "step": now,
                    "room": before.room,
                    "direction": direction,
                    "text": caption,
                }
            )
        self._add("acted", caption)

    def _attempt_failed(self, event: AttemptFailed) -> None:
        now = len(self.steps)
        if [(latest["kind"], latest["step"]) for latest in self.setbacks[-1:]] != [("rejection", now - 1)]:
            self.setbacks.append({"kind": "failure", "step": now, "room": self.atlas.knowledge.room, "direction": None})
        self.setbacks[-1]["verdict"] = Blame(
            step=now,
            attempt=event.attempt,
            cause=event.cause,
            meaning=captions.CAUSES[event.cause],
            reason=event.reason,
        )
        self._failed, self._in_round = event.attempt, False
        self._add("failed", captions.failed(event), self._unshown)


def _side_of_setback(event: Acted, before: Knowledge) -> str | None:
    """The exit that led elsewhere, or the wall that was walked into. Other rejections have no side of the room."""
    exits = before.exits.get(before.room, {})
    if event.accepted:
        return exits.get(event.room)
    walls = OFFSETS.keys() - set(exits.values()) if any(exits.values()) else set()
    return next((word for word in words_of(event.action)[-1:] if word in walls), None)

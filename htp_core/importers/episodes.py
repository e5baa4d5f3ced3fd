"""Turning what an agent wrote, did and saw into the events of an episode, for every importer of episodes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from htp_core import limits
from htp_core.commitment import Knowledge, Observer, Step
from htp_core.commitment.diagnosis import diagnose
from htp_core.commitment.settings import PlaySettings
from htp_core.errors import InputError
from htp_core.importers.importer import Log
from htp_core.phrases import counted
from htp_core.runs import Run, Task
from htp_core.runs.events import Event
from htp_core.runs.events.common import Answered, Asked, Finished, Limit
from htp_core.runs.events.episodes import Acted, AttemptFailed, Began, Cause, Fact, Planned, Restarted, Seen, Thought
from htp_core.worlds import WORLDS
from htp_core.worlds.alfworld import observer as alfworld
from htp_core.worlds.alfworld.room import read_goal
from htp_core.worlds.textworld_coin import observer as coin

NO_PROMPT = "The log does not hold this call's prompt."


@dataclass(frozen=True)
class _Reader:
    world: str
    recognises: Callable[[str], bool]
    observer: Callable[[], Observer]


class _TextObserver:
    """For a world that we do not know: all is text, and only the log can say that an action was refused."""

    def begin(self, opening: str) -> Began:
        return Began(goal="", observation=opening)

    def after(self, action: str, observation: str) -> Acted:
        return Acted(action=action, accepted=True, observation=observation)


_READERS = (
    _Reader("alfworld", alfworld.is_opening, alfworld.RoomObserver),
    _Reader("textworld-coin", coin.is_opening, coin.DoorsObserver),
)
_OTHER = _Reader("other", bool, _TextObserver)


class EpisodeBuilder:
    """The opening tells the world. Each refused action is a failed attempt."""

    def __init__(
        self,
        log: Log,
        id: str,
        opening: str,
        model: str = "",
        goal: str = "",
        difficulty: str = "",
        source: str = "",
    ) -> None:
        self._log, self._who = log, log.who(model)
        self._reader = next((reader for reader in _READERS if reader.recognises(opening)), _OTHER)
        self._observer = self._reader.observer()
        began = self._observer.begin(opening.strip())
        self._began = began.model_copy(update={"goal": began.goal or goal or "do a task that the log does not state"})
        self._knowledge = Knowledge.at_start(self._began, complete=False)
        self.task = Task(
            domain=self._reader.world,
            id=id,
            query=f"Your task is to: {began.goal}." if began.goal else goal or opening.strip(),
            data={"game": id, "opening": began.observation},
            difficulty=difficulty or (wanted.task_type if (wanted := read_goal(began.goal)) else ""),
            source=source or log.name.removesuffix(".gz"),
        )
        world = WORLDS.get(self.task.domain)
        self._briefing = world.briefing(self.task) if world else None
        self.events: list[Event] = [self._began]
        self.calls = 0
        self.question: str | None = None
        """The id of the latest call."""
        self._in_effect: list[Acted] = []
        self._actions = self._failed = 0

    def call(self, reply: str, prompt: str = "", title: str = "Choose what to do next.", **usage: int | None) -> None:
        self.calls += 1
        self.question = f"call-{self.calls}"
        self.events += [
            Asked(question=self.question, fingerprint="", kind="plan", title=title, prompt=prompt or NO_PROMPT),
            Answered.model_validate({"question": self.question, "by": self._who, "reply": reply, **usage}),
        ]

    def think(self, text: str) -> None:
        self.events.append(Thought(text=text, question=self.question))

    def plan(self, actions: Sequence[str]) -> None:
        self.events.append(Planned(question=self.question, actions=tuple(actions)))

    def act(self, action: str, observation: str, refused: bool | None = None) -> None:
        """`refused` goes before what the observation shows."""
        self._actions += 1
        if self._actions > limits.ACTIONS:
            raise InputError(
                f"{self._log.name}, episode {self.task.id}: more actions than the limit of {limits.ACTIONS:,}."
            )
        acted = self._observer.after(action, observation.strip())
        acted = acted if refused is None else acted.model_copy(update={"accepted": not refused})
        before, self._knowledge = self._knowledge, self._knowledge.after(acted)
        self.events.append(acted)
        if acted.accepted:
            self._in_effect.append(acted)
        else:
            self._failed += 1
            cause, reason = self._diagnosis(acted, before)
            self.events.append(AttemptFailed(attempt=self._failed, cause=cause, reason=reason))

    def restart(self, replayed: Sequence[str]) -> None:
        """The game was reset, and these of the accepted actions were played again."""
        kept, wanted = [], list(replayed)
        for acted in self._in_effect:
            if wanted and acted.action == wanted[0]:
                kept.append(acted)
                del wanted[0]
        undone, self._in_effect, self._observer = len(self._in_effect) - len(kept), kept, self._reader.observer()
        then = Knowledge.at_start(self._observer.begin(self._began.observation), complete=False)
        for acted in kept:
            then = then.after(self._observer.after(acted.action, acted.observation))
        sights = (fact for event in reversed(self.events) if isinstance(event, Acted) for fact in event.seen.facts)
        places = {f.subject: f.place for f in sights if f.kind == "item" and f.subject != then.holding} | then.place_of
        moved = [(item, place) for item, place in places.items() if self._knowledge.place_of.get(item) != place]
        restarted = Restarted(
            replayed=len(kept),
            undone=undone,
            room=then.room,
            at=then.at,
            holding=then.holding,
            open=then.open,
            states=dict(then.states) or None,
            seen=Seen(facts=tuple(Fact(kind="item", subject=item, place=place) for item, place in moved)),
        )
        self._knowledge = self._knowledge.after(restarted)
        self.events.append(restarted)

    def finish(
        self,
        record: object,
        strategy: str,
        success: bool | None,
        calls_from: str | None,
        notes: Sequence[str] = (),
        reason: str = "",
        ran_out_of: Limit | None = None,
    ) -> Run:
        """`calls_from` says how the calls were inferred: it is empty if they are logged, and None if unknown."""
        length = f"after {counted(self._actions, 'action')}"
        usual = {
            True: f"The log records success, {length}.",
            False: f"The log records failure, {length}.",
            None: f"The log ends {length}, and records no outcome.",
        }
        limit = ran_out_of if success is False else None
        events = [*self.events, Finished(success=success, reason=reason or usual[success], ran_out_of=limit)]
        settings, calls = PlaySettings(strategy=strategy, priors="none"), None if calls_from is None else self.calls
        return self._log.run(record, self.task, settings, self._who, events, calls, calls_from or "", notes)

    def _diagnosis(self, acted: Acted, before: Knowledge) -> tuple[Cause | None, str]:
        """As for our own episodes, taking the action for a plan of one step."""
        if not (briefing := self._briefing):
            return None, f"“{acted.action}” was refused."
        action = briefing.read(acted.action)
        steps = briefing.trace(before, [action]) if briefing.trace else [Step(action)]
        return diagnose(steps, [acted], before, before, "", briefing.explain)

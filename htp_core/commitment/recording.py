"""A world's observations are recorded like answers. Replay reads them, and needs the environment only to go on."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import cached_property
from typing import TypeVar

from htp_core.commitment.world import Environment
from htp_core.runs import Session
from htp_core.runs.events.episodes import Acted, Began

Observation = TypeVar("Observation", Began, Acted)


class RecordedWorld:
    def __init__(self, start: Callable[[], Environment], session: Session) -> None:
        self._start, self._session = start, session
        self._held = ExitStack()
        self._unchecked: list[Began | Acted] = []
        """The recorded observations that the environment has not been taken through."""

    def reset(self, **changes: object) -> Began:
        """`changes` are what the settings make of the first observation."""
        return self._emitted(self._session.recorded(Began) or self._environment.reset().model_copy(update=changes))

    def step(self, action: str) -> Acted:
        recorded = self._session.recorded(Acted)
        if recorded and recorded.action != action:
            raise self._session.mismatch(f"it recorded the action “{recorded.action}” where the plan has “{action}”")
        if recorded is None:
            self._catch_up()
            acted = self._environment.step(action)
            return self._emitted(acted.model_copy(update={"action": action, "solved": self._environment.solved}))
        self._emitted(recorded)
        if recorded.solved is None:
            self._catch_up()
            return recorded.model_copy(update={"solved": self._environment.solved})
        return recorded

    def close(self) -> None:
        """An environment that holds something, such as an engine's process, has a `close` too."""
        self._held.close()

    @cached_property
    def _environment(self) -> Environment:
        environment = self._start()
        if close := getattr(environment, "close", None):
            self._held.callback(close)
        return environment

    def _emitted(self, observation: Observation) -> Observation:
        if self._session.recorded(type(observation)):
            self._unchecked.append(observation)
        self._session.emit(observation)
        if self._session.pays:  # no call is paid for in a world that has changed
            self._catch_up()
        return observation

    def _catch_up(self) -> None:
        """Take the environment through what was recorded, and refuse to go on if it shows something else."""
        behind, self._unchecked = self._unchecked, []
        for recorded in behind:
            now = self._environment.step(recorded.action) if isinstance(recorded, Acted) else self._environment.reset()
            if now.observation != recorded.observation:
                shown, expected = now.observation[:200], recorded.observation[:200]
                raise self._session.mismatch(f"the world now shows “{shown}” where it recorded “{expected}”")

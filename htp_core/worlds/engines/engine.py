"""An engine's child processes. Each serves one episode at a time, and is kept for the next, since starting is slow."""

import atexit
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from pydantic import JsonValue

from htp_core.errors import InputError, RunStopped
from htp_core.runs import Unavailable
from htp_core.worlds.engines.process import Crashed, Process, Reply

IDLE_SECONDS = 600.0


class Engine:
    def __init__(
        self,
        name: str,
        adapter: Path,
        python: Callable[[], Sequence[str]],
        install: Callable[["Engine", Callable[[str], None]], None] | None = None,
    ) -> None:
        """`python` gives the command of the interpreter that has the engine, or raises InputError to say what to do."""
        self.name, self.adapter, self.python, self.install = name, adapter, python, install
        self._idle: dict[Process, threading.Timer] = {}
        self._lock = threading.Lock()
        atexit.register(self.end_idle)

    def why_absent(self) -> str | None:
        """It starts nothing."""
        try:
            self.python()
        except InputError as error:
            return str(error)
        return None

    def start(self) -> None:
        """Have a process ready, or raise `Unavailable`."""
        self.give_back(self.take(None))

    def take(self, game: JsonValue) -> Process:
        """An idle process, if possible one that holds this game, or else a new one."""
        while process := self._take_idle(game):
            if process.is_alive:
                return process
            process.end()
        try:
            return Process(self.python(), self.adapter)
        except InputError as error:
            raise Unavailable(str(error)) from error
        except Crashed as error:
            raise Unavailable(f"The {self.name} engine did not start: {error}.") from error

    def give_back(self, process: Process) -> None:
        if process.is_alive:
            timer = threading.Timer(IDLE_SECONDS, self._end_if_idle, [process])
            timer.daemon = True
            with self._lock:
                self._idle[process] = timer
            timer.start()

    def end_idle(self) -> None:
        for process in list(self._idle):
            self._end_if_idle(process)

    def _take_idle(self, game: JsonValue) -> Process | None:
        with self._lock:
            process = max(self._idle, key=lambda each: each.game == game, default=None)
            if process:
                self._idle.pop(process).cancel()
            return process

    def _end_if_idle(self, process: Process) -> None:
        with self._lock:
            timer = self._idle.pop(process, None)
        if timer:
            timer.cancel()
            process.end()


class Game:
    """One episode's hold on a process.

    Engines are deterministic, so what the process has played already is not played again. That makes it quick to resume
    a run, which someone who plays by hand in the app does at every click.
    """

    def __init__(self, engine: Engine, game: JsonValue) -> None:
        self._engine, self._game = engine, game
        self._process: Process | None = None
        self._done = 0

    def reset(self) -> Reply:
        process = self._process = self._process or self._engine.take(self._game)
        if process.game != self._game:
            with self._stopping():
                process.load(self._game)
        self._done = 0
        return process.opening

    def step(self, action: str) -> Reply:
        process = self._process
        assert process
        with self._stopping():
            if self._done < len(process.played) and process.played[self._done][0] != action:
                earlier = process.played[: self._done]
                process.load(self._game)
                for each, _ in earlier:
                    process.step(each)
            if self._done == len(process.played):
                process.step(action)
        self._done += 1
        return process.played[self._done - 1][1]

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            self._engine.give_back(process)

    @contextmanager
    def _stopping(self) -> Iterator[None]:
        try:
            yield
        except Crashed as error:
            raise RunStopped(f"The {self._engine.name} engine failed, and not the agent: {error}.") from error

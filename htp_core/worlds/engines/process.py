"""One child process that runs an engine. Whatever goes wrong in it stops a run, and is never an agent's failure."""

import json
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from pydantic import JsonValue

from htp_core.phrases import shortened
from htp_core.runs.events.base import Frozen

SECONDS = 180.0
"""For one request. Loading a game takes a few."""
_SECONDS_TO_END = 3.0


class Crashed(Exception):
    """The process is over. The message is the cause, as a clause."""


class Reply(Frozen):
    observation: str = ""
    won: bool = False
    truth: tuple[tuple[str, ...], ...] = ()
    """Hidden facts, each a predicate and its arguments."""
    error: str | None = None


class Process:
    """It remembers the game that it holds, and what has been played in it."""

    def __init__(self, python: Sequence[str], adapter: Path) -> None:
        self.game: JsonValue = None
        self.opening = Reply()
        self.played: list[tuple[str, Reply]] = []
        self._scratch = TemporaryDirectory(prefix="htp-engine-", ignore_cleanup_errors=True)
        self._output = TemporaryFile()  # noqa: SIM115
        self._timed_out = False
        try:
            self._child = subprocess.Popen(
                [*python, Path(__file__).with_name("child.py"), adapter, self._scratch.name],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._output,
                cwd=self._scratch.name,
                start_new_session=True,  # Ctrl-C is for the parent, which then ends the child
            )
        except OSError as error:
            self._tidy()
            raise Crashed(str(error)) from error
        self._ask(None)

    @property
    def is_alive(self) -> bool:
        return self._child.poll() is None

    def load(self, game: JsonValue) -> None:
        self.opening, self.game, self.played = self._ask(["load", game]), game, []

    def step(self, action: str) -> None:
        self.played.append((action, self._ask(["step", action.encode(errors="replace").decode()])))

    def end(self) -> None:
        assert self._child.stdin and self._child.stdout
        with suppress(OSError):
            self._child.stdin.close()
        try:
            self._child.wait(_SECONDS_TO_END)
        except subprocess.TimeoutExpired:
            self._kill()
            self._child.wait()
        self._child.stdout.close()
        self._tidy()

    def _ask(self, request: JsonValue) -> Reply:
        deadline = threading.Timer(SECONDS, self._kill)
        deadline.daemon = True
        deadline.start()
        try:
            return self._exchange(request)
        except BaseException:  # after Ctrl-C too, or its reply would answer the next request
            self.end()
            raise
        finally:
            deadline.cancel()

    def _exchange(self, request: JsonValue) -> Reply:
        assert self._child.stdin and self._child.stdout
        with suppress(OSError):  # the reading tells that it has ended
            if request:
                self._child.stdin.write(json.dumps(request).encode() + b"\n")
                self._child.stdin.flush()
        line = self._child.stdout.readline()
        if not line.endswith(b"\n"):
            raise Crashed(f"it gave no answer in {SECONDS:g} seconds" if self._timed_out else self._how_it_ended())
        reply = Reply.model_validate_json(line)
        if reply.error is not None:
            raise Crashed(_brief(reply.error))
        return reply

    def _how_it_ended(self) -> str:
        code = self._child.wait()
        self._output.seek(0)
        last = self._output.read().decode(errors="replace").strip().rpartition("\n")[2]
        how = f"signal {-code}" if code < 0 else f"exit code {code}"
        return f"its process ended with {how}{f' ({_brief(last)})' if last else ''}"

    def _kill(self) -> None:
        self._timed_out = True
        with suppress(OSError):
            if sys.platform == "win32":
                self._child.kill()
            elif self._child.returncode is None:
                os.killpg(self._child.pid, signal.SIGKILL)

    def _tidy(self) -> None:
        self._output.close()
        self._scratch.cleanup()


def _brief(text: str) -> str:
    return shortened(" ".join(text.split()), 300).rstrip(".")

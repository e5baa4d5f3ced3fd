import json
import shlex
import subprocess
import sys
from dataclasses import dataclass

import pytest
from typer.testing import CliRunner

from htp_core.cli import app
from tests.model_fixtures import no_real_model, server

__all__ = ["no_real_model", "server"]


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def line(self):
        (only,) = self.lines
        return only

    @property
    def next_command(self):
        """The command that the output tells the user to run."""
        lines = [line.strip() for line in (self.out + self.err).splitlines()]
        return next(line for line in lines if line.startswith("htp ")).removeprefix("htp ")


@pytest.fixture
def htp():
    """Runs a command line in this process."""

    def run(line, *more, stdin=None):
        result = CliRunner().invoke(app, [*shlex.split(line), *map(str, more)], input=stdin, catch_exceptions=False)
        return Ran(result.exit_code, result.stdout, result.stderr)

    return run


@pytest.fixture
def htp_process():
    """Starts a command line as a process of its own."""
    started = []

    def start(line):
        command = [sys.executable, "-m", "htp_core.cli", *shlex.split(line)]
        started.append(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()

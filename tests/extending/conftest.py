import re
import sys

import pytest

from tests.browser import ROOT, serving
from tests.cli.conftest import htp
from tests.extending.toys import LINES
from tests.model_fixtures import no_real_model, server

__all__ = ["htp", "no_real_model", "server"]


@pytest.fixture(autouse=True)
def toys(monkeypatch):
    for registry, name, line in LINES:
        monkeypatch.setitem(registry.lines, name, line)


@pytest.fixture
def safecracker(server):
    """Flags for a model that guesses at the safe when it is told to be bold, and else reads the note."""

    def respond(request):
        if seen := re.search(r"The note says (\d+)", request.prompt):
            return f"dial {seen[1]}"
        return "read note\ndial 0" if "all the way to the goal" in request.prompt else "read note"

    server.respond = respond
    return f"--model toy --base-url {server.url}"


@pytest.fixture
def toy_app(tmp_path):
    with serving(tmp_path, (sys.executable, "-m", "tests.extending.toys"), PYTHONPATH=str(ROOT)) as address:
        yield address

"""Fast Downward, run as a separate process. Whatever the PDDL, the result is a plan or a message to act on."""

import os
import re
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from importlib.util import find_spec
from itertools import accumulate
from pathlib import Path
from subprocess import PIPE, Popen
from tempfile import TemporaryDirectory

from htp_core import limits
from htp_core.errors import InputError, RunStopped
from htp_core.files.text import to_ascii
from htp_core.runs.events.base import Frozen

SECONDS = 20.0
"""For each of the solver's stages."""
MEMORY_BYTES = 1024 * limits.MEGABYTE

_slots = threading.BoundedSemaphore(os.cpu_count() or 1)
"""More solvers than cores would only eat into each other's time limits."""

_SEARCHES = ("astar(lmcut())", "lazy_greedy([ff()],preferred=[ff()])")
"""The first finds shortest plans, and the second takes the conditional effects that the first does not."""
_UNSUPPORTED = 34
_UNSOLVABLE = (11, 12)
_PARSE_ERROR = 31
_OUT_OF_MEMORY = 20
_MESSAGE_CHARACTERS = 700
_SMALLER = "Use fewer objects, and fewer parameters in each action."


class Solution(Frozen):
    plan: tuple[str, ...] = ()
    message: str


def executable() -> Path:
    spec = find_spec("up_fast_downward")
    folder = Path(spec.origin).parent / "downward/builds/release/bin" if spec and spec.origin else None
    if folder is None or not folder.is_dir():
        raise InputError(
            "Formalizers need the Fast Downward solver, and the package up-fast-downward is not installed "
            "(there is none for Linux on Arm). The planner strategies work without it."
        )
    return folder / ("downward.exe" if sys.platform == "win32" else "downward")


def solve(domain: str, problem: str, seconds: float = SECONDS) -> Solution:
    files = {"domain": domain, "problem": problem}
    files = {name: to_ascii(re.sub(r";[^\n]*", "", text)) for name, text in files.items()}
    for name, text in files.items():
        if fault := _fault_in(name, text):
            return Solution(message=fault)
    try:
        with TemporaryDirectory(prefix="htp-pddl-", ignore_cleanup_errors=True) as folder:
            for name, text in files.items():
                Path(folder, f"{name}.pddl").write_text(text, encoding="ascii")
            return _translate(Path(folder), seconds) or _search(Path(folder), seconds)
    except subprocess.TimeoutExpired:
        return Solution(message=f"The solver ran out of time. {_SMALLER}")
    except OSError as error:
        raise RunStopped(f"The PDDL solver could not be run: {error.strerror}.") from error


def _fault_in(name: str, text: str) -> str | None:
    if not text.strip():
        return f"There is no {name} file. Write one that starts with (define ({name} NAME) ...)."
    opened, closed = text.count("("), text.count(")")
    if opened != closed:
        return f"The {name} file has {opened} opening and {closed} closing parentheses. Make them match."
    if max(accumulate((c == "(") - (c == ")") for c in text)) > limits.NESTING:
        return f"The {name} file is nested deeper than the limit of {limits.NESTING} levels. Flatten it."
    return None


def _translate(folder: Path, seconds: float) -> Solution | None:
    """None if the files are sound."""
    # Invariants only speed up the search of large problems, and take longer to find than these take to solve.
    command = [sys.executable, "-m", "fast_downward.translate", "domain.pddl", "problem.pddl"]
    done = _run([*command, "--invariant-generation-max-candidates", "0"], folder, seconds)
    if done.returncode == 0:
        return None
    if done.returncode == _OUT_OF_MEMORY or "MemoryError" in done.stderr:
        return Solution(message=f"The solver ran out of memory. {_SMALLER}")
    if done.returncode == _PARSE_ERROR:
        lines = [line.strip() for line in done.stdout.splitlines() if line.strip() and line != "Parsing..."]
        return Solution(message=f"The PDDL is not valid. {' '.join(lines)[-_MESSAGE_CHARACTERS:]}")
    last = (done.stderr.strip() or "no reason given").splitlines()[-1]
    if name := re.fullmatch(r"KeyError: '(.{1,200})'", last):
        return Solution(
            message=f"'{name[1]}' is used but not declared. If it is a type, add it to (:types ...) in the domain; "
            "if it is an object, add it to (:objects ...) in the problem."
        )
    detail = re.sub(r"^\w*(Error|Exception):? ?", "", last)[:_MESSAGE_CHARACTERS]
    return Solution(
        message=f"The solver could not use the PDDL{f' ({detail})' if detail else ''}. Check that every type, "
        "predicate and object is declared once, and that each action has :parameters, :precondition and :effect."
    )


def _search(folder: Path, seconds: float) -> Solution:
    task = (folder / "output.sas").read_text(encoding="ascii")
    for search in _SEARCHES:
        done = _run([str(executable()), "--search", search], folder, seconds, task)
        if done.returncode != _UNSUPPORTED:
            break
    if done.returncode in _UNSOLVABLE:
        return Solution(
            message="No sequence of actions reaches the goal. Check that :init holds where the agent is and every "
            "fact that the actions need (connections in both directions), or choose a goal that is in reach."
        )
    if done.returncode != 0:
        return Solution(message="The search gave up. Use plain STRIPS with types, and fewer objects.")
    lines = (folder / "sas_plan").read_text(encoding="ascii").splitlines()
    plan = tuple(line for line in lines if line.startswith("("))
    if not plan:
        return Solution(
            message="The goal already holds in :init, so the plan is empty. Set a goal that needs an action."
        )
    return Solution(plan=plan, message=f"Found a plan of {len(plan)} action{'s' * (len(plan) > 1)}.")


def _run(command: list[str], folder: Path, seconds: float, stdin: str = "") -> subprocess.CompletedProcess[str]:
    with _slots, Popen(command, cwd=folder, stdin=PIPE, stdout=PIPE, stderr=PIPE, text=True, errors="replace") as child:
        try:
            _cap_memory(child.pid)
            output = child.communicate(stdin, seconds)
        finally:
            child.kill()
    done = subprocess.CompletedProcess(command, child.returncode, *output)
    if done.returncode in (-signal.SIGINT, -signal.SIGTERM):  # not the PDDL's fault, so not to be recorded as such
        raise RunStopped("The PDDL solver was interrupted.")
    return done


def _cap_memory(pid: int) -> None:
    """A few lines of PDDL can ground into billions of actions. Only Linux lets one process cap another."""
    if sys.platform == "linux":
        import resource

        with suppress(OSError):  # it has ended already, or is under a lower cap
            resource.prlimit(pid, resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))

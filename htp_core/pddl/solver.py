"""Fast Downward, run as a separate process. Whatever the PDDL, the result is a plan or a message to act on.

A fault of the solver itself is no result: it stops the run, and its author never hears of it.
"""

import os
import re
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from importlib.util import find_spec
from itertools import accumulate
from pathlib import Path
from subprocess import PIPE, Popen
from tempfile import TemporaryDirectory

from htp_core import limits
from htp_core.errors import InputError, RunStopped
from htp_core.files.text import to_ascii
from htp_core.runs import Unavailable, pacing
from htp_core.runs.events.base import Frozen

SECONDS = 20.0
"""For each of the solver's stages."""
MEMORY_BYTES = 1024 * limits.MEGABYTE

_slots = threading.BoundedSemaphore(os.cpu_count() or 1)
"""More solvers than cores would only eat into each other's time limits."""

_SEARCHES = ("astar(lmcut())", "lazy_greedy([ff()],preferred=[ff()])")
"""The first finds shortest plans, and the second takes the conditional effects that the first does not."""
_UNSOLVABLE = (11, 12)
_OUT_OF_MEMORY = (20, 22)
_PARSE_ERROR, _BAD_TASK, _UNSUPPORTED = 31, 33, 34
_PARSING = "Parsing..."
"""What the translator prints before this is about the platform."""
_SYSTEM_ERROR = re.compile(r"\[(?:Errno|WinError) |^(?:Import|ModuleNotFound|System|OS)Error|Failed to open", re.M)
_HINTS = {0xC0000135: "a DLL is missing: install Microsoft's Visual C++ Redistributable"}
_POLL_SECONDS = 0.2
_MESSAGE_CHARACTERS = 700
_SMALLER = "Use fewer objects, and fewer parameters in each action."
_SOUND = {
    "domain": "(define (domain d) (:predicates (p)) (:action a :parameters () :precondition (and) :effect (p)))",
    "problem": "(define (problem p) (:domain d) (:init) (:goal (p)))",
}


class _Failure(Exception):
    """The solver ended with no verdict. `advice` is for the PDDL's author, where the PDDL can have been the cause."""

    def __init__(self, cause: str, advice: str | None = None) -> None:
        super().__init__(cause)
        self.advice = advice


class Solution(Frozen):
    plan: tuple[str, ...] = ()
    message: str


def executable() -> Path:
    spec = find_spec("up_fast_downward")
    folder = Path(spec.origin).parent / "downward/builds/release/bin" if spec and spec.origin else None
    if folder is None or not folder.is_dir():
        raise InputError(
            "Formalizers need the Fast Downward solver, and the package up-fast-downward is not installed "
            "(there is none for Linux or Windows on Arm). The planner strategies work without it."
        )
    return folder / ("downward.exe" if sys.platform == "win32" else "downward")


def solve(domain: str, problem: str, seconds: float = SECONDS) -> Solution:
    files = {"domain": domain, "problem": problem}
    files = {name: to_ascii(re.sub(r";[^\n]*", "", text)) for name, text in files.items()}
    for name, text in files.items():
        if fault := _fault_in(name, text):
            return Solution(message=fault)
    try:
        return _solve(files, seconds)
    except _Failure as failure:
        _check_solver()
        if failure.advice is None:
            raise RunStopped(f"The PDDL solver was interrupted or crashed: {failure}.") from failure
        return Solution(message=failure.advice)


def _check_solver() -> None:
    """A broken solver can end just as a sound one does on bad PDDL. Only sound PDDL tells the two apart."""
    try:
        solution = _solve(_SOUND, SECONDS)
    except _Failure as failure:
        raise Unavailable(f"The PDDL solver does not work on this machine: {failure}.") from failure
    if not solution.plan:
        raise Unavailable("The PDDL solver does not work on this machine: it finds no plan for a one-step problem.")


def _solve(files: dict[str, str], seconds: float) -> Solution:
    try:
        with TemporaryDirectory(prefix="htp-pddl-", ignore_cleanup_errors=True) as folder:
            for name, text in files.items():
                Path(folder, f"{name}.pddl").write_text(text, encoding="ascii")
            return _translate(Path(folder), seconds) or _search(Path(folder), seconds)
    except subprocess.TimeoutExpired as error:
        raise _Failure(f"no answer in {seconds:g} seconds", f"The solver ran out of time. {_SMALLER}") from error
    except OSError as error:
        raise _Failure(str(error)) from error
    except InputError as error:
        raise Unavailable(str(error)) from error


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
    if done.returncode == _PARSE_ERROR:
        lines = [line.strip() for line in done.stdout.split(_PARSING, 1)[-1].splitlines() if line.strip()]
        return Solution(message=f"The PDDL is not valid. {' '.join(lines)[-_MESSAGE_CHARACTERS:]}")
    # The translator meets some bad PDDL with an uncaught exception. A process that Windows kills exits with 1 too.
    refused = done.returncode == 1 and re.search(r"^(?:Traceback|[Ee]rror:)", done.stderr, re.M)
    raise _failure(done, _advice(done.stderr.strip().splitlines()[-1]) if refused else None)


def _advice(exception: str) -> str:
    if name := re.fullmatch(r"KeyError: '(.{1,200})'", exception):
        return (
            f"'{name[1]}' is used but not declared. If it is a type, add it to (:types ...) in the domain; "
            "if it is an object, add it to (:objects ...) in the problem."
        )
    detail = re.sub(r"^\w*(Error|Exception):? ?", "", exception)[:_MESSAGE_CHARACTERS]
    return (
        f"The solver could not use the PDDL{f' ({detail})' if detail else ''}. Check that every type, "
        "predicate and object is declared once, and that each action has :parameters, :precondition and :effect."
    )


def _failure(done: subprocess.CompletedProcess[str], advice: str | None) -> _Failure:
    if done.returncode in _OUT_OF_MEMORY or "MemoryError" in done.stderr:
        return _Failure("it ran out of memory", f"The solver ran out of memory. {_SMALLER}")
    ending = f"signal {-done.returncode}" if done.returncode < 0 else f"exit code {done.returncode}"
    said = _HINTS.get(done.returncode) or done.stderr.strip().rpartition("\n")[2][:_MESSAGE_CHARACTERS]
    cause = f"it ended with {ending}" + f" ({said})" * bool(said)
    return _Failure(cause, None if _SYSTEM_ERROR.search(done.stderr) else advice)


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
        refused = done.returncode in (_BAD_TASK, _UNSUPPORTED)
        raise _failure(done, "The search gave up. Use plain STRIPS with types, and fewer objects." if refused else None)
    lines = (folder / "sas_plan").read_text(encoding="ascii").splitlines()
    if not lines or not lines[-1].startswith("; cost"):  # the search does not notice a full disk
        raise _Failure(f"its plan was cut short, so {folder.parent} may be full")
    plan = tuple(line for line in lines if line.startswith("("))
    if not plan:
        return Solution(
            message="The goal already holds in :init, so the plan is empty. Set a goal that needs an action."
        )
    return Solution(plan=plan, message=f"Found a plan of {len(plan)} action{'s' * (len(plan) > 1)}.")


def _run(command: list[str], folder: Path, seconds: float, stdin: str = "") -> subprocess.CompletedProcess[str]:
    """Its time is charged when it has ended, since nobody may sleep off a debt while holding a slot."""
    pacing.checkpoint()
    with _slots, Popen(command, cwd=folder, stdin=PIPE, stdout=PIPE, stderr=PIPE, text=True, errors="replace") as child:
        began = time.monotonic()
        try:
            _cap_memory(child.pid)
            output = _wait_for(child, stdin, began + seconds)
        finally:
            child.kill()
            pacing.count_child(time.monotonic() - began)
    return subprocess.CompletedProcess(command, child.returncode, *output)


def _wait_for(child: Popen[str], stdin: str, until: float) -> tuple[str, str]:
    """A checkpoint now and then lets Stop end it."""
    with ThreadPoolExecutor(1) as pool:
        output = pool.submit(child.communicate, stdin, until - time.monotonic())
        try:
            while not wait([output], _POLL_SECONDS).done:
                pacing.checkpoint()
        except BaseException:
            child.kill()
            raise
    return output.result()


def _cap_memory(pid: int) -> None:
    """A few lines of PDDL can ground into billions of actions. Only Linux lets one process cap another."""
    if sys.platform == "linux":
        import resource

        with suppress(OSError):  # it has ended already, or is under a lower cap
            resource.prlimit(pid, resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))

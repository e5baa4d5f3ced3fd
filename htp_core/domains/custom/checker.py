"""A user's own `check(task, plan)`. It is loaded only where the user names it, and the engine never sees it."""

import inspect
import os
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from htp_core.domains.custom.results import NoVerdict, verdict_from
from htp_core.errors import InputError
from htp_core.files import read_text
from htp_core.phrases import shortened
from htp_core.runs import Task, fingerprint
from htp_core.runs.events.common import JudgedBy
from htp_core.runs.events.planning import Verdict

_MODULE = "htp_own_checker"
_lock = threading.RLock()
_helpers: set[str] = set()
"""The modules that the last checker imported from its own folder."""


class CheckerError(InputError):
    """The checker gave no verdict. That is its own fault, and not the plan's."""


@dataclass(frozen=True)
class OwnChecker:
    check: Callable[..., object]
    identity: JudgedBy
    path: Path | None = None

    @property
    def flags(self) -> tuple[object, ...]:
        """What names it in a command."""
        return ("--checker", self.path) if self.path else ()

    def verdict(self, task: Task, plan: str) -> Verdict:
        row = {"id": task.id, "query": task.query} | deepcopy(task.hidden)
        name, file = self.identity.name, getattr(getattr(self.check, "__code__", None), "co_filename", "")
        with _running(name, str(self.path.absolute()) if self.path else file):
            try:
                return verdict_from(self.check(row, plan), name)
            except NoVerdict as error:
                raise CheckerError(f"{name}: {error}") from None


def load_checker(source: Path | Callable[..., object]) -> OwnChecker:
    if isinstance(source, Path):
        check, texts = _import(source)
        checker = OwnChecker(check, JudgedBy(name=source.name, fingerprint=fingerprint(texts)[:8]), source)
    else:
        name = getattr(source, "__name__", type(source).__name__)
        checker = OwnChecker(
            source, JudgedBy(name=f"{name}()", fingerprint=fingerprint([_code_of(source), _bound_to(source)])[:8])
        )
    try:
        with suppress(ValueError):  # a built-in function may have no signature
            inspect.signature(checker.check).bind({}, "")
    except TypeError:
        raise InputError(f"{checker.identity.name}: it must take two arguments, as check(task, plan).") from None
    return checker


def _import(path: Path) -> tuple[Callable[..., object], list[str]]:
    """The function, and the text of its file and of the modules that it imports from beside it."""
    text, file, folder = read_text(path), str(path.absolute()), path.absolute().parent
    module = ModuleType(_MODULE)
    module.__file__ = file
    with _running(path.name, file), ExitStack() as stack:
        while _helpers:  # they may have been edited since
            sys.modules.pop(_helpers.pop(), None)
        if str(folder) not in sys.path:
            sys.path.append(str(folder))
        stack.callback(setattr, sys, "dont_write_bytecode", sys.dont_write_bytecode)
        sys.dont_write_bytecode, sys.modules[_MODULE] = True, module
        before = set(sys.modules)
        try:
            exec(compile(text, file, "exec", dont_inherit=True), vars(module))
        finally:
            _helpers.update(name for name in set(sys.modules) - before if _is_helper(name, folder, before))
        helpers = [read_text(Path(str(sys.modules[name].__file__))) for name in sorted(_helpers)]
    if not callable(check := getattr(module, "check", None)):
        raise InputError(f"{path.name} has no function check(task, plan).")
    return check, [text, *helpers]


def _is_helper(name: str, folder: Path, before: set[str]) -> bool:
    top, file = name.partition(".")[0], Path(getattr(sys.modules[name], "__file__", None) or "")
    is_beside = file == folder / f"{top}.py" or file.is_relative_to(folder / top)
    return is_beside and file.suffix == ".py" and top not in before


def _code_of(function: Callable[..., object]) -> str:
    """Of a partial function or a callable object, it is the code behind it."""
    inner = getattr(function, "func", function)
    with suppress(OSError, TypeError):
        return inspect.getsource(inner if inspect.isroutine(inner) else type(inner))
    code = getattr(inner, "__code__", None)
    return repr([code.co_code, code.co_names, [c for c in code.co_consts if not inspect.iscode(c)]]) if code else ""


def _bound_to(function: Callable[..., object]) -> list[str]:
    """The plain values that a closure, a partial function or a callable object was made with."""
    values = [*getattr(function, "args", ()), getattr(function, "keywords", None), getattr(function, "__dict__", None)]
    if inspect.isfunction(function):
        values += [function.__defaults__, *inspect.getclosurevars(function).nonlocals.values()]
    flat = (each for value in values for each in (value.values() if isinstance(value, dict) else [value]))
    return [repr(each) for each in flat if isinstance(each, str | int | float | tuple | frozenset)]


@contextmanager
def _running(name: str, file: str) -> Iterator[None]:
    """One at a time, with what it prints on standard error, and with what it raises as a `CheckerError`."""
    with _lock, _printing_aside():
        try:
            yield
        except (CheckerError, KeyboardInterrupt):
            raise
        except BaseException as error:
            raise CheckerError(_told(error, name, file)) from error


def _told(error: BaseException, name: str, file: str) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    own = {file, *(getattr(sys.modules.get(helper), "__file__", None) for helper in _helpers)}
    places = [(frame.filename, frame.lineno) for frame in frames if frame.filename in own]
    cause = f"it called sys.exit({error.code!r})" if isinstance(error, SystemExit) else str(error)
    if isinstance(error, SyntaxError) and error.filename and not error.filename.startswith("<"):
        places, cause = [(error.filename, error.lineno)], error.msg
    if not isinstance(error, SystemExit):
        cause = f"{type(error).__name__}: {cause}".removesuffix(": ")
    place = f"{Path(places[-1][0]).name}, line {places[-1][1]}" if places else name
    return f"{place}: {shortened(cause, 300).rstrip('.')}."


@contextmanager
def _printing_aside() -> Iterator[None]:
    """The descriptor is turned too, for the programs that a checker starts."""
    with ExitStack() as stack:
        with suppress(OSError):  # a process may have no standard streams
            kept = os.dup(1)
            stack.callback(os.close, kept)
            os.dup2(2, 1)
            stack.callback(os.dup2, kept, 1)
        stack.enter_context(redirect_stdout(sys.stderr))
        yield

"""Rendering a template that may have come in someone else's run file. It can read what it is given, and no more."""

import traceback
from collections.abc import Iterable, Iterator, Mapping, Sized
from contextvars import ContextVar
from itertools import count
from typing import Any, NamedTuple

from jinja2 import Environment, FunctionLoader, StrictUndefined, TemplateSyntaxError, nodes
from jinja2.exceptions import SecurityError
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment

from htp_core import limits
from htp_core.errors import InputError, RunStopped
from htp_core.phrases import shortened
from htp_core.runs.pacing import checkpoint

_MOST_STEPS = 200_000
_THAT_PAD = ("batch", "center", "expandtabs", "format", "format_map", "ljust", "rjust", "slice", "to_bytes", "zfill")
"""Filters and methods that make text of any length from a number."""
_CALLABLE = ("builtins", "htp_core", "jinja2")

_steps: ContextVar[Iterator[int]] = ContextVar("steps")


class Source(NamedTuple):
    text: str
    name: str
    """What a message calls it."""


class BrokenTemplate(InputError):
    def __init__(self, name: str, line: int, cause: str) -> None:
        super().__init__(f"{name}, line {line}: {shortened(cause, 400).rstrip('.')}.")


def environment(sources: Mapping[str, Source], guarded: bool) -> Environment:
    """Our own templates need no guard, which makes a rule-based run slower."""
    loader = FunctionLoader(lambda name: (*sources[name], None) if name in sources else None)
    made = (_Guarded if guarded else Environment)(
        loader=loader, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, auto_reload=False
    )
    if guarded:
        made.filters = {name: each for name, each in made.filters.items() if name not in _THAT_PAD}
        made.filters |= {"_counted": _counted, "_bounded": _bounded}
        del made.globals["lipsum"], made.filters["random"]  # a run must replay
    return made


def render(within: Environment, name: str, values: Mapping[str, object]) -> str:
    if not isinstance(within, _Guarded):
        return within.get_template(name).render(values)
    _steps.set(count())
    try:
        pieces, room = [], limits.PROMPT_CHARACTERS
        for piece in within.get_template(name).generate(values):
            if (room := room - len(piece)) < 0:
                raise SecurityError(f"the prompt passes the limit of {limits.PROMPT_CHARACTERS:,} characters")
            pieces.append(piece)
    except TemplateSyntaxError as error:
        raise BrokenTemplate(error.filename or name, error.lineno, error.message or "") from error
    except (InputError, RunStopped):
        raise
    except Exception as error:
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename.endswith(".jinja")]
        file, line = (frames[-1].filename, frames[-1].lineno) if frames else (within.get_template(name).filename, 1)
        raise BrokenTemplate(file or name, line or 1, str(error) or type(error).__name__) from error
    return "".join(pieces)


class _Guarded(ImmutableSandboxedEnvironment):
    """Besides Jinja's own guards: no library's methods, some of which read files, and bounds on the work."""

    intercepted_binops = frozenset(("*", "**", "+", "%"))

    def is_safe_callable(self, obj: Any) -> bool:
        if getattr(obj, "__name__", "") in _THAT_PAD:
            return False
        home = getattr(obj, "__module__", None) or type(obj).__module__
        return home.partition(".")[0] in _CALLABLE and super().is_safe_callable(obj)

    def call(__self, __context: Context, __obj: Any, *args: Any, **kwargs: Any) -> Any:
        _step()
        return _bounded(super().call(__context, __obj, *args, **kwargs))

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        pads = operator == "**" or (operator == "%" and isinstance(left, str))
        if pads or (operator == "*" and _size(left) * _size(right) > limits.PROMPT_CHARACTERS):
            raise SecurityError(f"'{operator}' could make something too large here")
        return _bounded(super().call_binop(context, operator, left, right))

    def _parse(self, source: str, name: str | None, filename: str | None) -> nodes.Template:
        template = super()._parse(source, name, filename)
        for loop in template.find_all(nodes.For):
            loop.iter = self._through("_counted", loop.iter)
        for assignment in template.find_all(nodes.Assign):
            assignment.node = self._through("_bounded", assignment.node)
        return template

    def _through(self, name: str, value: nodes.Node) -> nodes.Filter:
        return nodes.Filter(value, name, [], [], None, None, lineno=value.lineno, environment=self)


def _size(value: object) -> float:
    return abs(value) if isinstance(value, int | float) else len(value) if isinstance(value, Sized) else 0


def _bounded(value: object) -> object:
    if isinstance(value, str | list | tuple) and len(value) > limits.PROMPT_CHARACTERS:
        raise SecurityError(f"a value passes the limit of {limits.PROMPT_CHARACTERS:,} characters")
    return value


def _counted(items: Iterable[object]) -> Iterator[object]:
    for item in items:
        _step()
        yield item


def _step() -> None:
    checkpoint()
    if next(_steps.get()) > _MOST_STEPS:
        raise SecurityError(f"the template takes more than {_MOST_STEPS:,} steps")

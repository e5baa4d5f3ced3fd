"""Prompts are strict Jinja templates, kept in a `prompts` folder beside the code that reads their replies.

A package also has the templates of the packages above it. In a domain's folder, `prompts/NAME` holds what only the
method of that name uses, such as HTP's rule library. A run may bring edits, which stand in for files of the same name.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path

from jinja2 import Environment

from htp_core.runs import sandbox
from htp_core.runs.questions import fingerprint

Edits = Mapping[str, str]
"""Texts by a file's full name, such as "methods/htp/expand.jinja"."""
_Frozen = tuple[tuple[str, str], ...]

LIBRARY = "htp/library.txt"
"""Where a domain keeps its rule library, unless it says otherwise."""

_edits: ContextVar[_Frozen] = ContextVar("edits", default=())


@contextmanager
def edited(edits: Edits) -> Iterator[None]:
    """Within it, this thread's prompts have these edits and no others."""
    token = _edits.set(tuple(sorted(edits.items())))
    try:
        yield
    finally:
        _edits.reset(token)


def current_edits() -> dict[str, str]:
    return dict(_edits.get())


def render(package: str, template: str, /, **values: object) -> str:
    return sandbox.render(_environment(package, _edits.get()), f"{template}.jinja", values).strip()


def full_name(package: str, name: str) -> str:
    """What a file in a package's `prompts` is called among all of them."""
    return "/".join([*package.split(".")[1:], name])


def prompt_files(package: str) -> dict[str, str]:
    """The text of each file, by its path within `prompts`."""
    return {name: text for name, (text, _) in _sources(package, _edits.get()).items()}


@cache
def built_in(package: str) -> dict[str, str]:
    """A package's own files. They are read once, so that a process keeps one wording."""
    folder = Path(import_module(package).__file__ or "").with_name("prompts")
    paths = (path for path in folder.rglob("[!.]*") if path.suffix in (".jinja", ".txt"))
    return {path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8") for path in paths}


def wording_of(method_packages: tuple[str, ...], domain_packages: tuple[str, ...], *methods: str) -> str:
    """A fingerprint of the methods' prompts, and one of those that a domain or a world has for them."""
    return _wording((method_packages, domain_packages), methods, _edits.get())


@lru_cache(maxsize=256)
def _wording(halves: tuple[tuple[str, ...], ...], methods: tuple[str, ...], edits: _Frozen) -> str:
    def used(package: str) -> dict[str, str]:
        files = _sources(package, edits).items()
        return {name: text for name, (text, _) in files if name.rpartition("/")[0] in ("", *methods)}

    return "-".join(fingerprint(list(map(used, half)))[:8] for half in halves)


@lru_cache(maxsize=256)
def _sources(package: str, edits: _Frozen) -> dict[str, sandbox.Source]:
    """An edit may also be a rule library for a domain that has none."""
    above, changed = package.rpartition(".")[0], dict(edits)
    own = {name: full_name(package, name) for name in [*built_in(package), LIBRARY]}
    texts = {name: changed.get(full, built_in(package).get(name)) for name, full in own.items()}
    inherited = _sources(above, edits) if above else {}
    return inherited | {name: sandbox.Source(text, own[name]) for name, text in texts.items() if text is not None}


@lru_cache(maxsize=256)
def _environment(package: str, edits: _Frozen) -> Environment:
    sources = _sources(package, edits)
    return sandbox.environment(sources, guarded=any(each.name in dict(edits) for each in sources.values()))

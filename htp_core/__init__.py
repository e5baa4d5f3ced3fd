"""HTP Explorer: see, replay, question and teach how language models plan.

These names are the whole public API. Everything in the package's folders is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from htp_core.errors import InputError, RunStopped
from htp_core.version import __version__

if TYPE_CHECKING:
    from htp_core.api import amend, batch, load_run, plan, play, results, show, to_networkx, to_pyvis

__all__ = [
    "InputError",
    "RunStopped",
    "__version__",
    "amend",
    "batch",
    "load_run",
    "plan",
    "play",
    "results",
    "show",
    "to_networkx",
    "to_pyvis",
]


def __getattr__(name: str) -> object:
    """The functions load on first use, so that importing the package, as every command does, costs nothing."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("htp_core.api"), name)


def __dir__() -> list[str]:
    return __all__

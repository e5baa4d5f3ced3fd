"""The runs that addresses name, for whoever has the page open. `classroom/references.py` has the notation."""

from pathlib import Path

from htp_core.classroom import references
from htp_core.classroom.references import of_generated, of_same_problem
from htp_core.runs import Run
from htp_core.ui.workspace import visitor

__all__ = ["is_stored", "load", "of_file", "of_generated", "of_same_problem", "path_of"]


def load(reference: str) -> Run:
    return references.load(reference, visitor())


def path_of(reference: str) -> Path:
    return references.path_of(reference, visitor())


def is_stored(reference: str) -> bool:
    return references.is_stored(reference, visitor())


def of_file(path: Path) -> str:
    return references.of_file(path, visitor())

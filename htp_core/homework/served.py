"""Finding assignments: by a file's path, in a folder, or by the short name of a shipped one."""

import os
from functools import lru_cache
from pathlib import Path

from htp_core.errors import InputError
from htp_core.files import read_text
from htp_core.homework.assignment import Assignment, parse_assignment
from htp_core.homework.dealing import check_goals
from htp_core.runs.pacing import paced_by

VARIABLE = "HTP_HOMEWORK"
SHIPPED = Path(__file__).with_name("shipped")


def served() -> dict[str, Assignment]:
    """The assignments that the app was started with, by the name in their address. An edited file is read anew."""
    return assignments_in(given) if (given := os.environ.get(VARIABLE)) else {}


def checked_setting(given: str) -> str:
    """What to set the variable to. Raises `InputError` unless each assignment there is sound and can be met."""
    assignments_in(given)
    return str(_place(given).resolve())


def assignments_in(given: str) -> dict[str, Assignment]:
    place = _place(given)
    paths = sorted(place.glob("[!.]*.[tT][oO][mM][lL]")) if place.is_dir() else [place]
    if not paths:
        raise InputError(f"{place}: there is no assignment here. Each is a file that ends in .toml.")
    found: dict[str, Assignment] = {}
    for path in paths:
        assignment = checked(read_text(path), path.name)
        if twin := next((name for name, other in found.items() if other.seed == assignment.seed), None):
            raise InputError(f"{path.name} has the seed of {twin}, and would deal the same tasks. Give it another.")
        found[path.stem] = assignment
    return found


def one_assignment(given: str) -> Assignment:
    found = assignments_in(given)
    if len(found) > 1:
        raise InputError(f"{given} holds {len(found)} assignments. Name the file of one.")
    return next(iter(found.values()))


def shipped_names() -> list[str]:
    return sorted(path.stem for path in SHIPPED.glob("*.toml"))


@lru_cache(maxsize=64)
def checked(text: str, name: str) -> Assignment:
    assignment = parse_assignment(text, name)
    with paced_by(None):  # it is done once for the whole class, and is not its first student's doing
        check_goals(assignment, name)
    return assignment


def _place(given: str) -> Path:
    if Path(given).exists():
        return Path(given)
    if given in shipped_names():
        return SHIPPED / f"{given}.toml"
    raise InputError(
        f"{given}: there is no such file or folder. The shipped homework is: {', '.join(shipped_names())}."
    )

"""ALFWorld's game files, from any level of its download. Reading them needs no engine."""

import os
import re
import sys
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from htp_core import limits
from htp_core.errors import InputError
from htp_core.files import Unusable, attempt, parse_json, read_text, some_usable
from htp_core.runs import Task
from htp_core.worlds.alfworld.commands import Placing, Told
from htp_core.worlds.alfworld.room import read_goal

PARTS = ("pddl_domain", "grammar", "pddl_problem")

_FILES = ("*.tw-pddl", "*.tw-pddl.gz")
_NOT_IN_THE_BENCHMARK = re.compile("movable|Sliced")
_GOAL = re.compile(r'"(Your task is to: [^"\n]{1,500})"')
_PLACING = re.compile(r'action PutObject \{\s*template :: "([^"]*)"')
_PLACINGS: dict[str, Placing] = {"move {o} to {r}": "move", "put {o} in/on {r}": "put"}
_STANDING = re.compile(r"\(receptacleAtLocation\s+([a-z]+)_bar_(\S+)", re.IGNORECASE)


def load(path: Path) -> Sequence[Task | Unusable]:
    """From a folder it takes the benchmark's games: the solvable ones of the six types."""
    if not path.is_dir():
        only = _task(path, _id(path))
        if only is None:
            raise InputError(f"{path.name}: ALFWorld marks this game as not solvable.")
        return [only]
    found = sorted(islice((file for pattern in _FILES for file in path.rglob(pattern)), limits.PROBLEMS + 1))
    if len(found) > limits.PROBLEMS:
        raise InputError(f"{path}: holds more games than the limit of {limits.PROBLEMS:,}.")
    files = [file for file in found if not _NOT_IN_THE_BENCHMARK.search(_id(file))]
    uses = Counter(map(_id, files))
    ids = {file: _id(file) if uses[_id(file)] == 1 else file.relative_to(path).as_posix() for file in files}
    tasks = [task for file, id in ids.items() if (task := attempt(id, _task, file, id))]
    if not tasks:
        what = "no solvable game of the six types" if found else "no file named game.tw-pddl, at any depth"
        raise InputError(f"{path}: this folder holds {what}. ALFWorld's games come from its `alfworld-download`.")
    return some_usable(tasks)


def usual_folder() -> Path:
    """Where `alfworld-download` puts the 134 games that papers report on."""
    return Path(os.environ.get("ALFWORLD_DATA") or "~/.cache/alfworld", "json_2.1.1", "valid_unseen").expanduser()


def check(task: Task) -> None:
    if not all(isinstance(task.hidden.get(part), str) for part in PARTS) or not task.data.get("placing"):
        raise ValueError("it does not hold a game")


def _is_in_download(file: Path) -> bool:
    """The download has SPLIT/TASK/TRIAL/game.tw-pddl."""
    return file.absolute().parent.name.startswith("trial_")


def _id(file: Path) -> str:
    return "/".join(file.absolute().parts[-3:-1]) if _is_in_download(file) else file.name.partition(".tw-pddl")[0]


def _task(file: Path, id: str) -> Task | None:
    name = f"{id}/{file.name}" if _is_in_download(file) and not id.endswith(file.name) else file.name
    try:
        game = parse_json(read_text(file), file.name)
    except InputError as error:
        raise InputError(str(error).replace(file.name, name, 1) if file.exists() else str(error)) from error
    if isinstance(game, dict) and game.get("solvable") is False:
        return None
    if not (isinstance(game, dict) and all(isinstance(game.get(part), str) for part in PARTS)):
        raise InputError(f"{name}: not an ALFWorld game, which is a JSON object with {', '.join(PARTS)}.")
    hidden = {part: sys.intern(str(game[part])) for part in PARTS}  # thousands of games have one domain
    query, template = _GOAL.search(hidden["grammar"]), _PLACING.search(hidden["grammar"])
    if not (query and template and template[1] in _PLACINGS):
        raise InputError(f"{name}: its grammar has no {'known command for placing' if query else 'task'}.")
    placing, goal = _PLACINGS[template[1]], read_goal(query[1])
    source = file.absolute().parent.parent.parent.name if _is_in_download(file) else file.name
    return Task(
        domain="alfworld",
        id=id,
        query=query[1],
        data=Told(receptacles=_receptacles(hidden["pddl_problem"]), placing=placing).model_dump(mode="json"),
        hidden=dict(hidden),
        difficulty=goal.task_type if goal else "other",
        source=source + ", old wording" * (placing == "put"),
    )


def _receptacles(problem: str) -> tuple[str, ...]:
    """The names that the engine will give them."""
    kinds = Counter(
        kind.lower() + "basin" * ("basin" in rest.lower()) for kind, rest in set(_STANDING.findall(problem))
    )
    return tuple(f"{kind} {number}" for kind in sorted(kinds) for number in range(1, kinds[kind] + 1))

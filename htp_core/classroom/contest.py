"""The contest: everyone plays the same few hidden maps, once each.

A run's file holds its map. So a student's runs stay in a hidden folder that no address reaches, and they get a copy of
each when it has ended. The seed is thrown away, since it would give every map.
"""

import secrets
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Self

from htp_core.classroom.exercises import FREE_PLAY, Cost, cost_of, with_trade_off
from htp_core.classroom.roster import Student
from htp_core.classroom.seat import Seat
from htp_core.classroom.stored import Stored
from htp_core.experiments import launch
from htp_core.experiments.tasks import world_tasks
from htp_core.runs import Run, Task, folders, load_run, new_header
from htp_core.runs.events.common import Who

WORLD = "coin"
MOST_MAPS = 5
FILE = ".contest.json"
FOLDER = ".contest"


@dataclass(frozen=True)
class Result:
    cost: Cost
    solved: bool


class Contest(Stored):
    id: str
    tasks: tuple[Task, ...]

    @classmethod
    def drawn(cls, maps: int) -> Self:
        """The maps come from one set, and so share their priors."""
        chosen: list[Task] = []
        while len(chosen) < maps:
            chosen = list(islice(with_trade_off(world_tasks(WORLD, None, (), None, secrets.randbits(128))), maps))
        id = secrets.token_hex(4)
        named = [task.model_copy(update={"id": str(n), "source": f"contest {id}"}) for n, task in enumerate(chosen, 1)]
        return cls(id=id, tasks=tuple(named))

    def begun(self, student: Student) -> list[Path]:
        """Their runs, in the order of the maps."""
        return [path for number in range(1, len(self.tasks) + 1) if (path := self._path(student, number)).exists()]

    def results(self, student: Student) -> list[Result]:
        """Of the maps that they have played to the end."""
        return list(filter(None, (_result(path, path.stat().st_size) for path in self.begun(student))))

    def begin(self, student: Student, number: int) -> Path:
        header = new_header(self.tasks[number - 1], FREE_PLAY, Who(kind="manual", name=student.name))
        return folders.create_at(Run(header, ()), self._path(student, number))

    def send(self, student: Student, seat: Seat) -> Seat:
        seat = seat.sent(student.name)
        if seat.run.finished:
            launch.put(seat.run, student.folder)
        return seat

    def _path(self, student: Student, number: int) -> Path:
        return student.folder / FOLDER / f"{self.id}-{number}.jsonl"


@lru_cache(maxsize=10_000)
def _result(path: Path, size: int) -> Result | None:
    run = load_run(path)
    return Result(cost_of(run), bool(run.success)) if run.finished else None

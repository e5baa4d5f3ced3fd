"""One student's work on one assignment, on disk.

It is in a hidden folder, which no address reaches. So a try cannot be forked, finished by the rules, downloaded with
its map, or deleted and begun again.
"""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from htp_core.classroom.stored import Stored
from htp_core.errors import InputError, RunStopped
from htp_core.files import read_text
from htp_core.homework import dealing
from htp_core.homework.assignment import Assignment
from htp_core.homework.hand_in import Answer, HandIn, parse_hand_in
from htp_core.runs import Answerer, Run, engine, fingerprint, load_run, replay
from htp_core.runs.folders import create_at
from htp_core.runs.writing import write_whole

FOLDER = ".homework"
HAND_IN = "hand-in.json"
LONGEST_REPLY = 10_000
LARGEST_TRY = 1_000_000
"""In bytes. A try of the shipped homework takes under a tenth of it."""


class _Answers(Stored):
    answers: dict[int, Answer] = {}


def hand_in_path(student_folder: Path, assignment: Assignment) -> Path:
    return student_folder / FOLDER / assignment.key / HAND_IN


@dataclass(frozen=True)
class Workbook:
    assignment: Assignment
    student: str
    visitor_folder: Path

    @property
    def folder(self) -> Path:
        """Two people may share a computer."""
        return self.visitor_folder / FOLDER / self.assignment.key / fingerprint(self.student.casefold())

    def tries(self, number: int) -> list[Run]:
        """Those that were begun at the Nth task. Only the last can go on."""
        runs = []
        for attempt in range(1, self.assignment.task[number - 1].tries + 1):
            if not (path := self._path(number, attempt)).exists():
                break
            state = path.stat()
            runs.append(_read(path, state.st_mtime_ns, state.st_size))
        return runs

    def is_met(self, number: int) -> bool:
        return any(map(self.assignment.task[number - 1].is_met_by, self.tries(number)))

    def begin(self, number: int, attempt: int) -> None:
        """A second click on the same button does no harm."""
        if attempt > min(len(self.tries(number)) + 1, self.assignment.task[number - 1].tries):
            raise InputError("You have no try left at this task.")
        header = dealing.header_of(self.assignment, self.student, number, attempt)
        create_at(Run(header, ()), self._path(number, attempt))

    def answer(self, run: Run, answerer: Answerer) -> None:
        assert run.path
        if run.path.stat().st_size > LARGEST_TRY:
            raise InputError("This try has grown too long to go on. Begin another.")
        if stopped := replay.advance(run.path, engine, answerer).stopped:
            raise RunStopped(stopped)

    @property
    def answers(self) -> dict[int, Answer]:
        return (_Answers.read(self.folder / "answers.json") or _Answers()).answers

    def set_answer(self, number: int, answer: Answer | None) -> None:
        answers = self.answers | {number: answer}
        kept = {number: each for number, each in sorted(answers.items()) if each and each.text.strip()}
        _Answers(answers=kept).write(self.folder / "answers.json")

    def as_hand_in(self) -> HandIn:
        runs = [run for number in range(1, len(self.assignment.task) + 1) for run in self.tries(number)]
        return HandIn.of(self.assignment, self.student, self.answers, runs)

    def hand_in(self) -> None:
        """On the server of a live class. It replaces the one before."""
        write_whole(hand_in_path(self.visitor_folder, self.assignment), self.as_hand_in().to_bytes())

    def handed_in(self) -> HandIn | None:
        path = hand_in_path(self.visitor_folder, self.assignment)
        return parse_hand_in(read_text(path), path.name) if path.exists() else None

    def has_changed_since(self, handed: HandIn) -> bool:
        finished = sum(bool(run.finished) for n in range(1, len(self.assignment.task) + 1) for run in self.tries(n))
        return finished != len(handed.runs) or self.answers != handed.answers

    def _path(self, number: int, attempt: int) -> Path:
        return self.folder / f"task-{number}-try-{attempt}.jsonl"


@lru_cache(maxsize=64)
def _read(path: Path, modified: int, size: int) -> Run:
    return load_run(path)

"""The gradebook: one row for each student."""

import threading
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from cachetools import LRUCache, cached

from htp_core.analysis.rows import to_csv
from htp_core.classroom import roster
from htp_core.homework.assignment import Assignment, Problem, Query
from htp_core.homework.class_marks import graded_hand_in
from htp_core.homework.collecting import Pile
from htp_core.homework.grading import Graded, Marked
from htp_core.homework.hand_in import Answer
from htp_core.homework.served import served
from htp_core.homework.workbook import hand_in_path

Cell = str | int | float | None

NO_NAME = "(no name)"
FIRST_COLUMNS = ("Student", "Sent by")
LAST_COLUMN = "Notes"
_AUTHORS = {"Own answers": "own", "By rules": "rules", "By a model": "model", "Inherited": "inherited"}


@dataclass(frozen=True)
class Row:
    id: str
    """The student's in a live class, and else empty."""
    name: str
    points: float | None
    """None without an assignment, and for a student who has handed nothing in."""
    cells: dict[str, Cell]
    """By column, the name included."""


@dataclass(frozen=True)
class Gradebook:
    assignment: Assignment | None
    rows: tuple[Row, ...]

    @property
    def title(self) -> str:
        return self.assignment.title if self.assignment else "Runs"

    @property
    def marks(self) -> list[str]:
        """The columns that hold the points of a task or of a multiple-choice question."""
        tasks, questions = (self.assignment.task, self.assignment.question) if self.assignment else ((), ())
        asked = [f"Question {number}" for number, query in enumerate(questions, 1) if query.answer]
        return [*(f"Task {number}" for number in range(1, len(tasks) + 1)), *asked]

    @cached_property
    def csv(self) -> bytes:
        """With the mark by which Excel knows UTF-8."""
        import pandas as pd

        columns = list(self.rows[0].cells if self.rows else row_of(Graded(Pile("")), self.assignment).cells)
        lines = [[_as_unicode(row.cells[name]) for name in columns] for row in self.rows]
        return to_csv(pd.DataFrame(lines, columns=columns)).encode("utf-8-sig")


def gradebooks(class_folder: Path) -> list[Gradebook]:
    """Of each served assignment, with a row for everyone who has joined. A hand-in is replayed once."""
    students = roster.students(class_folder)
    return [Gradebook(each, tuple(_served_row(student, each) for student in students)) for each in served().values()]


def _served_row(student: roster.Student, assignment: Assignment) -> Row:
    try:
        state = hand_in_path(student.folder, assignment).stat()
    except OSError:
        return row_of(Graded(Pile(student.name, id=student.id)), assignment)
    return _graded_row(student, assignment, state.st_mtime_ns, state.st_size)


@cached(LRUCache(8 * roster.MOST_STUDENTS), lock=threading.Lock())
def _graded_row(student: roster.Student, assignment: Assignment, modified: int, size: int) -> Row:
    return row_of(graded_hand_in(student, assignment), assignment)


def row_of(graded: Graded, assignment: Assignment | None) -> Row:
    pile, runs = graded.pile, graded.runs
    cells: dict[str, Cell] = dict(zip(FIRST_COLUMNS, (pile.name or NO_NAME, pile.sender), strict=True))
    points = None
    if assignment:
        marks, details = _marks(graded, assignment)
        has_work = graded.hand_in is not None or any(run.slot for run in runs)
        points = round(sum(filter(None, marks.values())), 6) if has_work else None
        when = graded.hand_in.handed_in.strftime("%Y-%m-%d %H:%M %Z") if graded.hand_in else ""
        cells |= {"Points": _number(points), "Out of": _number(assignment.graded_points), "Handed in": when}
        cells |= {name: _number(mark) if has_work else None for name, mark in marks.items()} | details
    checks = [run.check for run in runs]
    cells |= {"Runs": len(runs), "Solved": sum(run.check == "honest" and run.fields["success"] is True for run in runs)}
    cells |= {"Altered": checks.count("altered"), "Not checked": checks.count("could not be checked")}
    cells |= {name: sum(getattr(run.authors, key) for run in runs) for name, key in _AUTHORS.items()}
    return Row(pile.id, pile.name or NO_NAME, points, cells | {LAST_COLUMN: " ".join(notes_on(graded))})


def notes_on(graded: Graded) -> list[str]:
    return [*graded.notes, *(f"{run.title}: {' '.join(run.findings)}" for run in graded.runs if run.findings)]


def _marks(graded: Graded, assignment: Assignment) -> tuple[dict[str, float | None], dict[str, Cell]]:
    marks: dict[str, float | None] = {}
    details: dict[str, Cell] = {}
    for number, problem in enumerate(assignment.task, 1):
        tries = [run for run in graded.runs if run.slot and run.slot[0] == number]
        marks[f"Task {number}"], details[f"Task {number} result"] = _task_mark(problem, tries)
    answers = graded.hand_in.answers if graded.hand_in else {}
    for number, query in enumerate(assignment.question, 1):
        mark, details[f"Question {number} answer"] = _question_mark(query, answers.get(number))
        if query.answer:
            marks[f"Question {number}"] = mark
    return marks, details


def _task_mark(problem: Problem, tries: list[Marked]) -> tuple[float | None, str]:
    """The best try counts. Where only one that could not be checked might, the teacher decides."""
    for run in tries:
        if run.goal_met and run.slot:
            return problem.points, f"Met in try {run.slot[1]}: {run.outcome}"
    if any(run.goal_met is None for run in tries):
        return None, "Could not be checked"
    if not tries:
        return 0, ""
    return 0, "Not counted: see the notes" if tries[-1].findings else f"Not met: {tries[-1].outcome}"


def _question_mark(query: Query, answer: Answer | None) -> tuple[float | None, str]:
    if answer is None or not query.options:
        return 0, answer.text if answer else ""
    if (chosen := answer.chosen_in(query)) is None:
        return None, f"{answer.text} (not among the options any more)"
    return query.points * (chosen in query.right), query.options[chosen]


def _as_unicode(cell: Cell) -> Cell:
    """An old archive unpacks into names that are not Unicode."""
    return cell.encode(errors="backslashreplace").decode() if isinstance(cell, str) else cell


def _number(points: float | None) -> int | float | None:
    return None if points is None else int(points) if points == int(points) else round(points, 6)

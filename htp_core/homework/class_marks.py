"""The marks of a hand-in on the server, kept beside it so that the teacher's page need not replay a whole class.

The file can be deleted at any time. `htp grade` never reads it.
"""

import hashlib
from contextlib import suppress

from htp_core.classroom.roster import Student
from htp_core.classroom.stored import Stored
from htp_core.errors import InputError, RunStopped
from htp_core.homework.assignment import Assignment
from htp_core.homework.collecting import Pile, read_paper
from htp_core.homework.grading import Graded, Marked, grade
from htp_core.homework.hand_in import HandIn
from htp_core.homework.workbook import hand_in_path
from htp_core.runs import fingerprint
from htp_core.version import __version__


class _Marks(Stored):
    of: str
    """A fingerprint of all that they depend on. Points and right answers are applied later."""
    runs: list[Marked]
    hand_in: HandIn | None
    notes: list[str]


def graded_hand_in(student: Student, assignment: Assignment) -> Graded:
    path, pile = hand_in_path(student.folder, assignment), Pile(student.name, id=student.id)
    try:
        content = hashlib.sha256(path.read_bytes()).hexdigest()
    except OSError:
        return Graded(pile)
    of = fingerprint([__version__, student.name, [problem.tries for problem in assignment.task], content])
    with suppress(InputError):
        if (kept := _Marks.read(path.with_name("marks.json"))) and kept.of == of:
            return Graded(pile, kept.runs, kept.hand_in, kept.notes)
    pile.papers += filter(None, [read_paper(path, skip=lambda said: None)])
    graded = grade(pile, assignment)
    if all(run.check != "could not be checked" for run in graded.runs):  # a busy server may have been the cause
        with suppress(RunStopped):
            marks = _Marks(of=of, runs=graded.runs, hand_in=graded.hand_in, notes=graded.notes)
            marks.write(path.with_name("marks.json"))
    return graded

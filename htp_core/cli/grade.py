"""`htp grade`."""

import codecs
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from htp_core.cli import options
from htp_core.cli.terminal import harmless, note, say, say_json, say_table
from htp_core.errors import InputError

if TYPE_CHECKING:
    from htp_core.homework.gradebook import Gradebook
    from htp_core.homework.grading import Graded

_AUTHORS = ["Own answers", "By rules", "By a model", "Inherited"]


def grade(
    folder: Annotated[
        Path, Argument(metavar="DIR", help="The class's runs folder, or a folder of hand-ins and run files.")
    ],
    assignment: Annotated[
        str | None,
        Option(metavar="FILE", help="The assignment with its answers, or a shipped one's name. It gives the points."),
    ] = None,
    csv: Annotated[Path | None, Option(metavar="FILE", help="Also write the gradebook, one row a student.")] = None,
    as_json: options.Json = False,
) -> None:
    """Replay students' runs, trusting no stored verdict, and say whose answers they were."""
    from htp_core.homework import collecting, grading
    from htp_core.homework.gradebook import Gradebook, row_of
    from htp_core.homework.served import one_assignment

    given = one_assignment(assignment) if assignment else None
    if csv:
        _check_replaceable(csv)
    if given and (open_ := [str(n) for n, each in enumerate(given.question, 1) if each.options and not each.answer]):
        note(f"{assignment} has no answer to question {', '.join(open_)}. Is it the file that you handed out?")

    def skip(said: str) -> None:
        if not any(said.startswith(f"{path}:") for path in (csv, assignment and Path(assignment)) if path):
            note(f"Skipped {said}")

    piles = collecting.collect(folder, with_class_work=given is None, skip=skip)
    if not any(not paper.problem for pile in piles for paper in pile.papers):
        raise InputError(f"{folder}: there is no hand-in and no run file here that can be read.")
    everyone = [grading.grade(pile, given) for pile in piles]
    grading.mark_copies(everyone)
    book = Gradebook(given, tuple(row_of(graded, given) for graded in everyone))
    if as_json:
        for graded in everyone:
            for run in graded.runs:
                say_json(run.as_json(graded.pile.name))
            for said in graded.notes:
                note(f"{graded.pile.name}: {said}".removeprefix(": "))
    else:
        _print(book, everyone, has_csv=bool(csv))
    if csv:
        _write(csv, book)


def _print(book: "Gradebook", everyone: "list[Graded]", has_csv: bool) -> None:
    from htp_core.homework.gradebook import notes_on

    if book.assignment is None:
        lines = [
            [
                row.name,
                run.title.removeprefix("Run "),
                *(run.fields[key] for key in ("answered_by", "status")),
                run.check,
            ]
            for row, graded in zip(book.rows, everyone, strict=True)
            for run in graded.runs
        ]
        say_table(["Student", "Run", "Answered by", "Replayed", "File"], lines)
        say()
        columns = ["Runs", "Solved", "Altered", "Not checked", *_AUTHORS]
    else:
        say(
            f"{book.title}: points out of {book.assignment.graded_points:g}, from replays of each student's own answers"
        )
        columns = ["Points", *book.marks]
    columns = ["Student", *["Sent by"] * any(row.cells["Sent by"] not in ("", row.name) for row in book.rows), *columns]
    headings = [name.replace("Task ", "T").replace("Question ", "Q") for name in columns]
    say_table(headings, [["-" if row.cells[c] is None else row.cells[c] for c in columns] for row in book.rows])
    for row, graded in zip(book.rows, everyone, strict=True):
        if notes := notes_on(graded):
            sender = graded.pile.sender
            say("\n  ".join([f"\n{row.name}" + f" (sent by {sender})" * (sender not in ("", row.name)), *notes]))
    if book.assignment and not all(query.options for query in book.assignment.question):
        say(f"\nWritten answers are yours to mark. They are in the gradebook{': add --csv FILE' * (not has_csv)}.")
    elif book.assignment is None and any(graded.hand_in for graded in everyone):
        say("\nFor points, and to check that each task is the one that was dealt, add --assignment FILE.")


def _check_replaceable(path: Path) -> None:
    """A gradebook can be made again. One with other columns may hold the teacher's own marks."""
    from htp_core.files import read_bytes
    from htp_core.homework.gradebook import FIRST_COLUMNS, LAST_COLUMN

    if not path.exists():
        return
    first = read_bytes(path).partition(b"\r\n")[0]
    start = codecs.BOM_UTF8 + ",".join(FIRST_COLUMNS).encode()
    if first and not (first.startswith(start) and first.endswith(LAST_COLUMN.encode())):
        raise InputError(f"{path} exists already, and is not a gradebook as `htp grade` wrote it. Choose another name.")


def _write(path: Path, book: "Gradebook") -> None:
    from htp_core.runs.writing import write_whole

    write_whole(path, "\r\n".join(map(harmless, book.csv.decode().split("\r\n"))).encode())
    note(f"Wrote {path}")

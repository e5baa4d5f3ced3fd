"""The gradebooks of the served homework, for the teacher's page."""

from htp_core.classroom import roster
from htp_core.errors import InputError
from htp_core.homework import workbook
from htp_core.homework.assignment import Assignment
from htp_core.homework.gradebook import LAST_COLUMN, Gradebook, gradebooks
from htp_core.live.messages import GradeTable
from htp_core.live.overview import shown_names
from htp_core.live.room import Room
from htp_core.phrases import counted


def gradebook_tables(room: Room) -> list[GradeTable]:
    return [_grade_table(room, book, book.assignment) for book in gradebooks(room.folder) if book.assignment]


def _grade_table(room: Room, book: Gradebook, assignment: Assignment) -> GradeTable:
    """The points alone. Notes can name other students, so they are left out while names are hidden."""
    names, rows = shown_names(room, roster.students(room.folder)), []
    columns = ["Points", "Out of", *book.marks, "Handed in", *[LAST_COLUMN] * (not room.state.hide_names)]
    for row in book.rows:
        has_begun = workbook.hand_in_path(room.folder / row.id, assignment).parent.is_dir()
        cells = row.cells | {"Handed in": row.cells["Handed in"] or ("Begun" if has_begun else "Not begun")}
        rows.append([names.get(row.id, ""), *("" if cells[each] is None else str(cells[each]) for each in columns)])
    written = sum(not query.options for query in assignment.question)
    note = f"The download also has {counted(written, 'written answer')} from each, for you to mark." * bool(written)
    short = [each.replace("Question ", "Q") for each in columns]
    return GradeTable(title=book.title, note=note, columns=["Name", *short], rows=rows)


def gradebook_csv(room: Room, index: int) -> bytes:
    books = gradebooks(room.folder)
    if index >= len(books):
        raise InputError("That homework is not being served any more.")
    return books[index].csv

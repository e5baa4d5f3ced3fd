"""CSV as spreadsheets save it: any delimiter, a title above the header, blank rows, any letter case."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import islice
from pathlib import Path

from htp_core import limits
from htp_core.errors import InputError
from htp_core.files.text import read_text

_DELIMITERS = ",;\t|"
_HEADER_WITHIN_ROWS = 20

Row = tuple[int, dict[str, str]]
"""The line on which a row starts, and its cells by column."""


def read_table(path: Path, needs: Collection[str] = ()) -> list[Row]:
    return parse_table(read_text(path), path.name, needs)


def parse_table(text: str, name: str, needs: Collection[str] = ()) -> list[Row]:
    """The rows under the header, which is the first row that has the columns in `needs`.

    Column names come back in lower case with `_` between words, and `needs` is written the same way.
    """
    csv.field_size_limit(limits.FILE_BYTES)
    try:
        delimiter, header_line = _find_header(text, name, needs)
        rows = [(line, cells) for line, cells in _rows(text, delimiter) if line >= header_line]
    except csv.Error as error:
        raise InputError(f"{name}: not readable as CSV ({error}).") from error
    columns = [column_name(cell) for cell in rows[0][1]]
    table = []
    for line, cells in rows[1:]:
        if any(cell.strip() for cell in cells[len(columns) :]):
            raise InputError(f"{name}, line {line}: {len(cells)} cells under a header of {len(columns)} columns.")
        if cells != rows[0][1]:  # pasted-together files repeat their header
            table.append((line, dict(zip(columns, cells + [""] * len(columns), strict=False))))
    return table


def column_name(cell: str) -> str:
    return re.sub(r"[\s_-]+", "_", cell.strip().lower())


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    line = 1
    for cells in reader:
        if any(cell.strip() for cell in cells) and not (line == 1 and cells[0].lower().startswith("sep=")):
            yield line, cells
        line = reader.line_num + 1


def _find_header(text: str, name: str, needs: Collection[str]) -> tuple[str, int]:
    heads = {delimiter: list(islice(_rows(text, delimiter), _HEADER_WITHIN_ROWS)) for delimiter in _DELIMITERS}
    if not heads[","]:
        raise InputError(f"{name}: the file is empty.")
    if needs:
        for delimiter, rows in heads.items():
            for line, cells in rows:
                if set(needs) <= {column_name(cell) for cell in cells}:
                    return delimiter, line
        raise InputError(f"{name}: found no header row with the columns {', '.join(needs)}.")
    # With no names to look for: the delimiter that splits most rows alike, and the first row that fills the table.
    shapes = {key: Counter(len(cells) for _, cells in rows if len(cells) > 1) for key, rows in heads.items()}
    delimiter = max(shapes, key=lambda key: max(((n, width) for width, n in shapes[key].items()), default=(0, 0)))
    filled = [(line, sum(bool(cell.strip()) for cell in cells)) for line, cells in heads[delimiter]]
    widest = max(count for _, count in filled)
    return delimiter, next(line for line, count in filled if count >= min(widest, max(2, widest - 1)))
